"""Curves that judge a model's risks: ROC, precision-recall, lift and net benefit."""

import numpy as np

from logit_desktop.analysis.validation.curves import Curves, Trace
from logit_desktop.analysis.validation.evidence import Evidence
from logit_desktop.digits import brief, percent, rounded
from logit_desktop.model.model import Model
from logit_desktop.model.spec import Kind
from logit_desktop.plots import style
from logit_desktop.plots.figure import DASHES, LINE, Figure, LegendEntry
from logit_desktop.plots.ink import Line, Stroke, level_line, mark

UNIT = (0.0, 1.0)


def diagonal(reach: float = 1.0) -> Line:
    ends = np.array([0.0, reach])
    return Line(ends, ends, style.muted(), 1, is_dashed=True)


class EvidencePlot(Figure):
    """A line for each class against the rest, in that class's colour."""

    needs_badges = True

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._shown: tuple[Model, Evidence] | None = None

    def draw(self, model: Model, evidence: Evidence) -> None:
        self._shown = model, evidence
        self.redraw()

    def redraw(self) -> None:
        if self._shown is None:
            return
        model, evidence = self._shown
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
        raise NotImplementedError

    def readout(self, across: float, up: float) -> str:
        curves = self._shown[1].curves if self._shown else {}
        lines = ((event, self.describe(each, across)) for event, each in curves.items())
        return "\n".join(f"{event}: {text}" if len(curves) > 1 else text for event, text in lines)


def _point(trace: Trace, across: float) -> tuple[str, float, float]:
    """The last point up to this place: its cut-off in words, and where it is."""
    at = max(int(np.searchsorted(trace.across, across, "right")) - 1, 0)
    cutoff = brief(min(float(trace.cutoffs[at]), 1.0), 3)
    return f"Cut-off {cutoff}", float(trace.across[at]), float(trace.up[at])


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
        cutoff, alarms, found = _point(curves.roc, across)
        return f"{cutoff}: sensitivity {percent(found)}, specificity {percent(1 - alarms)}"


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
        cutoff, found, right = _point(curves.precision, across)
        return (
            f"{cutoff}: finds {percent(found)}, and {percent(right)} of its alarms are right "
            f"({percent(curves.average_precision)} on average)"
        )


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
        cutoff, taken, lift = _point(curves.lift, across)
        return (
            f"{cutoff}: the {percent(taken)} at highest risk have {percent(taken * lift)} of events"
        )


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
