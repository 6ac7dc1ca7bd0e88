"""The cost as contours over two weights, with each run's path, simplex or swarm on it."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from logit_desktop.analysis.surface import Surface
from logit_desktop.arrays import Matrix
from logit_desktop.digits import rounded
from logit_desktop.engine import Step
from logit_desktop.plots import style
from logit_desktop.plots.cost_history import NamedTrack, line_width
from logit_desktop.plots.figure import Figure, LegendEntry, pen

MOST_JOINED_CORNERS = 12


class CostSurfacePlot(Figure):
    def __init__(self) -> None:
        super().__init__("Cost surface")
        self._surface: Surface | None = None
        self._names = ("", "")

    def lay_out(self, surface: Surface, names: Sequence[str]) -> None:
        self._surface = surface
        self._names = names[surface.pair[0]], names[surface.pair[1]]
        self.set_axis_titles(*self._names)
        self.set_ranges(tuple(surface.across[[0, -1]]), tuple(surface.up[[0, -1]]))
        self.redraw()

    def redraw(self) -> None:
        if self._surface is not None:
            (contours,) = self.curves("contours", 1)
            stroke = pen(style.faded(style.muted(), 150), 1)
            contours.setData(*self._surface.contours, connect="finite", pen=stroke)

    def draw(self, tracks: Sequence[NamedTrack], moment: float) -> None:
        """The first track's latest move is named in the heading."""
        surface = self._surface
        assert surface is not None
        pair, count = list(surface.pair), len(tracks)
        width = line_width(sum(len(each.track.records) for each in tracks))
        items = zip(
            tracks,
            self.curves("paths", count),
            self.curves("former shapes", count),
            self.curves("shapes", count),
            self.scatters("points", count),
            strict=True,
        )
        for each, path, former_shape, shape, dots in items:
            colour, reached = style.colour(each.colour), each.track.count_until(moment)
            walked = each.track.weights[:reached, pair]
            path.setData(*walked.T, pen=pen(colour, width))
            step = each.track.records[reached - 1].step
            before = each.track.records[max(reached - 2, 0)].step
            former_shape.setData(*_edges(before, pair), connect="pairs", pen=pen(colour, 1, True))
            shape.setData(*_edges(step, pair), connect="pairs", pen=pen(colour, 1.5))
            points = walked[-1:] if step.points is None else step.points[:, pair]
            dots.setData(*points.T, size=8 if len(points) < 10 else 5, brush=colour, pen=None)
        legend: list[LegendEntry] = []
        optimum = tracks[0].track.class_run.optimum
        for star in self.scatters("optimum", optimum is not None):
            assert optimum is not None
            across, up = optimum.step.weights[pair]
            star.setData([across], [up], symbol="star", size=13, brush=style.ink(), pen=None)
            legend.append(("★", None, "optimum"))
        if move := tracks[0].track.record_at(moment).step.move:
            legend.append(("△", style.colour(tracks[0].colour), move))
        sample = f" (from {surface.sampled_rows:,} rows)" if surface.sampled_rows else ""
        self.set_heading(f"Cost surface{sample}", legend)

    def readout(self, across: float, up: float) -> str:
        if self._surface is None:
            return ""
        return (
            f"{self._names[0]}: {rounded(across)}\n{self._names[1]}: {rounded(up)}\n"
            f"Cost: about {rounded(self._surface.cost_near(across, up))}\n"
            "Any other weights are held at their final values."
        )


def _edges(step: Step, pair: list[int]) -> Matrix:
    """A simplex's edges as pairs of ends. A swarm has too many points to join."""
    if step.points is None or len(step.points) > MOST_JOINED_CORNERS:
        return np.empty((2, 0))
    ends = np.ravel(list(combinations(range(len(step.points)), 2)))
    return np.asarray(step.points[ends][:, pair].T)
