"""How one column's values are spread."""

from itertools import pairwise

import numpy as np

from logit_desktop.arrays import Vector
from logit_desktop.data.summary import Summary
from logit_desktop.digits import brief, exact, round_values
from logit_desktop.messages import counted
from logit_desktop.plots import style
from logit_desktop.plots.figure import Figure
from logit_desktop.plots.ink import bars

MOST_BARS = 10


class HistogramPlot(Figure):
    def __init__(self) -> None:
        super().__init__("Histogram")
        self._edges = np.zeros(1)
        self._readouts: list[str] = []
        self._is_sideways = False

    def draw(self, title: str, summary: Summary) -> None:
        """Numbers get upright bars. Levels get sideways ones, which leave room for their names."""
        self._is_sideways = summary.numbers is None
        colour = style.colour(0, 210)
        if summary.numbers is not None:
            edges, counts = summary.numbers.bin_edges, summary.numbers.bin_counts
            names = [f"{brief(a)} to {brief(b)}" for a, b in pairwise(edges)]
            gaps = 0.04 * np.diff(edges)
            drawn = bars(edges[:-1] + gaps, edges[1:] - gaps, 0, counts.astype(float), colour)
            self.set_ranges((edges[0], edges[-1]), (0, counts.max()), padding=0.02)
            self.set_axis_titles(title, "Rows")
            self.set_heading("Spread")
            across, up = _whole_ticks(edges), _count_ticks(int(counts.max()), most=5)
        else:
            levels = list(summary.level_counts)
            if len(levels) > MOST_BARS:
                levels = sorted(levels, key=lambda level: -level[1])[:MOST_BARS]
            names = [name for name, _ in reversed(levels)]
            counts = np.array([count for _, count in reversed(levels)])
            edges = np.linspace(-0.5, len(levels) - 0.5, len(levels) + 1)
            drawn = bars(0, counts.astype(float), edges[:-1] + 0.15, edges[1:] - 0.15, colour)
            self.set_ranges((0, max(counts.max(), 1)), (edges[0], edges[-1]), padding=0.02)
            up = [list(enumerate(style.shortened(name, 11) for name in style.told_apart(names)))]
            across = _count_ticks(int(counts.max()), most=3)
            self.set_axis_titles("Rows", "")
            self.set_heading("Values" if len(summary.level_counts) <= MOST_BARS else "Commonest")
        self.ink.draw([drawn])
        self.plot.getAxis("bottom").setTicks(across)
        self.plot.getAxis("left").setTicks(up)
        self._edges = edges
        self._readouts = [
            f"{a}: {counted(int(n), 'row')}" for a, n in zip(names, counts, strict=True)
        ]

    def readout(self, across: float, up: float) -> str:
        bar = int(np.searchsorted(self._edges, up if self._is_sideways else across)) - 1
        return self._readouts[bar] if 0 <= bar < len(self._readouts) else ""


def _whole_ticks(edges: Vector) -> list[list[tuple[float, str]]] | None:
    """A column of 0 and 1 has a bar for each, and no use for a tick at −0.5."""
    if not (np.all(np.diff(edges) == 1) and edges[0] % 1 == 0.5):
        return None
    return [[(value, exact(value)) for value in round_values(edges[0], edges[-1], 5, finest=1)]]


def _count_ticks(highest: int, most: int) -> list[list[tuple[float, str]]]:
    """Few, whole and short, as in 200k: the plot is narrow."""
    counts = round_values(0, max(highest, 1), most, finest=1)
    return [[(count, _short(count) if highest >= 10_000 else brief(count)) for count in counts]]


def _short(count: float) -> str:
    size, mark = (1e6, "M") if count >= 1e6 else (1e3, "k")
    return f"{brief(count / size)}{mark}" if count else "0"
