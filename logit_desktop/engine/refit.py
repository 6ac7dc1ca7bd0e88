"""The least cost while some sums of weights are held at given values."""

import math
from typing import NamedTuple

import numpy as np

from logit_desktop.arrays import Matrix, Vector
from logit_desktop.engine.base import AnyObjective
from logit_desktop.engine.linalg import Inverse, invert, learn_curvature
from logit_desktop.engine.newton import newton_steps, no_worse, settle, trusted_share
from logit_desktop.engine.steps import Step

MOST_STEPS = 60
# The cost is flat at a constrained optimum, so this leaves it right to about the square.
TOLERANCE = 1e-6
# In deviance. A refit's last gain is counted from its gradient, and little of it is in doubt.
LAST_GAIN = 1e-9
# A Hessian costs as much as one gradient for every few weights, so BFGS gets more steps with more.
QUICK_STEPS, QUICK_STEPS_PER_WEIGHT, QUICK_HALVINGS = 15, 2, 8


class Optimum(NamedTuple):
    weights: Vector
    cost: float
    inverse: Inverse | None


class Refit:
    """Finds the least cost among weights that agree in `held` @ weights."""

    def __init__(self, objective: AnyObjective, optimum: Optimum, held: Matrix) -> None:
        self._objective, self._optimum = objective, optimum
        reach = objective.reach
        axes = np.linalg.qr((held / reach).T, mode="complete")[0]
        self._free = axes[:, len(held) :] / reach[:, None]
        self._inverse_hessian = None
        if optimum.inverse is not None:
            whitened = np.linalg.solve(optimum.inverse.root.T, self._free)
            if (inverse := invert(whitened.T @ whitened / objective.rows.people)) is not None:
                self._inverse_hessian = inverse.matrix()
        self._learned = self._inverse_hessian

    def forget(self) -> None:
        """Go back to the optimum's curvature, before a refit that lies far from the last."""
        self._learned = self._inverse_hessian

    def least(self, starts: list[Vector], enough: float = math.inf) -> Step:
        """From the best of the starts. It may stop once the deviance is sure to be `enough`."""
        objective = self._objective
        # A plain likelihood has one valley, so the last start, which is the likeliest, will do.
        start = starts[-1] if objective.is_likelihood else self._best(starts)
        reached = self._quickly(start, enough)
        if reached.distance == 0:
            return reached
        start = self._best([*starts, reached.weights])
        if self._free.size == 0:
            return Step(start, *objective.cost_and_gradient(start))
        return settle(newton_steps(objective, start, self._free), TOLERANCE, MOST_STEPS)

    def deviance(self, cost: float) -> float:
        return max(2 * self._objective.rows.people * (cost - self._optimum.cost), 0.0)

    def _best(self, starts: list[Vector]) -> Vector:
        if len(starts) == 1:
            return starts[0]
        costs = np.nan_to_num(self._objective.costs(np.array(starts)), nan=np.inf)
        return starts[int(costs.argmin())]

    def _quickly(self, weights: Vector, enough: float) -> Step:
        """BFGS, which on large data needs a pass or two. The distance is 0 if it got there."""
        objective, free = self._objective, self._free
        if self._learned is None:
            return Step(weights, math.inf)
        inverse_hessian = self._learned.copy()
        cost, gradient = objective.cost_and_gradient(weights)
        if not cost < math.inf:
            return Step(weights, cost)
        for _ in range(QUICK_STEPS + QUICK_STEPS_PER_WEIGHT * len(weights)):
            slope = gradient @ free
            move = -(inverse_hessian @ slope)
            gain, deviance = -float(slope @ move) * objective.rows.people, self.deviance(cost)
            if gain < LAST_GAIN * (1 + deviance) or deviance - 100 * gain > enough:
                self._learned = inverse_hessian
                cost += 0.5 * float(slope @ move)
                return Step(weights + free @ move, cost, gradient, distance=0)
            move *= trusted_share(free @ move, weights, objective.reach)
            for _ in range(QUICK_HALVINGS):
                trial = objective.cost_and_gradient(weights + free @ move)
                if no_worse(trial[0], cost):
                    break
                move /= 2
            else:
                break
            weights, (cost, gradient) = weights + free @ move, trial
            learn_curvature(inverse_hessian, move, gradient @ free - slope)
        return Step(weights, cost)
