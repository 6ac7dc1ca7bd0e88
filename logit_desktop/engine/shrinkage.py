"""The exact fit under an elastic net: Newton steps on the likelihood, with the penalty as it is."""

import math
from collections.abc import Iterator

import numpy as np

from logit_desktop.arrays import Matrix, Vector
from logit_desktop.engine.active_set import sparse_minimum
from logit_desktop.engine.base import AnyObjective
from logit_desktop.engine.elastic_net import ElasticNet
from logit_desktop.engine.newton import MOST_HALVINGS, SURE_MOVE, length, no_worse
from logit_desktop.engine.steps import Step

# Added to the curvature, so that collinear columns give a solvable system. It moves no optimum.
DAMPING = 1e-10
# Slopes of the cost this near to balance are at the optimum, also where it is not unique.
BALANCED = 1e-13
# An old Hessian serves for as long as each step leaves less than this share of the distance.
SLOW = 0.3
# After a move this long in log odds, the old Hessian tells little.
FAR = 1.0


class ShrunkFit:
    """Weights on standardized columns. They and their Hessian carry over to the next penalty.

    The unknowns are the weights, and for a multinomial model also the first class's slopes.
    """

    def __init__(self, objective: AnyObjective, start: Vector, penalty: ElasticNet) -> None:
        self._likelihood, self._places = objective.likelihood(), objective.slope_places
        self._size, self._reach = objective.size, objective.reach
        self._spreads = objective.by_weight(np.append(0.0, objective.rows.spreads))
        self.unknowns = self.aim = start.copy()
        if objective.is_symmetric:
            slopes = penalty.of_every_class(start[self._places])
            self.unknowns[self._places] = slopes[1:]
            self.unknowns = np.append(self.unknowns, slopes[0])
            self._spreads = np.append(self._spreads, objective.rows.spreads)
        # A column can be constant in a fold's rows, and then gets no slope.
        self._is_idle = self._spreads == 0
        self._is_idle[objective.places(objective.rows.size)[:, 0]] = False
        self.unknowns[self._is_idle] = 0.0
        self._gradient: Vector
        self._measure_curvature()

    @property
    def weights(self) -> Vector:
        return self.weights_of(self.unknowns)

    def strongest_pull(self) -> float:
        """At the intercept-only weights, the least lasso that keeps every slope at 0."""
        priced = self._spreads > 0
        return float(np.abs(self._gradient[priced] / self._spreads[priced]).max(initial=0.0))

    def steps(self, penalty: ElasticNet) -> Iterator[Step]:
        """Ends where no part of a move lowers the cost. `aim` is where the next move leads."""
        ridge = penalty.strength * (1 - penalty.mix) * self._spreads**2
        prices = penalty.strength * penalty.mix * self._spreads + self._is_idle

        def price(unknowns: Vector) -> float:
            return float(0.5 * ridge @ unknowns**2 + prices @ np.abs(unknowns))

        before = math.inf
        while True:
            here, weights = self.unknowns, self.weights
            gradient = self._gradient + ridge * here
            hessian = self._hessian + np.diag(ridge + DAMPING * self._hessian.diagonal() + 1e-30)
            self.aim = sparse_minimum(here, gradient, hessian, prices)
            distance = length(self.weights_of(self.aim - here), weights, self._reach)
            if distance > SLOW * before and not self._is_fresh:
                self._measure_curvature()
                continue
            imbalance = np.abs(gradient + prices * np.sign(here)) - prices * (here == 0)
            cost = self.cost + price(here)
            yield Step(weights, cost, distance=0.0 if imbalance.max() < BALANCED else distance)
            before, trial = distance, self.aim
            for _ in range(MOST_HALVINGS):
                reached = self._likelihood.cost_and_gradient(self.weights_of(trial))
                is_sure = distance < SURE_MOVE and reached[0] < math.inf
                if is_sure or no_worse(reached[0] + price(trial), cost):
                    break
                trial, before = (here + trial) / 2, 0.0
            else:
                return
            self._arrive(trial, *reached)
            if distance > FAR:
                self._measure_curvature()

    def _arrive(self, unknowns: Vector, cost: float, gradient: Vector) -> None:
        """Move, and correct the Hessian by what the move shows of it (the BFGS update)."""
        gradient = self._by_unknown(gradient)
        move, change = unknowns - self.unknowns, gradient - self._gradient
        predicted = self._hessian @ move
        expected, found = move @ predicted, move @ change
        if 0.2 * expected < found < 5 * expected and expected > 1e-20:
            self._hessian += np.outer(change, change / found)
            self._hessian -= np.outer(predicted, predicted / expected)
        self.unknowns, self.cost, self._gradient, self._is_fresh = unknowns, cost, gradient, False

    def _measure_curvature(self) -> None:
        point = self._likelihood.at(self.weights)
        self.cost, self._gradient = point.cost, self._by_unknown(point.gradient)
        self._hessian: Matrix = self._by_unknown(self._by_unknown(point.hessian).T)
        self._is_fresh = True

    def weights_of(self, unknowns: Vector) -> Vector:
        weights = unknowns[: self._size].copy()
        if len(unknowns) > self._size:
            weights[self._places] -= unknowns[self._size :]
        return weights

    def _by_unknown(self, by_weight: Matrix) -> Matrix:
        if len(self.unknowns) == self._size:
            return by_weight
        return np.concatenate([by_weight, -by_weight[self._places].sum(axis=0)])


def shrunk_steps(objective: AnyObjective, start: Vector) -> Iterator[Step]:
    assert isinstance(objective.penalty, ElasticNet)
    return ShrunkFit(objective, start, objective.penalty).steps(objective.penalty)
