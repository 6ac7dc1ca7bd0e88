"""The net benefit of treating by the model, against treating all or none."""

import numpy as np

from logit_desktop.analysis.validation.curves import Curves
from logit_desktop.digits import percent, rounded
from logit_desktop.model.model import Model
from logit_desktop.model.spec import Kind
from logit_desktop.plots import style
from logit_desktop.plots.evidence import EvidencePlot
from logit_desktop.plots.figure import DASHES, LINE, LegendEntry
from logit_desktop.plots.ink import Line, Stroke, level_line


class DecisionCurvePlot(EvidencePlot):
    def __init__(self) -> None:
        super().__init__("Decision curve")

    def compose(
        self, model: Model, curves: dict[int, Curves]
    ) -> tuple[list[Stroke], list[LegendEntry]]:
        span = 0.0, max(float(each.decision.thresholds[-1]) for each in curves.values())
        highest = max(each.prevalence for each in curves.values())
        self.set_ranges(span, (-0.2 * highest, 1.05 * highest), padding=0.02)
        self.set_axis_titles("Risk at which you would treat", "Net benefit")
        strokes: list[Stroke] = [level_line(span, 0, style.muted())]
        for at, each in curves.items():
            decision = each.decision
            strokes.append(Line(decision.thresholds, decision.treat_all, style.muted(), 1))
            strokes.append(Line(decision.thresholds, decision.model, style.colour(at)))
        legend: list[LegendEntry] = [(LINE, style.colour(1), "model")] * (model.kind is Kind.BINARY)
        legend += [(LINE, style.muted(), "treat all"), (DASHES, style.muted(), "treat none")]
        return strokes, legend

    def describe(self, curves: Curves, across: float) -> str:
        decision = curves.decision
        at = np.abs(decision.thresholds - across).argmin()
        return (
            f"Treating from {percent(decision.thresholds[at], 1)}: net benefit "
            f"{rounded(decision.model[at])}, against {rounded(decision.treat_all[at])} for all"
        )
