"""Which rows stand for a large file, and for how many of its rows each one stands."""

import numpy as np

from logit_desktop.arrays import Indices, Vector
from logit_desktop.engine.blocks import Outcome

SAMPLE_SHARE = 25
SAMPLE_ROWS_PER_WEIGHT = 60
FEWEST_SAMPLE_ROWS = 1000
# Neighbouring rows share a cache line, so a sample takes them in runs.
RUN = 8
RARE_SHARE = 0.1


def sample_size(height: int, weights: int) -> int | None:
    """None if the file is small."""
    wanted = max(height // SAMPLE_SHARE, SAMPLE_ROWS_PER_WEIGHT * weights, FEWEST_SAMPLE_ROWS)
    return None if 2.5 * wanted > height else wanted


def spread_rows(classes: Outcome, shares: Vector, wanted: int) -> tuple[Indices, Vector | None]:
    """Rows from all over the file. Their factors are None if all are the same."""
    chosen = (_spread(wanted // RUN, len(classes) - RUN)[:, None] + np.arange(RUN)).ravel()
    is_rare = (shares > 0) & (shares < RARE_SHARE * 2 / len(shares))
    if not is_rare.any():
        return chosen, None
    # Most of the information is in the rare classes, so take more of them, at less weight.
    most = len(chosen) // len(shares)
    rare = [np.flatnonzero(classes == each) for each in np.flatnonzero(is_rare).tolist()]
    taken = [chosen[~is_rare[classes[chosen]]]]
    taken += [rows[_spread(min(len(rows), most), len(rows) - 1)] for rows in rare]
    sizes, heights = np.array([len(rows) for rows in taken]), [len(rows) for rows in rare]
    stands_for = np.array([len(classes) - sum(heights), *heights]) / np.maximum(sizes, 1)
    return np.concatenate(taken), np.repeat(stands_for, sizes)


def with_unusual_rows(
    chosen: Indices, factors: Vector | None, leverages: Vector
) -> tuple[Indices, Vector]:
    """Adds the rows of highest leverage, as rare levels have. They stand for themselves alone."""
    every = np.zeros(len(leverages))
    every[chosen] = len(leverages) / len(chosen) if factors is None else factors
    every[np.argpartition(leverages, -len(chosen) // 2)[-len(chosen) // 2 :]] = 1.0
    taken = np.flatnonzero(every)
    return taken, every[taken]


def _spread(count: int, last: int) -> Indices:
    return np.arange(count) * last // max(count - 1, 1)
