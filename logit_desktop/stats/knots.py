"""Where a restricted cubic spline has its knots."""

import numpy as np

from logit_desktop.arrays import Vector
from logit_desktop.stats.weighted import quantiles

# Harrell's share of the people beyond each outer knot, by the number of knots.
OUTER_KNOTS = {3: 0.1, 4: 0.05, 5: 0.05, 6: 0.05, 7: 0.025}


def place_knots(values: Vector, count: int, people: Vector | None) -> Vector:
    """At evenly spaced quantiles. Those that coincide count once."""
    outer = OUTER_KNOTS[count]
    found = quantiles(values, np.linspace(outer, 1 - outer, count), people)
    return np.empty(0) if found is None else np.unique(found)
