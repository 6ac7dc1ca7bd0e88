import numpy as np

from logit_desktop.arrays import Vector
from logit_desktop.engine.base import AnyObjective
from logit_desktop.engine.settings import TARGET, Family, Optimizer, steps_setting
from logit_desktop.engine.steps import Search, Step

BOUND = 10.0


def simplex(objective: AnyObjective, random: np.random.Generator) -> Search:
    """Keep three candidate solutions, and replace the worst."""

    def drawn() -> Vector:
        return objective.as_start(random.uniform(-BOUND, BOUND, objective.size))

    points = np.array([drawn() for _ in range(3)])
    costs, move = objective.costs(points), ""
    while True:
        order = np.argsort(costs, kind="stable")
        points, costs = points[order], costs[order]
        yield Step(points[0].copy(), float(costs[0]), points=points.copy(), move=move)
        centre = (points[0] + points[1]) / 2
        away = centre - points[2]
        candidates = {
            "expanded": centre + 2 * away,
            "reflected": centre + away,
            "contracted": centre - away / 2,
            "random": drawn(),
        }
        for name, candidate in candidates.items():
            cost = objective.cost(candidate)
            if cost < costs[2]:
                points[2], costs[2], move = candidate, cost, name
                break
        else:
            points[1:] = (points[1:] + points[0]) / 2
            costs[1:], move = objective.costs(points[1:]), "shrunk"


OPTIMIZER = Optimizer(
    "simplex",
    "Three-point simplex",
    "Keeps three guesses, and replaces the worst by flipping it through the other two.",
    (steps_setting(1000), TARGET),
    simplex,
    Family.POINTS,
    takes_lasso=True,
    seeded=True,
)
