"""How many times more events there are among those at highest risk."""

from logit_desktop.analysis.validation.curves import Curves
from logit_desktop.digits import percent
from logit_desktop.model.model import Model
from logit_desktop.plots import style
from logit_desktop.plots.evidence import UNIT, EvidencePlot, point_before
from logit_desktop.plots.figure import DASHES, LegendEntry
from logit_desktop.plots.ink import Line, Stroke, level_line


class LiftPlot(EvidencePlot):
    def __init__(self) -> None:
        super().__init__("Lift")

    def compose(
        self, model: Model, curves: dict[int, Curves]
    ) -> tuple[list[Stroke], list[LegendEntry]]:
        highest = max(float(each.lift.up.max()) for each in curves.values())
        self.set_ranges(UNIT, (0, 1.05 * highest), padding=0.02)
        self.set_axis_titles("Share taken, highest risk first", "Times more events than chance")
        strokes: list[Stroke] = [level_line(UNIT, 1, style.muted())]
        strokes += [Line(c.lift.across, c.lift.up, style.colour(at)) for at, c in curves.items()]
        return strokes, [(DASHES, style.muted(), "guessing")]

    def describe(self, curves: Curves, across: float) -> str:
        cutoff, taken, lift = point_before(curves.lift, across)
        return (
            f"{cutoff}: the {percent(taken)} at highest risk have {percent(taken * lift)} of events"
        )
