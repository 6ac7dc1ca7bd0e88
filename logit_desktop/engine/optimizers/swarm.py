import numpy as np

from logit_desktop.arrays import Vector
from logit_desktop.engine.base import AnyObjective
from logit_desktop.engine.settings import START, TARGET, Family, Optimizer, Setting, steps_setting
from logit_desktop.engine.steps import Search, Step

INERTIA = 0.729
PULL = 1.494
FIRST_SPREAD = 1.0
ROWS_BETWEEN_PAUSES = 5_000_000


def swarm(
    objective: AnyObjective, start: Vector, particles: int, random: np.random.Generator
) -> Search:
    """Global-best particle swarm. One particle begins at the start, and the others around it."""
    points = start + random.uniform(-FIRST_SPREAD, FIRST_SPREAD, (particles, objective.size))
    points[0] = start
    yield Step(start, objective.cost(start), points=points)
    velocities = np.zeros_like(points)
    own_best, own_costs = points.copy(), np.full(particles, np.inf)
    group = max(ROWS_BETWEEN_PAUSES // len(objective.rows), 1)

    def remember(points: Vector) -> Search:
        for first in range(0, particles, group):
            if first:
                yield None
            costs = objective.costs(points[first : first + group])
            improved = first + np.flatnonzero(costs < own_costs[first : first + group])
            own_best[improved], own_costs[improved] = points[improved], costs[improved - first]

    yield from remember(points)
    while True:
        to_own, to_all = PULL * random.random((2, *points.shape))
        best = own_best[own_costs.argmin()]
        velocities = INERTIA * velocities + to_own * (own_best - points) + to_all * (best - points)
        points = points + velocities
        yield from remember(points)
        yield Step(own_best[own_costs.argmin()].copy(), float(own_costs.min()), points=points)


OPTIMIZER = Optimizer(
    "swarm",
    "Particle swarm",
    "Flies many guesses at once, each drawn to its own best find and to the best of the swarm.",
    (
        steps_setting(300),
        Setting("particles", "Particles", "How many guesses search at once.", 40, 2, 1000),
        START,
        TARGET,
    ),
    swarm,
    Family.POINTS,
    takes_lasso=True,
    seeded=True,
)
