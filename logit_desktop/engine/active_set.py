"""The exact minimum of a quadratic with a price on each unknown's absolute value."""

import numpy as np

from logit_desktop.arrays import Indices, Matrix, Vector

# A pull must beat its price by more than rounding, or twin columns would take turns for ever.
ROUNDING = 1e-14
FEWEST_ENTERING = 10
GUESSES = 3
# Beyond this, it pays to solve each system alone, without its unknowns that are 0.
MANY_UNKNOWNS = 64


def sparse_minima(
    starts: Matrix, guesses: Matrix, gradients: Matrix, hessians: Matrix, prices: Matrix
) -> Matrix:
    """`_sparse_minimum` for each line. The guesses' signs mostly hold, and are tried together."""
    minima, signs, left = np.empty_like(starts), np.sign(guesses), np.arange(len(starts))
    problems = starts, gradients, hessians, prices
    for _ in range(GUESSES if starts.shape[1] <= MANY_UNKNOWNS else 0):
        minima[left], following = _with_signs(signs, *problems)
        wrong = np.flatnonzero((following != signs).any(axis=1))
        if len(wrong) == 0:
            return minima
        left, signs = left[wrong], following[wrong]
        problems = starts[left], gradients[left], hessians[left], prices[left]
    minima[left] = list(map(_sparse_minimum, *problems))
    return minima


def _with_signs(
    signs: Matrix, starts: Matrix, gradients: Matrix, hessians: Matrix, prices: Matrix
) -> tuple[Matrix, Matrix]:
    """The minima if these signs are right, and the signs to try next: the same where they are."""
    is_priced = prices > 0
    active = (signs != 0) | ~is_priced
    moves = np.where(active, 0.0, -starts)
    slopes = (gradients + prices * signs + _times(hessians, moves)) * active
    systems = np.where(active[:, None] & active[..., None], hessians, np.eye(starts.shape[1]))
    moves -= np.linalg.solve(systems, slopes[..., None])[..., 0]
    minima, pulls = starts + moves, gradients + _times(hessians, moves)
    following = np.where(is_priced & ~(minima * signs > 0), 0.0, signs)
    entering = ~active & (np.abs(pulls) - prices > ROUNDING)
    return minima, np.where(entering, -np.sign(pulls), following)


def _times(matrices: Matrix, vectors: Matrix) -> Matrix:
    products: Matrix = (matrices @ vectors[..., None])[..., 0]
    return products


def _sparse_minimum(start: Vector, gradient: Vector, hessian: Matrix, prices: Vector) -> Vector:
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
