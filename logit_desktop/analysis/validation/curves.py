"""One class's curves, thinned to what a plot can show, so that the window only draws them."""

from dataclasses import dataclass

import numpy as np

from logit_desktop.arrays import Mask, Vector
from logit_desktop.stats import curves
from logit_desktop.stats.calibration_curve import CalibrationCurve, calibration_curve
from logit_desktop.stats.cutoffs import Cutoffs

# Of a plot's width, in pixels.
COLUMNS = 500
RATE_POINTS = 240


@dataclass(frozen=True, eq=False)
class Trace:
    """A line on which `across` never falls, with the cut-off that gives each of its points."""

    across: Vector
    up: Vector
    cutoffs: Vector

    @classmethod
    def thinned(cls, across: Vector, up: Vector, cutoffs: Vector) -> "Trace":
        kept = curves.visible_points(across, up, COLUMNS)
        return cls(across[kept], up[kept], cutoffs[kept])


@dataclass(frozen=True, eq=False)
class Rates:
    """At even cut-offs, from 0 to just past the highest risk, however low that is."""

    cutoffs: Vector
    sensitivity: Vector
    specificity: Vector

    @classmethod
    def of(cls, found: Cutoffs) -> "Rates":
        cutoffs = np.linspace(0, np.clip(1.03 * found.risks[-1], 1e-9, 1.0), RATE_POINTS)
        places = np.searchsorted(found.risks, cutoffs)
        alarms = found.non_events_from[places] / found.non_events
        return cls(cutoffs, found.events_from[places] / found.events, 1 - alarms)


@dataclass(frozen=True, eq=False)
class Curves:
    cutoffs: Cutoffs
    rates: Rates
    roc: Trace
    precision: Trace
    average_precision: float
    prevalence: float
    lift: Trace
    decision: curves.DecisionCurve
    calibration: CalibrationCurve

    @classmethod
    def of(
        cls, deciding: Vector, risks: Vector, is_event: Mask, people: Vector | None
    ) -> "Curves | None":
        """None without both classes. Under one-vs-all, `risks` are the rescaled `deciding` ones."""
        cutoffs = Cutoffs.of(deciding, is_event, people)
        roc, found = curves.roc(cutoffs), curves.precision_recall(cutoffs)
        lift, decision = curves.lift(cutoffs), curves.decision_curve(cutoffs)
        calibration = calibration_curve(risks, is_event, people)
        if not (roc and found and lift and decision and calibration):
            return None
        return cls(
            cutoffs,
            Rates.of(cutoffs),
            Trace.thinned(roc.false_positive_rate, roc.sensitivity, roc.cutoffs),
            Trace.thinned(found.recall, found.precision, found.cutoffs),
            found.average_precision,
            found.prevalence,
            Trace.thinned(lift.share_of_people, lift.lift, lift.cutoffs),
            decision,
            calibration,
        )
