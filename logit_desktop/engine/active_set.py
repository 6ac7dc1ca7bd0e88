"""The exact minimum of a quadratic with a price on each unknown's absolute value."""

import numpy as np

from logit_desktop.arrays import Indices, Matrix, Vector

# A pull must beat its price by more than rounding, or twin columns would take turns for ever.
ROUNDING = 1e-14
FEWEST_ENTERING = 10


def sparse_minimum(start: Vector, gradient: Vector, hessian: Matrix, prices: Vector) -> Vector:
    """Minimize g·d + ½ d'Hd + Σ prices · |start + d|, for a positive definite H.

    With the unknowns' signs held, this is a linear system. Unknowns leave it where they reach 0,
    and enter it where their pull beats their price. Every round lowers the value.
    """
    point, pull, free = start.copy(), gradient, prices == 0
    settled = False
    for _ in range(20 * len(start)):
        signs = np.sign(point)
        excess = np.where(free | (signs != 0), 0.0, np.abs(pull) - prices)
        entering = np.flatnonzero(excess > ROUNDING)
        if settled:
            if len(entering) == 0:
                break
            most = max(np.count_nonzero(signs) // 2, FEWEST_ENTERING)
            entering = entering[np.argsort(-excess[entering])[:most]]
            signs[entering] = -np.sign(pull[entering])
        while True:
            active = np.flatnonzero(free | (signs != 0))
            system, slope = hessian[active][:, active], (pull + prices * signs)[active]
            before, move = point[active], np.asarray(np.linalg.solve(system, -slope), np.float64)
            crossing = ((before + move) * signs[active] < 0) & ~free[active]
            contrary = crossing & (before == 0)
            if not contrary.any():
                break
            signs[active[contrary]] = 0.0
        if settled and not signs[entering].any():
            break
        settled = not crossing.any()
        if not settled:
            move = _up_to_zero(before, move, np.flatnonzero(crossing), system, slope)
        point[active] += move
        pull = gradient + hessian @ (point - start)
    return point


def _up_to_zero(
    before: Vector, move: Vector, crossing: Indices, system: Matrix, slope: Vector
) -> Vector:
    """The better of stopping at the first 0, and stopping each unknown at its own."""
    shares = -before[crossing] / move[crossing]
    short, clipped = shares.min() * move, move.copy()
    first = crossing[shares == shares.min()]
    short[first], clipped[crossing] = -before[first], -before[crossing]
    return min(short, clipped, key=lambda each: float(each @ (slope + 0.5 * (system @ each))))
