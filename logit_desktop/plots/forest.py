"""Crude and adjusted odds ratios with their intervals, along a logarithmic axis."""

import math
from collections.abc import Sequence

import numpy as np

from logit_desktop.analysis.details.ratios import RatioRow, ratio_cells
from logit_desktop.analysis.estimator import Inference
from logit_desktop.digits import brief, round_values
from logit_desktop.plots import style
from logit_desktop.plots.figure import Figure
from logit_desktop.plots.ink import Line, Stroke, mark

ROW_HEIGHT, TALL_ROW_HEIGHT = 27, 35
MOST_ON_NARROW_LINE = 44
# In log odds. One wild interval must not squeeze the others into a dot; it ends in an arrow.
FARTHEST = math.log(1000)
NEAREST = 1e-6
MOST_TICKS = 9
# Each with its colour and shape, and its height above the row's middle.
SERIES = (("crude", 1, 0.17), ("adjusted", 0, -0.17))


class ForestPlot(Figure):
    def __init__(self, is_narrow: bool = False) -> None:
        """A narrow plot, as on a page, puts a long label on two lines."""
        super().__init__("Forest plot")
        self._is_narrow = is_narrow
        self._rows: Sequence[RatioRow] = ()

    def draw(self, title: str, rows: Sequence[RatioRow]) -> None:
        self._rows = rows
        names = [self._label(row) for row in rows]
        is_tall = any("\n" in name for name in names)
        self.setFixedHeight((TALL_ROW_HEIGHT if is_tall else ROW_HEIGHT) * len(rows) + 90)
        found = [each for row in rows for each in (row.crude, row.adjusted) if each]
        ends = [end for each in found for end in (each.estimate, *(each.interval or ()))]
        low, high = np.clip([min([*ends, -NEAREST]), max([*ends, NEAREST])], -FARTHEST, FARTHEST)
        height = (0.5 - len(rows), 0.5)
        strokes: list[Stroke] = [Line(np.zeros(2), np.array(height), style.muted(), 1, True)]
        for place, row in enumerate(rows):
            for each, (_, look, lift) in zip((row.crude, row.adjusted), SERIES, strict=True):
                is_pair = bool(row.crude and row.adjusted)
                strokes += _estimate(each, lift * is_pair - place, look) if each else []
        self.ink.draw(strokes)
        margin = 0.05 * (high - low)
        self.set_ranges((low - margin, high + margin), height)
        self.plot.getAxis("left").setTicks([[(-at, name) for at, name in enumerate(names)]])
        self.plot.getAxis("bottom").setTicks([_ticks(low - margin, high + margin)])
        self.set_axis_titles("Odds ratio (logarithmic scale)", "")
        legend = [(style.glyph(look), style.colour(look), name) for name, look, _ in SERIES]
        self.set_heading(title, legend)

    def _label(self, row: RatioRow) -> str:
        name = style.shortened(row.name, 40)
        rest = style.shortened(row.comparison, 44) + " (crude: separated)" * row.is_separated
        is_long = self._is_narrow and len(name + rest) > MOST_ON_NARROW_LINE
        return f"{name},\n{rest}" if is_long else f"{name}, {rest}"

    def readout(self, across: float, up: float) -> str:
        if not 0 <= (place := round(-up)) < len(self._rows):
            return ""
        row = self._rows[place]
        crude = "separated" if row.is_separated else ratio_cells(row.crude)[0]
        adjusted = ratio_cells(row.adjusted)[0]
        return f"{row.name}, {row.comparison}\nCrude: {crude}\nAdjusted: {adjusted}"


def _estimate(log_odds: Inference, up: float, look: int) -> list[Stroke]:
    colour, ends = style.colour(look), np.array(log_odds.interval or [log_odds.estimate] * 2)
    strokes: list[Stroke] = [Line(ends.clip(-FARTHEST, FARTHEST), np.full(2, up), colour)]
    for side, is_past, arrow in ((-1, ends[0] < -FARTHEST, "t3"), (1, ends[1] > FARTHEST, "t2")):
        if is_past:
            strokes.append(mark(side * FARTHEST, up, colour, 9, arrow, colour))
    if abs(log_odds.estimate) <= FARTHEST:
        strokes.append(mark(log_odds.estimate, up, colour, 10, style.shape(look), style.paper()))
    return strokes


def _ticks(low: float, high: float) -> list[tuple[float, str]]:
    """At round odds ratios."""
    least, most = math.exp(low), math.exp(high)
    if most / least < 5:
        ratios = round_values(least, most, MOST_TICKS)
    else:
        firsts = (1, 2, 5) if most / least < 2000 else (1,)
        ratios = [first * 10.0**power for power in range(-3, 4) for first in firsts]
    return [(math.log(ratio), brief(ratio, 9)) for ratio in ratios if least <= ratio <= most]
