"""The plots of a model's validation, under one name."""

from logit_desktop.plots.decision_curve import DecisionCurvePlot
from logit_desktop.plots.evidence import EvidencePlot
from logit_desktop.plots.lift import LiftPlot
from logit_desktop.plots.precision_recall import PrecisionRecallPlot
from logit_desktop.plots.roc import RocPlot

__all__ = ["DecisionCurvePlot", "EvidencePlot", "LiftPlot", "PrecisionRecallPlot", "RocPlot"]
