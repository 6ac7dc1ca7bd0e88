"""The cost over a plane of two weights, with the other weights held where training ended."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from logit_desktop.analysis.boundary import sample_of
from logit_desktop.analysis.contours import Lines, contour_lines
from logit_desktop.analysis.problem import Problem
from logit_desktop.analysis.recording import Track
from logit_desktop.arrays import Matrix, Vector
from logit_desktop.jobs import Job, Progress
from logit_desktop.model.spec import Penalty

GRID = 48
LEVELS = 12


@dataclass(frozen=True, eq=False)
class Surface:
    # The two weights' positions, with the intercept at 0.
    pair: tuple[int, int]
    across: Vector
    up: Vector
    # The rows run up the plot.
    costs: Matrix
    contours: Lines
    # How many rows the costs come from, if that is only a sample.
    sampled_rows: int | None

    def holds(self, tracks: Sequence[Track]) -> bool:
        low, high = _extent(tracks, self.pair)
        corners = np.array([self.across[[0, -1]], self.up[[0, -1]]])
        return bool((corners[:, 0] <= low).all() and (high <= corners[:, 1]).all())

    def cost_near(self, across: float, up: float) -> float:
        return float(
            self.costs[np.abs(self.up - up).argmin(), np.abs(self.across - across).argmin()]
        )


def survey_surface(
    problem: Problem, tracks: Sequence[Track], pair: tuple[int, int]
) -> Job[Surface]:
    """Wide enough for every track's path. The first track says which cost is drawn."""
    leader = tracks[0].class_run
    rows = sample_of(len(problem.features))
    is_sample = len(rows) < len(problem.features)
    # A sample may lack a rare level, and Firth's penalty has no value then.
    penalty = None if is_sample and leader.penalty is Penalty.FIRTH else leader.objective.penalty
    people = None if problem.people is None else problem.people[rows]
    sample = problem.features[rows], problem.actual[rows], people
    objective = problem.layout.objective(leader.event, *sample, leader.cost, penalty)
    low, high = _extent(tracks, pair)
    margin = np.maximum(0.25 * (high - low), 0.15 * (high - low).max()).clip(0.05)
    across, up = np.linspace(low - margin, high + margin, GRID).T
    weights = np.tile((leader.optimum or tracks[0].records[-1]).step.weights, (GRID, 1))
    weights[:, pair[0]] = across
    costs = np.empty((GRID, GRID))
    for row, height in enumerate(up):
        yield Progress("Mapping the cost", row / GRID)
        weights[:, pair[1]] = height
        costs[row] = objective.costs(weights)
    # Thresholds out of order have no cost. They count as the highest ground.
    costs[~np.isfinite(costs)] = costs[np.isfinite(costs)].max(initial=0)
    # Closer together near the bottom, where the paths end.
    levels = np.quantile(costs, np.linspace(0.08, 0.97, LEVELS) ** 2)
    contours = contour_lines(across, up, costs, levels)
    return Surface(pair, across, up, costs, contours, len(rows) if is_sample else None)


def _extent(tracks: Sequence[Track], pair: tuple[int, int]) -> tuple[Vector, Vector]:
    places = [track.weights for track in tracks]
    places += [points for t in tracks if (points := t.records[0].step.points) is not None]
    places += [optimum.step.weights[None] for t in tracks if (optimum := t.class_run.optimum)]
    plane = np.concatenate([each[:, pair] for each in places])
    return plane.min(axis=0), plane.max(axis=0)
