"""The cost as training went on, for each class or each racer, beside the exact optimum."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from logit_desktop.analysis.recording import Measure, Track
from logit_desktop.arrays import Vector
from logit_desktop.digits import rounded
from logit_desktop.engine import Cost
from logit_desktop.model.spec import Penalty
from logit_desktop.plots import style
from logit_desktop.plots.figure import DASHES, LINE, Figure, LegendEntry, pen

MEASURE_TITLES = {
    Measure.STEPS: "Steps",
    Measure.PASSES: "Passes over the data",
    Measure.SECONDS: "Seconds",
}
# With fewer steps than this, each gets a dot.
FEW_STEPS = 30


@dataclass(frozen=True)
class NamedTrack:
    name: str
    colour: int
    track: Track


def line_width(points: int) -> float:
    """Qt strokes a long wide line too slowly for a live plot."""
    return 2 if points <= 600 else 1


class CostHistoryPlot(Figure):
    def __init__(self) -> None:
        super().__init__("Cost history")
        self._shown: tuple[Sequence[NamedTrack], float, bool] | None = None

    def draw(self, tracks: Sequence[NamedTrack], moment: float, as_gap: bool) -> None:
        """`as_gap` draws the distance from the optimum, on a log scale."""
        self._shown = tracks, moment, as_gap
        heights = [np.log10(each.track.gaps) if as_gap else each.track.costs for each in tracks]
        end = max(float(each.track.moments[-1]) for each in tracks) or 1.0
        optima = [] if as_gap else self._draw_optima(tracks, end)
        self.curves("optima", len(optima))
        curves, dots = self.curves("costs", len(tracks)), self.scatters("dots", len(tracks))
        width = line_width(sum(map(len, heights)))
        for each, values, curve, dot in zip(tracks, heights, curves, dots, strict=True):
            count, colour = each.track.count_until(moment), style.colour(each.colour)
            across, up = each.track.moments[:count], values[:count]
            curve.setData(across, up, pen=pen(colour, width))
            first = 0 if max(map(len, heights)) < FEW_STEPS else count - 1
            dot.setData(across[first:], up[first:], size=7, brush=colour, pen=None)
        self.set_ranges((0, end), _span([*heights, np.array(optima)]), padding=0.03)
        self.plot.getAxis("left").setLogMode(as_gap)
        measure = tracks[0].track.measure
        self.count_whole_steps(measure is Measure.STEPS and end < 6)
        self.set_axis_titles(MEASURE_TITLES[measure], "Above optimum" if as_gap else _cost(tracks))
        legend: list[LegendEntry] = [
            (LINE, style.colour(t.colour), t.name) for t in tracks if t.name
        ]
        self.set_heading(
            "Cost history", legend + [(DASHES, style.muted(), "optimum")] * bool(optima)
        )

    def redraw(self) -> None:
        if self._shown:
            self.draw(*self._shown)

    def readout(self, across: float, up: float) -> str:
        lines = []
        for each in self._shown[0] if self._shown else ():
            record = each.track.records[np.abs(each.track.moments - across).argmin()]
            line = f"step {record.number:,}: cost {rounded(record.step.cost, 5)}"
            if each.track.class_run.cost is Cost.SQUARED_ERROR:
                line += f" (root {rounded(record.step.cost**0.5)})"
            lines.append(f"{each.name}, {line}" if each.name else line.capitalize())
        return "\n".join(lines)

    def _draw_optima(self, tracks: Sequence[NamedTrack], end: float) -> list[float]:
        found = {best.step.cost: each for each in tracks if (best := each.track.class_run.optimum)}
        by_class = len({each.track.class_run.event for each in tracks}) > 1
        for line, (cost, each) in zip(
            self.curves("optima", len(found)), found.items(), strict=True
        ):
            colour = style.colour(each.colour, 170) if by_class else style.muted()
            line.setData([0, end], [cost, cost], pen=pen(colour, 1, dashed=True))
        return list(found)


def _span(heights: list[Vector]) -> tuple[float, float]:
    """All of the heights, unless one racer's blow-up would flatten every other curve."""
    known = [each for each in heights if len(each)]
    low, high = min(each.min() for each in known), max(each.max() for each in known)
    if len(heights) > 2 and low >= 0:
        high = min(high, 3 * max(each[0] for each in known))
    return (float(low), float(high)) if low < high else (float(low) - 0.1, float(low) + 0.1)


def _cost(tracks: Sequence[NamedTrack]) -> str:
    runs = [each.track.class_run for each in tracks]
    if any(each.penalty is Penalty.FIRTH for each in runs):
        return "Cost, with Firth's"
    return "Squared error" if runs[0].cost is Cost.SQUARED_ERROR else "Cross-entropy"
