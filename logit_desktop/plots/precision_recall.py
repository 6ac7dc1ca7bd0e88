"""How many alarms are right, against how many events are found."""

import numpy as np

from logit_desktop.analysis.validation.curves import Curves
from logit_desktop.digits import percent
from logit_desktop.model.model import Model
from logit_desktop.plots import style
from logit_desktop.plots.evidence import UNIT, EvidencePlot, point_before
from logit_desktop.plots.figure import DASHES, LegendEntry
from logit_desktop.plots.ink import Line, Stroke, level_line


class PrecisionRecallPlot(EvidencePlot):
    def __init__(self) -> None:
        super().__init__("Precision-recall")

    def compose(
        self, model: Model, curves: dict[int, Curves]
    ) -> tuple[list[Stroke], list[LegendEntry]]:
        self.set_ranges(UNIT, UNIT, padding=0.02)
        self.set_axis_titles("Sensitivity (recall)", "Positive predictive value")
        strokes: list[Stroke] = []
        for at, each in curves.items():
            # Each precision holds from the recall before it.
            across = np.append(0.0, np.repeat(each.precision.across, 2)[:-1])
            strokes.append(level_line(UNIT, each.prevalence, style.muted()))
            strokes.append(Line(across, np.repeat(each.precision.up, 2), style.colour(at)))
        return strokes, [(DASHES, style.muted(), "guessing")]

    def describe(self, curves: Curves, across: float) -> str:
        cutoff, found, right = point_before(curves.precision, across)
        return (
            f"{cutoff}: finds {percent(found)}, and {percent(right)} of its alarms are right "
            f"({percent(curves.average_precision)} on average)"
        )
