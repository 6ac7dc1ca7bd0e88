"""How one column's values are spread."""

from itertools import pairwise

import numpy as np
import pyqtgraph as pg

from logit_desktop.data.summary import Summary
from logit_desktop.digits import brief
from logit_desktop.messages import counted
from logit_desktop.plots import style
from logit_desktop.plots.figure import Figure

MOST_BARS = 10


class HistogramPlot(Figure):
    def __init__(self) -> None:
        super().__init__("Histogram")
        self._bars = pg.BarGraphItem(x0=[], y0=[], width=[], height=[], pen=pg.mkPen(None))
        self.view.addItem(self._bars, ignoreBounds=True)
        self._edges = np.zeros(1)
        self._readouts: list[str] = []
        self._is_sideways = False

    def draw(self, title: str, summary: Summary) -> None:
        """Numbers get upright bars. Levels get sideways ones, which leave room for their names."""
        self._is_sideways = summary.numbers is None
        ticks = None
        if summary.numbers is not None:
            edges, counts = summary.numbers.bin_edges, summary.numbers.bin_counts
            names = [f"{brief(a)} to {brief(b)}" for a, b in pairwise(edges)]
            widths = np.diff(edges)
            self._bars.setOpts(
                x0=edges[:-1] + 0.04 * widths, width=0.92 * widths, y0=0, height=counts
            )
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
            self._bars.setOpts(x0=0, width=counts, y0=edges[:-1] + 0.15, height=0.7)
            self.set_ranges((0, max(counts.max(), 1)), (edges[0], edges[-1]), padding=0.02)
            ticks = [list(enumerate(style.shortened(name, 11) for name in names))]
            self.set_axis_titles("Rows", "")
            self.set_heading("Values" if len(summary.level_counts) <= MOST_BARS else "Commonest")
        self._bars.setOpts(brush=style.colour(0, 210))
        self.plot.getAxis("left").setTicks(ticks)
        self._edges = edges
        self._readouts = [
            f"{a}: {counted(int(n), 'row')}" for a, n in zip(names, counts, strict=True)
        ]

    def readout(self, across: float, up: float) -> str:
        bar = int(np.searchsorted(self._edges, up if self._is_sideways else across)) - 1
        return self._readouts[bar] if 0 <= bar < len(self._readouts) else ""
