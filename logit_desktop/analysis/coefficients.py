"""A model's weights in the user's own units, with their uncertainty where that is valid."""

from dataclasses import dataclass

import numpy as np

from logit_desktop.analysis.attempt import ClassRun
from logit_desktop.engine import firth_profile
from logit_desktop.jobs import Job, Progress
from logit_desktop.model.encoder import Encoder
from logit_desktop.model.model import Equation
from logit_desktop.model.spec import Penalty
from logit_desktop.model.terms import INTERCEPT, AnyTerm, Square
from logit_desktop.stats.inference import wald_interval, wald_p

# Profiling refits the model many times for each weight: about rows × weights³ of work. Past
# this, Wald's interval stands in for it, and the table says so.
MOST_PROFILE_WORK = 3e7


@dataclass(frozen=True)
class Coefficient:
    event: str
    # None for the intercept.
    term: AnyTerm | None
    estimate: float
    normalized: float
    has_odds_ratio: bool
    se: float | None = None
    p: float | None = None
    interval: tuple[float, float] | None = None
    is_profiled: bool = False

    @property
    def name(self) -> str:
        return self.term.name if self.term else INTERCEPT


def coefficients(
    encoder: Encoder, equation: Equation, class_run: ClassRun, rows: int
) -> Job[list[Coefficient]]:
    weights = np.array(equation.weights)
    conversion = encoder.to_original_units
    covariance = None if equation.covariance is None else np.array(equation.covariance)
    is_profiled = (
        equation.penalty is Penalty.FIRTH and rows * len(weights) ** 3 <= MOST_PROFILE_WORK
    )
    # With a square, the effect of one more unit depends on where it starts.
    curved = {term.column for term in encoder.terms if isinstance(term, Square)}
    found = []
    for place, (term, direction) in enumerate(zip((None, *encoder.terms), conversion, strict=True)):
        estimate = float(direction @ weights)
        has_odds_ratio = bool(term and term.column not in curved and not class_run.is_unbounded)
        known = equation.event, term, estimate, equation.weights[place], has_odds_ratio
        if covariance is None:
            found.append(Coefficient(*known))
            continue
        parts = np.flatnonzero(direction)
        se = float(np.sqrt(direction[parts] @ covariance[np.ix_(parts, parts)] @ direction[parts]))
        if is_profiled:
            yield Progress("Working out the intervals", place / len(weights))
            lower, upper, p = firth_profile(class_run.objective, weights, direction)
            found.append(Coefficient(*known, se, p, (lower, upper), is_profiled=True))
        else:
            found.append(Coefficient(*known, se, wald_p(estimate, se), wald_interval(estimate, se)))
    return found
