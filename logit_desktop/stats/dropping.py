"""How well a yes/no model could at best fit without some of its columns, with no refitting."""

from collections.abc import Sequence

import numpy as np

from logit_desktop.arrays import Mask, Matrix, Vector
from logit_desktop.stats.likelihood import bounded, log_odds
from logit_desktop.stats.passes import block_sum, each_block
from logit_desktop.stats.weighted import headcounts

# The most by which rounding may leave a score equation unmet, as a share of its column's size.
UNMET = 1e-9


def least_deviances(
    features: Matrix,
    is_event: Mask,
    risks: Vector,
    groups: Sequence[Sequence[int]],
    people: Vector | None = None,
) -> list[float]:
    """For each group of columns, a deviance that no model without them can get below.

    By duality, any risks p with X'(y − p) = 0 bound the deviance from below by twice their
    entropy. The full model's fitted `risks` are such, and stay so along the linearized Newton
    step that takes the group's weights to 0. Where rounding spoils that, the bound is 0.
    """
    counts, variances = headcounts(people, len(risks)), risks * (1 - risks)
    shape = len(risks), features.shape[1] + 1

    def design(rows: slice) -> Matrix:
        """A line for each column."""
        return np.vstack([np.ones(len(risks[rows])), features[rows].T])

    def products(rows: slice) -> Matrix:
        block, weighted = design(rows), counts[rows] * variances[rows]
        scaled = block * np.sqrt(weighted)
        others = weighted * log_odds(risks[rows]), counts[rows] * (is_event[rows] - risks[rows])
        return np.vstack(
            [scaled @ scaled.T, np.array(others) @ block.T, np.abs(block) @ counts[rows]]
        )

    sums = block_sum(products, *shape)
    spread = np.linalg.pinv(sums[:-3], hermitian=True)
    (weights, settling), sizes = sums[-3:-1] @ spread, sums[-1]
    steps, is_dropped = (
        np.zeros((len(groups), len(sizes))),
        np.zeros((len(groups), len(sizes)), bool),
    )
    for at, group in enumerate(groups):
        places = np.array(group) + 1
        pull = np.linalg.lstsq(spread[np.ix_(places, places)], weights[places])[0]
        steps[at], is_dropped[at, places] = spread[:, places] @ -pull, True

    def reaches(rows: slice) -> Vector:
        moves, own = steps @ design(rows), risks[rows]
        return np.asarray(np.maximum((moves * own).max(axis=1), (moves * (own - 1)).max(axis=1)))

    # Shortened, if need be, to keep every risk between 0 and 1.
    steps /= np.maximum(1.01 * np.max(each_block(reaches, *shape), axis=0), 1.0)[:, None]
    steps += settling

    def totals(rows: slice) -> Matrix:
        """For each group, the entropy and then the score equations."""
        block = design(rows)
        moved = bounded(risks[rows] + variances[rows] * (steps @ block))
        rest = 1 - moved
        entropies = (moved * np.log(moved) + rest * np.log(rest)) @ -counts[rows]
        return np.column_stack([entropies, (is_event[rows] - moved) @ (block * counts[rows]).T])

    found = block_sum(totals, *shape)
    is_met = (is_dropped | (np.abs(found[:, 1:]) <= UNMET * sizes)).all(axis=1)
    deviances: list[float] = np.where(is_met, 2 * found[:, 0], 0.0).tolist()
    return deviances
