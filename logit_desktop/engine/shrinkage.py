"""The exact fit under an elastic net: Newton steps on the likelihood, with the penalty as it is."""

import math
from collections.abc import Iterator

import numpy as np

from logit_desktop.arrays import Indices, Matrix, Vector
from logit_desktop.engine.active_set import sparse_minima
from logit_desktop.engine.base import AnyObjective
from logit_desktop.engine.elastic_net import ElasticNet
from logit_desktop.engine.folds import Folds
from logit_desktop.engine.newton import MOST_HALVINGS, SURE_MOVE, lengths, no_worse
from logit_desktop.engine.steps import Step

# Added to the curvature, so that collinear columns give a solvable system. It moves no optimum.
DAMPING = 1e-10
# Slopes of the cost this near to balance are at the optimum, also where it is not unique.
BALANCED = 1e-13
# An old Hessian serves for as long as each step leaves less than this share of the distance.
SLOW = 0.3
# After a move this long in log odds, the old Hessian tells little.
FAR = 1.0
# With few weights a Hessian is cheap, and worth measuring again after a shorter way.
FAR_PER_WEIGHT = 0.02
MOST_STEPS = 100


class ShrunkFits:
    """Weights on standardized columns. They and their Hessians carry over to the next penalty.

    Every array has a line for each member of the folds, and the members step together, so that a
    small table pays for numpy's calls once. `which` names the members that a method works on.
    The unknowns are the weights, and for a multinomial model also the first class's slopes.
    """

    def __init__(self, folds: Folds, starts: Matrix, penalty: ElasticNet) -> None:
        whole, self._folds = folds.whole, folds
        self._places, self._size, self._reach = whole.slope_places, whole.size, whole.reach
        spreads = np.array([member.rows.spreads for member in folds.members])
        self._spreads = np.array([whole.by_weight(np.append(0.0, line)) for line in spreads])
        self._unknowns = starts.copy()
        if whole.is_symmetric:
            slopes = np.array([penalty.of_every_class(start[self._places]) for start in starts])
            self._unknowns[:, self._places] = slopes[:, 1:]
            self._unknowns = np.hstack([self._unknowns, slopes[:, 0]])
            self._spreads = np.hstack([self._spreads, spreads])
        # A column can be constant in a fold's rows, and then gets no slope.
        self._is_idle = self._spreads == 0
        self._is_idle[:, whole.places(whole.rows.size)[:, 0]] = False
        self._unknowns[self._is_idle] = 0.0
        count, size = self._unknowns.shape
        self._all, self._far = np.arange(count), min(FAR_PER_WEIGHT * size, FAR)
        # Where the next moves lead.
        self._aims = self._unknowns.copy()
        # Of the likelihood, without the penalty.
        self.costs, self._gradients = np.empty(count), np.empty((count, size))
        self._hessians = np.empty((count, size, size))
        # In log odds: the way moved since a Hessian was measured, and the latest move.
        self._drifts, self._last_moves = np.empty(count), np.empty(count)
        self._measure_curvature(self._all)

    @property
    def aims(self) -> Matrix:
        return self._weights_of(self._aims)

    def strongest_pull(self) -> float:
        """At the first member's intercept-only weights, the least lasso that keeps slopes at 0."""
        priced = self._spreads[0] > 0
        return float(np.abs(self._gradients[0, priced] / self._spreads[0, priced]).max(initial=0.0))

    def steps(self, penalty: ElasticNet) -> Iterator[Step]:
        """Of a single member. Ends where no part of a move lowers the cost."""
        self._charge(penalty)
        while True:
            distances, here = self._aim(self._all), self._unknowns
            cost = float(self.costs[0] + self._price(self._all, here)[0])
            pulls = self._gradients + self._ridge * here + self._prices * np.sign(here)
            is_balanced = (np.abs(pulls) - self._prices * (here == 0)).max() < BALANCED
            distance = 0.0 if is_balanced else float(distances[0])
            yield Step(self._weights_of(here)[0], cost, distance=distance)
            if len(self._move(self._all, distances)) == 0:
                return

    def settle(self, penalty: ElasticNet, tolerances: Vector) -> Iterator[bool]:
        """Steps until each member's aim is within its tolerance of the optimum, in log odds."""
        self._charge(penalty)
        going = self._all
        for _ in range(MOST_STEPS):
            distances = self._aim(going)
            # An aim misses by the Hessian's error, which grows with the way from its measurement.
            misses = distances * np.minimum(self._drifts[going] + distances, SLOW)
            is_short = misses >= tolerances[going]
            if not is_short.any():
                return
            going = self._move(going[is_short], distances[is_short])
            if len(going) == 0:
                return
            yield True

    def _charge(self, penalty: ElasticNet) -> None:
        self._ridge = penalty.strength * (1 - penalty.mix) * self._spreads**2
        self._prices = penalty.strength * penalty.mix * self._spreads + self._is_idle
        self._last_moves[:] = math.inf

    def _price(self, which: Indices, unknowns: Matrix) -> Vector:
        sizes = np.abs(unknowns)
        price: Vector = np.vecdot(0.5 * self._ridge[which] * sizes + self._prices[which], sizes)
        return price

    def _aim(self, which: Indices) -> Vector:
        """At the minimum of the penalty and a quadratic. Returns how far away that is."""
        here, ridge, hessians = self._unknowns[which], self._ridge[which], self._hessians[which]
        diagonals = np.einsum("fii->fi", hessians)
        diagonals += ridge + DAMPING * diagonals + 1e-30
        gradients = self._gradients[which] + ridge * here
        aims = sparse_minima(here, self._aims[which], gradients, hessians, self._prices[which])
        self._aims[which] = aims
        distances = lengths(self._weights_of(aims - here), self._weights_of(here), self._reach)
        is_slow = (distances > SLOW * self._last_moves[which]) & (self._drifts[which] > 0)
        if is_slow.any():
            self._measure_curvature(which[is_slow])
            distances[is_slow] = self._aim(which[is_slow])
        return distances

    def _move(self, which: Indices, distances: Vector) -> Indices:
        """To the aims, or half or a quarter… of the way. Returns the members that moved."""
        trials, left = self._aims[which], which
        before = self.costs[which] + self._price(which, self._unknowns[which])
        self._last_moves[which] = distances
        for _ in range(MOST_HALVINGS):
            costs, gradients = self._folds.costs_and_gradients(left, self._weights_of(trials))
            is_sure = (distances < SURE_MOVE) & (costs < math.inf)
            sound = is_sure | no_worse(costs + self._price(left, trials), before)
            self._drifts[left[sound]] += distances[sound]
            self._arrive(left[sound], trials[sound], costs[sound], gradients[sound])
            if sound.all():
                break
            left, before, distances = left[~sound], before[~sound], distances[~sound]
            trials, self._last_moves[left] = (self._unknowns[left] + trials[~sound]) / 2, 0.0
        else:
            which = np.setdiff1d(which, left)
        self._measure_curvature(which[self._drifts[which] > self._far])
        return which

    def _arrive(self, which: Indices, unknowns: Matrix, costs: Vector, gradients: Matrix) -> None:
        """Move, and correct the Hessians by what the moves show of them (the BFGS update)."""
        gradients, hessians = self._by_unknown(gradients), self._hessians[which]
        moves, changes = unknowns - self._unknowns[which], gradients - self._gradients[which]
        predicted = (hessians @ moves[..., None])[..., 0]
        expected, found = np.vecdot(moves, predicted), np.vecdot(moves, changes)
        is_telling = (0.2 * expected < found) & (found < 5 * expected) & (expected > 1e-20)
        factors = np.where(is_telling, [1 / found, -1 / expected], 0.0)
        directions = np.array([changes, predicted]).transpose(1, 0, 2)
        hessians += (directions * factors.T[..., None]).mT @ directions
        self._hessians[which], self._gradients[which] = hessians, gradients
        self._unknowns[which], self.costs[which] = unknowns, costs

    def _measure_curvature(self, which: Indices) -> None:
        for place in which.tolist():
            weights = self._weights_of(self._unknowns[place : place + 1])[0]
            point = self._folds.members[place].at(weights)
            self.costs[place], self._drifts[place] = point.cost, 0.0
            self._gradients[place] = self._by_unknown(point.gradient[None])[0]
            self._hessians[place] = self._by_unknown(self._by_unknown(point.hessian).T)

    def _weights_of(self, unknowns: Matrix) -> Matrix:
        weights = unknowns[:, : self._size].copy()
        if unknowns.shape[1] > self._size:
            weights[:, self._places] -= unknowns[:, None, self._size :]
        return weights

    def _by_unknown(self, by_weight: Matrix) -> Matrix:
        if self._unknowns.shape[1] == self._size:
            return by_weight
        return np.hstack([by_weight, -by_weight[:, self._places].sum(axis=1)])


def shrunk_steps(objective: AnyObjective, start: Vector) -> Iterator[Step]:
    penalty = objective.penalty
    assert isinstance(penalty, ElasticNet)
    return ShrunkFits(Folds(objective.likelihood()), start[None], penalty).steps(penalty)
