"""What an optimizer yields, and why a run ends."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from logit_desktop.arrays import Matrix, Vector


class StopReason(StrEnum):
    CONVERGED = "converged"
    STEP_LIMIT = "step limit"
    TARGET_REACHED = "target reached"
    COLLAPSED = "collapsed"
    DIVERGED = "diverged"
    STOPPED = "stopped"


@dataclass(frozen=True, eq=False)
class Step:
    """Where an optimizer stands."""

    weights: Vector
    cost: float
    gradient: Vector | None = None
    points: Matrix | None = None  # a simplex's vertices or a swarm's particles
    move: str = ""
    trace: Matrix | None = None  # the weights after each row of a stochastic pass
    distance: float = math.inf  # from the optimum, in log odds, where the method can tell


# None means "still working on this step", which lets a long step be stopped.
Search = Iterator[Step | None]
