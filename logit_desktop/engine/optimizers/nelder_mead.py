import numpy as np

from logit_desktop.arrays import Matrix, Vector
from logit_desktop.engine.base import AnyObjective
from logit_desktop.engine.settings import START, TARGET, Family, Optimizer, steps_setting
from logit_desktop.engine.steps import Search, Step


def nelder_mead(objective: AnyObjective, start: Vector) -> Search:
    """The standard method, from the start and a point one unit along each weight."""
    points = np.vstack([start, start + np.eye(objective.size)])
    costs, move = objective.costs(points), ""
    yield Step(start, float(costs[0]), points=points)
    order = np.argsort(costs, kind="stable")
    while True:
        points, costs = points[order], costs[order]
        if better := _replacement(objective, points, costs):
            move, points[-1], costs[-1] = better
        else:
            points[1:] = (points[1:] + points[0]) / 2
            move, costs[1:] = "shrunk", objective.costs(points[1:])
        order = np.argsort(costs, kind="stable")
        yield Step(points[order[0]].copy(), float(costs[order[0]]), points=points, move=move)


def _replacement(
    objective: AnyObjective, points: Matrix, costs: Vector
) -> tuple[str, Vector, float] | None:
    """A point for the worst one's place, on its line through the centre of the others."""
    centre = points[:-1].mean(axis=0)

    def tried(name: str, share: float) -> tuple[str, Vector, float]:
        point = centre + share * (centre - points[-1])
        return name, point, objective.cost(point)

    reflected = tried("reflected", 1.0)
    if reflected[2] < costs[0]:
        expanded = tried("expanded", 2.0)
        return expanded if expanded[2] < reflected[2] else reflected
    if reflected[2] < costs[-2]:
        return reflected
    if reflected[2] < costs[-1]:
        outside = tried("contracted", 0.5)
        return outside if outside[2] <= reflected[2] else None
    inside = tried("contracted", -0.5)
    return inside if inside[2] < costs[-1] else None


OPTIMIZER = Optimizer(
    "nelder-mead",
    "Nelder-Mead",
    "Tumbles a shape with one more corner than there are weights downhill, using no slopes.",
    (steps_setting(3000), START, TARGET),
    nelder_mead,
    Family.POINTS,
    takes_lasso=True,
)
