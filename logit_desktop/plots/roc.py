"""The ROC curve: sensitivity against false alarms, at every cut-off."""

from logit_desktop.analysis.validation.curves import Curves
from logit_desktop.digits import percent
from logit_desktop.model.model import Model
from logit_desktop.model.spec import Kind
from logit_desktop.plots import style
from logit_desktop.plots.evidence import UNIT, EvidencePlot, diagonal, point_before
from logit_desktop.plots.figure import DASHES, LegendEntry
from logit_desktop.plots.ink import Line, Stroke, mark


class RocPlot(EvidencePlot):
    def __init__(self) -> None:
        super().__init__("ROC curve")

    def compose(
        self, model: Model, curves: dict[int, Curves]
    ) -> tuple[list[Stroke], list[LegendEntry]]:
        self.set_ranges(UNIT, UNIT, padding=0.02)
        self.set_axis_titles("1 − specificity", "Sensitivity")
        strokes: list[Stroke] = [diagonal()]
        strokes += [Line(c.roc.across, c.roc.up, style.colour(at)) for at, c in curves.items()]
        legend: list[LegendEntry] = [(DASHES, style.muted(), "guessing")]
        if model.kind is Kind.BINARY:
            found = curves[1].cutoffs.at(model.decision.cutoff, model.decision.band)
            place = found.false_positives / found.non_events, found.true_positives / found.events
            strokes.append(mark(*place, style.ink(), 10, "o", style.paper()))
            legend.append(("●", None, "cut-off"))
        return strokes, legend

    def describe(self, curves: Curves, across: float) -> str:
        cutoff, alarms, found = point_before(curves.roc, across)
        return f"{cutoff}: sensitivity {percent(found)}, specificity {percent(1 - alarms)}"
