"""How one column's values are spread."""

from itertools import pairwise

import numpy as np

from logit_desktop.data.summary import Summary
from logit_desktop.digits import brief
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
        ticks, colour = None, style.colour(0, 210)
        if summary.numbers is not None:
            edges, counts = summary.numbers.bin_edges, summary.numbers.bin_counts
            names = [f"{brief(a)} to {brief(b)}" for a, b in pairwise(edges)]
            gaps = 0.04 * np.diff(edges)
            drawn = bars(edges[:-1] + gaps, edges[1:] - gaps, 0, counts.astype(float), colour)
            self.set_ranges((edges[0], edges[-1]), (0, counts.max()), padding=0.02)
            self.set_axis_titles(title, "Rows")
            self.set_heading("Spread")
        else:
            levels = list(summary.level_counts)
            if len(levels) > MOST_BARS:
                levels = sorted(levels, key=lambda level: -level[1])[:MOST_BARS]
            names = [name for name, _ in reversed(levels)]
            counts = np.array([count for _, count in reversed(levels)])
            edges = np.linspace(-0.5, len(levels) - 0.5, len(levels) + 1)
            drawn = bars(0, counts.astype(float), edges[:-1] + 0.15, edges[1:] - 0.15, colour)
            self.set_ranges((0, max(counts.max(), 1)), (edges[0], edges[-1]), padding=0.02)
            ticks = [list(enumerate(style.shortened(name, 11) for name in names))]
            self.set_axis_titles("Rows", "")
            self.set_heading("Values" if len(summary.level_counts) <= MOST_BARS else "Commonest")
        self.ink.draw([drawn])
        self.plot.getAxis("left").setTicks(ticks)
        self._edges = edges
        self._readouts = [
            f"{a}: {counted(int(n), 'row')}" for a, n in zip(names, counts, strict=True)
        ]

    def readout(self, across: float, up: float) -> str:
        bar = int(np.searchsorted(self._edges, up if self._is_sideways else across)) - 1
        return self._readouts[bar] if 0 <= bar < len(self._readouts) else ""
