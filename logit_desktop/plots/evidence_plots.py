"""The plots of a validation, by the view that shows them side by side."""

from pkgutil import resolve_name

from logit_desktop.plots.evidence import EvidencePlot

# Each is a module of this package and a class in it.
CURVES = (
    "roc:RocPlot",
    "calibration:CalibrationPlot",
)
USEFULNESS = (
    "decision_curve:DecisionCurvePlot",
    "precision_recall:PrecisionRecallPlot",
    "lift:LiftPlot",
)


def make_plots(names: tuple[str, ...]) -> list[EvidencePlot]:
    return [resolve_name(f"logit_desktop.plots.{name}")() for name in names]
