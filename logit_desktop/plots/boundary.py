"""The decision boundary over a probability shading or, along one predictor, the S-curve."""

import numpy as np
from PySide6.QtGui import QColor

from logit_desktop.analysis.boundary import Axis, Points, Regions, Slice
from logit_desktop.analysis.verdicts import Verdict
from logit_desktop.arrays import Vector
from logit_desktop.digits import chance
from logit_desktop.model.model import Model
from logit_desktop.model.predictors import CategoryPredictor
from logit_desktop.model.spec import Kind
from logit_desktop.plots import style
from logit_desktop.plots.figure import Figure, class_legend
from logit_desktop.plots.ink import Line, Stroke, level_line, mark
from logit_desktop.plots.markers import RowLayer
from logit_desktop.plots.regions import RegionLayer


class BoundaryPlot(Figure):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._regions = RegionLayer(self)
        self._rows = RowLayer(self)
        self._title = name
        self._slice: Slice | None = None
        self._points: Points | None = None
        self._model: Model | None = None
        self._case: tuple[float, float] | None = None

    def lay_out(self, title: str, model: Model, cut: Slice, points: Points | None) -> None:
        """Set the axes and the rows, which stay while the weights move."""
        self._slice, self._points, self._title, self._model = cut, points, title, None
        if points and len(points.rows) < points.total:
            self._title += f" (a sample of {len(points.rows):,})"
        event = f" that {model.outcome} = {model.classes[1]}" if model.kind is Kind.BINARY else ""
        up_title = cut.up.predictor.title if cut.up else f"Probability{event}"
        self.set_axis_titles(cut.across.predictor.title, up_title)
        self._label_levels("bottom", cut.across)
        self._label_levels("left", cut.up)
        up = (cut.up.low, cut.up.high) if cut.up else (-0.08, 1.08)
        self.set_ranges((cut.across.low, cut.across.high), up)
        self._draw_rows(model)

    def draw(self, model: Model, regions: Regions | None = None) -> None:
        """Two plots of one slice can share its `regions`."""
        self._model, cut = model, self._slice
        assert cut is not None
        legend = class_legend(model.classes)
        if cut.up is None:
            self._regions.clear()
            strokes = _curves(model, cut)
        else:
            regions = regions or cut.regions(model)
            strokes = [self._regions.draw(cut, regions, range(len(model.classes)))]
            if (regions.answers == len(model.classes)).any():
                legend.append(("▒", QColor(style.NO_ANSWER), model.answers[-1].lower()))
        if self._case is not None:
            strokes.append(mark(*self._case, style.ink(), 22, "x", style.paper()))
            legend.append(("✖", None, f"this {model.noun}"))
        self.ink.draw(strokes)
        self.set_heading(self._title, legend)

    def mark_case(self, place: tuple[float, float] | None) -> None:
        """Shown from the next `draw`."""
        self._case = place

    def readout(self, across: float, up: float) -> str:
        cut, model = self._slice, self._model
        if cut is None or model is None:
            return ""
        lines = [cut.across.describe(across), *([cut.up.describe(up)] if cut.up else [])]
        scores = cut.score(model, np.array([across]), np.array([up]))
        if model.kind is Kind.BINARY:
            lines.append(f"{model.outcome} = {model.classes[1]}: {chance(scores.own[0, 0])}")
        else:
            verdict = Verdict.of(model, scores)
            lines += [f"{vote.name}: {chance(vote.deciding)}" for vote in verdict.votes]
            lines.append(f"Answer: {verdict.answer}")
        return "\n".join(lines)

    def _label_levels(self, side: str, axis: Axis | None) -> None:
        ticks = None
        if axis and isinstance(axis.predictor, CategoryPredictor):
            names = (style.shortened(level, 12) for level in axis.predictor.levels)
            ticks = [list(enumerate(names))[:: len(axis.predictor.levels) // 12 + 1]]
        self.plot.getAxis(side).setTicks(ticks)

    def _draw_rows(self, model: Model) -> None:
        cut, points = self._slice, self._points
        if cut is None or points is None:
            self._rows.clear()
            return
        up = points.places(cut.up) if cut.up else self._heights(model, points)
        self._rows.draw(len(model.classes), points.actual, points.places(cut.across), up)

    @staticmethod
    def _heights(model: Model, points: Points) -> Vector:
        """Events along the top and the rest along the bottom; or a line of rows for each class."""
        if model.kind is Kind.BINARY:
            return points.actual.astype(np.float64)
        return 1.05 - 0.1 * points.actual / len(model.classes)


def _curves(model: Model, cut: Slice) -> list[Stroke]:
    places, probabilities = cut.curves(model)
    colours = range(len(model.classes))[-len(probabilities) :]
    strokes: list[Stroke] = [
        Line(places, heights, style.colour(position))
        for position, heights in zip(colours, probabilities, strict=True)
    ]
    if model.threshold is not None:
        strokes.append(level_line((places[0], places[-1]), model.threshold, style.muted()))
    return strokes
