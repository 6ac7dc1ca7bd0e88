"""Each weight as training went on."""

from collections.abc import Sequence

import numpy as np

from logit_desktop.analysis.recording import Measure, Track
from logit_desktop.digits import rounded
from logit_desktop.plots import style
from logit_desktop.plots.figure import LINE, Figure, LegendEntry, smaller_entry
from logit_desktop.plots.ink import Line, Stroke
from logit_desktop.plots.tracks import (
    MEASURE_TITLES,
    growing_tips,
    line_width,
    steady_range,
    time_range,
)

MOST_WEIGHTS = 40
MOST_NAMED = 6
# Any longer, and the legend would take the room of the plot.
LETTERS_A_NAME = 18
MOST_VERTICES, MOST_LIVE_VERTICES = 12_000, 800


class WeightTracePlot(Figure):
    def __init__(self) -> None:
        super().__init__("Weights")
        self._shown: tuple[Track, Sequence[str], list[int]] | None = None

    def draw(self, track: Track, names: Sequence[str], moment: float) -> None:
        moments, weights = track.row_by_row
        by_size = np.argsort(-np.abs(weights[-1]), kind="stable").tolist()
        named, drawn = sorted(by_size[:MOST_NAMED]), by_size[:MOST_WEIGHTS]
        self._shown = track, names, sorted(drawn)
        count = max(int(np.searchsorted(moments, moment, "right")), 1)
        stride = (
            len(moments) * len(drawn) // (MOST_LIVE_VERTICES if track.is_growing else MOST_VERTICES)
            + 1
        )
        kept = np.append(np.arange(0, count - 1, stride), count - 1)
        across, heights = moments[kept], weights[kept]
        strokes: list[Stroke] = [
            Line(across, heights[:, place], style.muted(), 1) for place in drawn[MOST_NAMED:]
        ]
        strokes += [
            Line(across, heights[:, at], style.colour(n), line_width(track))
            for n, at in enumerate(named)
        ]
        self.ink.grow(strokes, (track.class_run, named), growing_tips([track]))
        span = time_range([track])
        extent = steady_range([track], float(weights.min()), float(weights.max()))
        self.set_ranges(span, extent, padding=0.03)
        self.count_whole_steps(track.measure is Measure.STEPS and span[1] < 6)
        self.set_axis_titles(MEASURE_TITLES[track.measure], "Weight")
        shown = [names[place] for place in named]
        if sum(map(len, shown)) > MOST_NAMED * LETTERS_A_NAME:
            shown = list(map(_short_term, shown))
        legend: list[LegendEntry] = [(LINE, style.colour(n), name) for n, name in enumerate(shown)]
        if len(drawn) > len(named):
            legend.append(smaller_entry(len(drawn) - len(named), len(by_size) - len(named)))
        self.set_heading("Weights", legend)

    def forget(self) -> None:
        super().forget()
        self._shown = None

    def readout(self, across: float, up: float) -> str:
        if self._shown is None:
            return ""
        track, names, drawn = self._shown
        moments, weights = track.row_by_row
        there = weights[np.abs(moments - across).argmin()]
        nearest = drawn[np.abs(there[drawn] - up).argmin()]
        return f"{names[nearest]}: {rounded(there[nearest], 4)}"


def _short_term(name: str) -> str:
    """A category's terms differ only in their levels, so those get half of the room."""
    column, sign, level = name.partition("=")
    level = style.shortened(level, LETTERS_A_NAME // 2)
    return style.shortened(column, LETTERS_A_NAME - len(sign + level)) + sign + level
