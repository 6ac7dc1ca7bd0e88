"""The cost as contours over two weights, with each run's path, simplex or swarm on it."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from logit_desktop.analysis.surface import Surface
from logit_desktop.arrays import Vector
from logit_desktop.digits import rounded
from logit_desktop.engine import Step
from logit_desktop.plots import style
from logit_desktop.plots.figure import Figure, LegendEntry
from logit_desktop.plots.ink import Line, Marks, Stroke, mark
from logit_desktop.plots.tracks import NamedTrack

MOST_JOINED_CORNERS = 12


class CostSurfacePlot(Figure):
    def __init__(self) -> None:
        super().__init__("Cost surface")
        self._surface: Surface | None = None
        self._names = ["", ""]

    def lay_out(self, surface: Surface, names: Sequence[str]) -> None:
        self._surface = surface
        self._names = [f"Weight of {names[place]}" for place in surface.pair]
        self.set_axis_titles(*self._names)
        self.set_ranges(tuple(surface.across[[0, -1]]), tuple(surface.up[[0, -1]]))

    def draw(self, tracks: Sequence[NamedTrack], moment: float) -> None:
        """The first track's latest move is named in the heading."""
        surface = self._surface
        assert surface is not None
        pair = list(surface.pair)
        strokes: list[Stroke] = [
            Line(surface.contours[0], surface.contours[1], style.faded(style.muted(), 150), 1)
        ]
        for each in reversed(tracks):
            colour, reached = style.colour(each.colour), each.track.count_until(moment)
            walked = each.track.weights[:reached, pair]
            step = each.track.records[reached - 1].step
            before = each.track.records[max(reached - 2, 0)].step
            points = walked[-1:] if step.points is None else step.points[:, pair]
            strokes += [
                Line(walked[:, 0], walked[:, 1], colour),
                Line(*_edges(before, pair), colour, 1, is_dashed=True),
                Line(*_edges(step, pair), colour, 1.5),
                Marks(points[:, 0], points[:, 1], colour, 8 if len(points) < 10 else 5),
            ]
        legend: list[LegendEntry] = []
        if optimum := tracks[0].track.class_run.optimum:
            across, up = optimum.step.weights[pair]
            strokes.append(mark(across, up, style.ink(), 15, "star", style.paper()))
            legend.append(("★", None, "optimum"))
        self.ink.draw(strokes)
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


def _edges(step: Step, pair: list[int]) -> tuple[Vector, Vector]:
    """A line that joins each two of a simplex's corners. A swarm has too many to join."""
    if step.points is None or len(step.points) > MOST_JOINED_CORNERS:
        return np.empty(0), np.empty(0)
    corners = step.points[np.ravel(list(combinations(range(len(step.points)), 2)))]
    return corners[:, pair[0]], corners[:, pair[1]]
