"""Each weight as training went on."""

from collections.abc import Sequence

import numpy as np

from logit_desktop.analysis.recording import Measure, Track
from logit_desktop.digits import rounded
from logit_desktop.plots import style
from logit_desktop.plots.cost_history import MEASURE_TITLES, line_width
from logit_desktop.plots.figure import LINE, Figure, LegendEntry, pen

MOST_WEIGHTS = 40
MOST_NAMED = 6
MOST_VERTICES = 12_000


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
        stride = len(moments) * len(drawn) // MOST_VERTICES + 1
        kept = np.arange(count - 1, -1, -stride)[::-1]
        vertices = len(moments) * len(drawn)
        for place, curve in zip(drawn, self.curves("weights", len(drawn)), strict=True):
            colour = style.colour(named.index(place)) if place in named else style.muted()
            stroke = pen(colour, line_width(vertices) if place in named else 1)
            curve.setData(
                moments[kept], weights[kept, place], pen=stroke, antialias=vertices < 5000
            )
        low, high = float(weights[:, drawn].min()), float(weights[:, drawn].max())
        end = float(moments[-1]) or 1.0
        self.set_ranges((0, end), (low, high) if low < high else (low - 1, low + 1), padding=0.03)
        self.count_whole_steps(track.measure is Measure.STEPS and end < 6)
        self.set_axis_titles(MEASURE_TITLES[track.measure], "Weight")
        legend: list[LegendEntry] = [
            (LINE, style.colour(position), names[place]) for position, place in enumerate(named)
        ]
        if len(drawn) > len(named):
            legend.append((LINE, style.muted(), f"{len(drawn) - len(named)} smaller"))
        self.set_heading("Weights", legend)

    def readout(self, across: float, up: float) -> str:
        if self._shown is None:
            return ""
        track, names, drawn = self._shown
        moments, weights = track.row_by_row
        there = weights[np.abs(moments - across).argmin()]
        nearest = drawn[np.abs(there[drawn] - up).argmin()]
        return f"{names[nearest]}: {rounded(there[nearest], 4)}"
