"""Predicted risk along one predictor: curves in their bands, or points with their intervals."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from logit_desktop.analysis.details.risk import Curve, RiskCurves
from logit_desktop.model.model import Model
from logit_desktop.model.predictors import CategoryPredictor
from logit_desktop.model.spec import Kind
from logit_desktop.plots import style
from logit_desktop.plots.figure import Figure, LegendEntry
from logit_desktop.plots.ink import Line, Marks, Stroke, band

BAND_ALPHA = 42
MOST_LEVELS_NAMED = 12
# Of the room between two levels, how much the points of one level take.
SPREAD = 0.4
CHARACTERS_ACROSS = 110


class AlongPredictor(Figure):
    _shown: tuple[RiskCurves, Sequence[Curve]] | None = None

    def _compose(
        self, model: Model, found: RiskCurves, curves: Sequence[Curve], top: float
    ) -> tuple[list[Stroke], str, list[LegendEntry]]:
        """Set the axes, up to `top` per cent, and give the strokes, the title and the legend."""
        self._shown = found, curves
        predictor, strokes, ticks = found.predictor, list[Stroke](), None
        across = float(found.values[0]), float(found.values[-1])
        if isinstance(predictor, CategoryPredictor):
            count = len(found.values)
            across, room = (-0.5, count - 0.5), CHARACTERS_ACROSS // min(count, MOST_LEVELS_NAMED)
            levels = style.told_apart(predictor.levels[:count])
            names = [style.shortened(level, room) for level in levels]
            ticks = [list(enumerate(names))[:: (count - 1) // MOST_LEVELS_NAMED + 1]]
            for look, curve in enumerate(curves):
                shift = SPREAD * ((look + 0.5) / len(curves) - 0.5)
                strokes += _points(found, curve, look, shift)
        else:
            for look, curve in enumerate(curves):
                strokes += _curve(found, curve, look, len(curves))
        self.plot.getAxis("bottom").setTicks(ticks)
        self.set_ranges(across, (0, top), padding=0.02)
        self.set_axis_titles(predictor.title, "Predicted risk (%)")
        is_one_class = model.kind is Kind.BINARY or found.partner is not None
        of = f"{model.outcome} = {curves[0].event}" if is_one_class else "each class"
        legend: list[LegendEntry] = [
            (style.glyph(look), style.colour(look), curve.setting or curve.event)
            for look, curve in enumerate(curves if len(curves) > 1 else ())
        ]
        bands = ", with 95 % intervals" if curves[0].limits else ""
        return strokes, f"Risk of {of}{bands}", legend

    def readout(self, across: float, up: float) -> str:
        if self._shown is None:
            return ""
        found, curves = self._shown
        place, predictor = int(np.abs(found.values - across).argmin()), found.predictor
        lines = [f"{predictor.shown_name} = {predictor.value_text(found.values[place])}"]
        for curve in curves:
            risk, interval = curve.cells(place)
            within = f" ({interval})" if curve.limits else ""
            lines.append(f"{curve.setting or curve.event}: {risk}{within}")
        return "\n".join(lines)


class RiskCurvePlot(AlongPredictor):
    def __init__(self) -> None:
        super().__init__("Predicted risk")
        # Part of the picture, which means little without the values that are held.
        self.caption = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.caption.setProperty("role", "muted")
        self.caption.setMinimumWidth(40)
        layout = self.layout()
        assert layout is not None
        layout.addWidget(self.caption)

    def draw(self, model: Model, found: RiskCurves, curves: Sequence[Curve]) -> None:
        """`curves` are those of one class or, with no interaction partner, of all."""
        highest = max(float((c.limits[1] if c.limits else c.risks).max()) for c in curves)
        top = 100 * min(max(1.25 * highest, 1e-4), 1)
        strokes, title, legend = self._compose(model, found, curves, top)
        self.ink.draw(strokes)
        self.set_heading(title, legend)


def _curve(found: RiskCurves, curve: Curve, look: int, curves: int) -> list[Stroke]:
    colour, strokes = style.colour(look), list[Stroke]()
    if curve.limits:
        lower, upper = curve.limits
        # Many bands on top of each other would bury the curves.
        tint = style.colour(look, min(BAND_ALPHA, 2 * BAND_ALPHA // curves))
        strokes.append(band(found.values, 100 * lower, 100 * upper, tint))
    strokes.append(Line(found.values, 100 * curve.risks, colour))
    if curves > 1:
        # So that curves differ by more than their colour.
        at = found.stated
        size = 7 + max(style.extra_size(look), 1)
        strokes.append(
            Marks(found.values[at], 100 * curve.risks[at], colour, size, style.shape(look))
        )
    return strokes


def _points(found: RiskCurves, curve: Curve, look: int, shift: float) -> list[Stroke]:
    places, colour, strokes = found.values + shift, style.colour(look), list[Stroke]()
    if curve.limits:
        ends = np.column_stack([*curve.limits, np.full(len(places), np.nan)])
        strokes.append(Line(np.repeat(places, 3), 100 * ends.ravel(), colour))
    return [
        *strokes,
        Marks(places, 100 * curve.risks, colour, 11, style.shape(look), style.paper()),
    ]
