"""When a run ends, and the true reason."""

import math

import numpy as np

from logit_desktop.engine.base import AnyObjective
from logit_desktop.engine.newton import TOLERANCE, largest_correction
from logit_desktop.engine.separation import is_separated
from logit_desktop.engine.settings import Family
from logit_desktop.engine.shrinkage import shrunk_steps
from logit_desktop.engine.steps import Step, StopReason

# An exact method that hovers this near the optimum has met the limit of rounding.
ROUNDING_FLOOR = 1e-7
HOVERING_STEPS = 4
# An exact method that needs more steps than this may be chasing an optimum that is not there.
SUSPICIOUS_STEPS = 12
CLOSING_IN = 0.01

# An inexact method that comes to rest has converged if it is this near an optimum, in log odds.
NEAR = 0.1
FLAT_GRADIENT = 1e-9
SAME_COST = 1e-8
SAME_POINT = 1e-8
# Stochastic steps swing by nature. They have failed once they do this much worse than no model.
FAR_WORSE = 1.1
DYING_AWAY = 0.8


class Referee:
    """Watches the steps of one run."""

    def __init__(self, objective: AnyObjective, limit: int, target: float) -> None:
        self._objective, self._limit, self._target = objective, limit, target

    def after(self, number: int, step: Step) -> StopReason | None:
        if reason := self._judge(number, step):
            return reason
        if self._target and step.cost <= self._target:
            return StopReason.TARGET_REACHED
        return self._at_limit() if number >= self._limit else None

    def at_rest(self, step: Step) -> StopReason:
        """The method can go no further."""
        inner = self._objective.conditioned()
        weights = inner.inward(step.weights)
        if inner.is_smooth:
            near = largest_correction(inner, weights) < NEAR
        else:
            near = next(shrunk_steps(inner, weights)).distance < NEAR
        return StopReason.CONVERGED if near else StopReason.COLLAPSED

    def _judge(self, number: int, step: Step) -> StopReason | None:
        raise NotImplementedError

    def _at_limit(self) -> StopReason:
        return StopReason.STEP_LIMIT


class ExactReferee(Referee):
    """Exact methods report their own distance. Where there is no optimum, they diverge."""

    _nearest = math.inf
    _hovered = 0
    _asked = False

    def _judge(self, number: int, step: Step) -> StopReason | None:
        self._hovered += self._nearest <= step.distance < ROUNDING_FLOOR
        self._nearest = min(self._nearest, step.distance)
        if step.distance < TOLERANCE or self._hovered == HOVERING_STEPS:
            return StopReason.CONVERGED
        if number >= SUSPICIOUS_STEPS and step.distance > CLOSING_IN and self._runs_away(step):
            return StopReason.DIVERGED
        return None

    def at_rest(self, step: Step) -> StopReason:
        if step.distance < ROUNDING_FLOOR:
            return StopReason.CONVERGED
        return StopReason.DIVERGED if self._runs_away(step) else StopReason.COLLAPSED

    def _runs_away(self, step: Step) -> bool:
        if self._asked or self._objective.penalty is not None:
            return False
        self._asked = True
        return is_separated(self._objective, step.weights)


class PointsReferee(Referee):
    def _judge(self, number: int, step: Step) -> StopReason | None:
        assert step.points is not None
        spread = (np.abs(step.points - step.weights) * self._objective.reach).max()
        return self.at_rest(step) if spread < SAME_POINT else None


class StochasticReferee(Referee):
    """Judges a learning rate by the last quarter of the run.

    Gradients are bounded, so too high a rate seldom overflows. And a run that swings wildly at
    first may still settle, so the verdict waits for the end.
    """

    def __init__(self, objective: AnyObjective, limit: int, target: float) -> None:
        super().__init__(objective, limit, target)
        self._quarter = max(limit // 4, 1)
        self._previous: Step | None = None
        self._start_cost = math.inf
        self._earlier_cost = self._late_cost = 0.0  # means of the last two quarters
        self._overshot = False

    def _judge(self, number: int, step: Step) -> StopReason | None:
        previous, self._previous = self._previous, step
        quarters_left = self._quarters_left(number)
        if previous is None:
            self._start_cost = step.cost
        elif quarters_left == 0:
            self._late_cost += step.cost / self._quarter
            self._overshot = self._overshot or self._overshoots(previous, step)
        if quarters_left == 1:
            self._earlier_cost += step.cost / self._quarter
        # Round 1 of an offset search has not moved the intercept yet.
        if previous is None or number == 1 or not self._rests(previous, step):
            return None
        reason = self.at_rest(step)
        thrown = reason is StopReason.COLLAPSED and step.cost > self._start_cost
        return StopReason.DIVERGED if thrown else reason

    def _quarters_left(self, number: int) -> int:
        return (self._limit - number) // self._quarter

    def _at_limit(self) -> StopReason:
        return StopReason.DIVERGED if self._limit and self._failed() else StopReason.STEP_LIMIT

    def _rests(self, previous: Step, step: Step) -> bool:
        return False

    def _overshoots(self, previous: Step, step: Step) -> bool:
        return step.cost >= previous.cost

    def _failed(self) -> bool:
        climbed = self._late_cost > max(self._start_cost, self._earlier_cost / FAR_WORSE)
        return (
            self._overshot or climbed
        ) and self._late_cost > FAR_WORSE * self._cost_without_features()

    def _cost_without_features(self) -> float:
        return self._objective.cost(self._objective.intercept_only()[0])


class RoundsReferee(StochasticReferee):
    def _rests(self, previous: Step, step: Step) -> bool:
        return abs(step.cost - previous.cost) < SAME_COST

    def _overshoots(self, previous: Step, step: Step) -> bool:
        # Small rises are how this search finds its way.
        return step.cost > FAR_WORSE * previous.cost


class DescentReferee(StochasticReferee):
    """At a sound rate, batch descent lowers the cost at every step."""

    # The steepness of the cost, summed over each of the last two quarters.
    _earlier_slope = _late_slope = 0.0

    def _judge(self, number: int, step: Step) -> StopReason | None:
        quarters_left = self._quarters_left(number)
        if quarters_left <= 1:
            slope = self._slope(step)
            self._late_slope += slope * (quarters_left == 0)
            self._earlier_slope += slope * (quarters_left == 1)
        return super()._judge(number, step)

    def _slope(self, step: Step) -> float:
        assert step.gradient is not None
        return float((np.abs(step.gradient) / self._objective.reach).max())

    def _rests(self, previous: Step, step: Step) -> bool:
        return self._slope(step) < FLAT_GRADIENT

    def _overshoots(self, previous: Step, step: Step) -> bool:
        """The cost rose, or the weights jumped across the valley to a slope as steep."""
        assert step.gradient is not None and previous.gradient is not None
        before = previous.gradient
        rose = step.cost > previous.cost + 1e-12
        return rose or bool(step.gradient @ before < -0.999 * (before @ before))

    def _failed(self) -> bool:
        stuck = self._overshot and self._late_cost > 0.99 * self._earlier_cost
        # The cost also levels off at the optimum, but there the swings die away.
        settling = self._late_slope < DYING_AWAY * self._earlier_slope
        return (stuck and not settling) or super()._failed()


REFEREES: dict[Family, type[Referee]] = {
    Family.EXACT: ExactReferee,
    Family.DESCENT: DescentReferee,
    Family.STOCHASTIC: StochasticReferee,
    Family.ROUNDS: RoundsReferee,
    Family.POINTS: PointsReferee,
}
