"""The cost as training went on, for each class or each racer, beside the exact optimum."""

from collections.abc import Sequence

import numpy as np

from logit_desktop.analysis.recording import Measure
from logit_desktop.arrays import Vector
from logit_desktop.digits import rounded
from logit_desktop.engine import Cost
from logit_desktop.model.spec import Penalty
from logit_desktop.plots import style
from logit_desktop.plots.figure import DASHES, LINE, Figure, LegendEntry
from logit_desktop.plots.ink import Line, Marks, Stroke, level_line
from logit_desktop.plots.tracks import (
    MEASURE_TITLES,
    NamedTrack,
    growing_tips,
    line_width,
    steady_range,
    time_range,
)

# With fewer steps than this, each gets a dot.
FEW_STEPS = 30
LIVE_POINTS = 150


class CostHistoryPlot(Figure):
    def __init__(self) -> None:
        super().__init__("Cost history")
        self._tracks: Sequence[NamedTrack] = ()

    def draw(self, tracks: Sequence[NamedTrack], moment: float, as_gap: bool) -> None:
        """`as_gap` draws the distance from the optimum, on a log scale."""
        self._tracks = tracks
        heights = [np.log10(each.track.gaps) if as_gap else each.track.costs for each in tracks]
        runs = [each.track for each in tracks]
        span = time_range(runs)
        optima = [] if as_gap else _optima(tracks, span)
        strokes: list[Stroke] = [*optima]
        is_short = max(map(len, heights)) < FEW_STEPS
        for each, values in zip(tracks, heights, strict=True):
            count, colour = each.track.count_until(moment), style.colour(each.colour)
            across, up = each.track.moments[:count], values[:count]
            stride = count // LIVE_POINTS + 1 if each.track.is_growing else 1
            dotted = slice(0 if is_short else -1, None)
            # While it grows, a point for every few pixels will do.
            kept = np.append(np.arange(0, count - 1, stride), count - 1)
            strokes += [
                Line(across[kept], up[kept], colour, line_width(each.track)),
                Marks(across[dotted], up[dotted], colour),
            ]
        subject = [each.class_run for each in runs], as_gap, is_short
        self.ink.grow(strokes, subject, growing_tips(runs))
        low, high = _span(heights, [line.up for line in optima])
        self.set_ranges(span, steady_range(runs, low, high), padding=0.03)
        if self.plot.getAxis("left").logMode != as_gap:
            self.plot.getAxis("left").setLogMode(as_gap)
        measure = tracks[0].track.measure
        self.count_whole_steps(measure is Measure.STEPS and span[1] < 6)
        self.set_axis_titles(MEASURE_TITLES[measure], "Above optimum" if as_gap else _cost(tracks))
        legend: list[LegendEntry] = [
            (LINE, style.colour(t.colour), t.name) for t in tracks if t.name
        ]
        self.set_heading(
            "Cost history", legend + [(DASHES, style.muted(), "optimum")] * bool(optima)
        )

    def forget(self) -> None:
        super().forget()
        self._tracks = ()

    def readout(self, across: float, up: float) -> str:
        lines = []
        for each in self._tracks:
            record = each.track.records[np.abs(each.track.moments - across).argmin()]
            line = f"step {record.number:,}: cost {rounded(record.step.cost, 5)}"
            if each.track.class_run.cost is Cost.SQUARED_ERROR:
                line += f" (root {rounded(record.step.cost**0.5)})"
            lines.append(f"{each.name}, {line}" if each.name else line.capitalize())
        return "\n".join(lines)


def _optima(tracks: Sequence[NamedTrack], span: tuple[float, float]) -> list[Line]:
    found = {best.step.cost: each for each in tracks if (best := each.track.class_run.optimum)}
    by_class = len({each.track.class_run.event for each in tracks}) > 1
    return [
        level_line(span, cost, style.colour(each.colour, 170) if by_class else style.muted())
        for cost, each in found.items()
    ]


def _span(curves: list[Vector], optima: list[Vector]) -> tuple[float, float]:
    """All of the heights, unless one racer's blow-up would flatten every other curve."""
    # Firth's cost is infinite at weights that leave no row in doubt.
    curves = [finite for each in curves if len(finite := each[np.isfinite(each)])] or [np.ones(1)]
    low = min(each.min() for each in curves + optima)
    high = max(each.max() for each in curves)
    if len(curves) > 1 and low >= 0:
        high = min(high, 3 * max(each[0] for each in curves))
    return float(low), float(high)


def _cost(tracks: Sequence[NamedTrack]) -> str:
    runs = [each.track.class_run for each in tracks]
    if any(each.penalty is Penalty.FIRTH for each in runs):
        return "Firth's cost"
    return "Squared error" if runs[0].cost is Cost.SQUARED_ERROR else "Cross-entropy"
