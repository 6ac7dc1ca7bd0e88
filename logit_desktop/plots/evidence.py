"""What the plots share that judge a model's risks on the rows that test it."""

from collections.abc import Mapping

import numpy as np

from logit_desktop.analysis.validation.curves import Curves, Trace
from logit_desktop.analysis.validation.evidence import Evidence
from logit_desktop.digits import brief
from logit_desktop.model.model import Model
from logit_desktop.model.spec import Kind
from logit_desktop.plots import style
from logit_desktop.plots.figure import Figure, LegendEntry
from logit_desktop.plots.ink import Line, Stroke, mark

UNIT = (0.0, 1.0)


def diagonal() -> Line:
    ends = np.array(UNIT)
    return Line(ends, ends, style.muted(), 1, is_dashed=True)


class EvidencePlot(Figure):
    """A line for each class against the rest, in that class's colour.

    A new one has a name, and writes `compose` and `describe`.
    """

    needs_badges = True

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._curves: Mapping[str, Curves] = {}

    def draw(self, model: Model, evidence: Evidence) -> None:
        self._curves = evidence.curves
        curves = {model.classes.index(event): each for event, each in evidence.curves.items()}
        strokes, legend = self.compose(model, curves) if curves else ([], [])
        if model.kind is not Kind.BINARY:
            legend[:0] = [(style.glyph(at), style.colour(at), model.classes[at]) for at in curves]
            strokes += self._badges(curves, strokes) if self.needs_badges else []
        self.ink.draw(strokes)
        lack = "" if curves else ": needs rows of both classes"
        self.set_heading(f"{self.accessibleName()}, {evidence.basis}{lack}", legend)

    @staticmethod
    def _badges(curves: dict[int, Curves], strokes: list[Stroke]) -> list[Stroke]:
        """Each class's shape on its line, for those who cannot tell the colours apart."""
        badges: list[Stroke] = []
        for line in strokes:
            for at in curves:
                if isinstance(line, Line) and line.colour == style.colour(at):
                    place = len(line.across) * (at + 1) // (len(curves) + 2) % len(line.across)
                    point = float(line.across[place]), float(line.up[place])
                    badges.append(mark(*point, line.colour, 11, style.shape(at), style.paper()))
        return badges

    def compose(
        self, model: Model, curves: dict[int, Curves]
    ) -> tuple[list[Stroke], list[LegendEntry]]:
        """Set the axes, and give what is to be drawn. The keys are positions among the classes."""
        raise NotImplementedError

    def describe(self, curves: Curves, across: float) -> str:
        """What to say of one class, for the place under the mouse."""
        raise NotImplementedError

    def readout(self, across: float, up: float) -> str:
        curves = self._curves
        lines = ((event, self.describe(each, across)) for event, each in curves.items())
        return "\n".join(f"{event}: {text}" if len(curves) > 1 else text for event, text in lines)


def point_before(trace: Trace, across: float) -> tuple[str, float, float]:
    """The last point up to this place: its cut-off in words, and where it is."""
    at = max(int(np.searchsorted(trace.across, across, "right")) - 1, 0)
    cutoff = brief(min(float(trace.cutoffs[at]), 1.0), 3)
    return f"Cut-off {cutoff}", float(trace.across[at]), float(trace.up[at])
