"""The validation plots that a report draws."""

from logit_desktop.plots.decision_curve import DecisionCurvePlot
from logit_desktop.plots.evidence import EvidencePlot
from logit_desktop.plots.roc import RocPlot

__all__ = ["DecisionCurvePlot", "EvidencePlot", "RocPlot"]
