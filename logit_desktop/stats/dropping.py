"""How well a yes/no model could at best fit without some of its columns, with no refitting."""

from collections.abc import Iterator, Sequence

import numpy as np

from logit_desktop.arrays import Mask, Matrix, Vector
from logit_desktop.stats.likelihood import bounded, log_odds
from logit_desktop.stats.weighted import headcounts

# The most by which rounding may leave a score equation unmet, as a share of its column's size.
UNMET = 1e-9


def least_deviances(
    features: Matrix,
    is_event: Mask,
    risks: Vector,
    groups: Sequence[Sequence[int]],
    people: Vector | None = None,
) -> Iterator[float]:
    """For each group of columns, a deviance that no model without them can get below.

    By duality, any risks p with X'(y − p) = 0 bound the deviance from below by twice their
    entropy. The full model's fitted `risks` are such, and stay so along the linearized Newton
    step that takes the group's weights to 0. Where rounding spoils that, the bound is 0.
    """
    counts = headcounts(people, len(risks))
    design = np.column_stack([np.ones(len(risks)), features])
    variances, sizes = risks * (1 - risks), counts @ np.abs(design)
    spread = np.linalg.pinv((design.T * (counts * variances)) @ design, hermitian=True)
    weights = spread @ (design.T @ (counts * variances * log_odds(risks)))
    settled = risks + variances * (design @ (spread @ (design.T @ (counts * (is_event - risks)))))
    for group in groups:
        places = np.array(group) + 1
        pull = np.linalg.lstsq(spread[np.ix_(places, places)], weights[places])[0]
        moves = design @ (spread[:, places] @ -pull)
        # Shortened, if need be, to keep every risk between 0 and 1.
        reach = max(1.01 * float(np.maximum(moves * risks, moves * (risks - 1)).max()), 1.0)
        moved = bounded(settled + variances * moves / reach)
        unmet = np.abs(design.T @ (counts * (is_event - moved)))
        unmet[places] = 0
        entropy = -counts @ (moved * np.log(moved) + (1 - moved) * np.log1p(-moved))
        yield 2 * float(entropy) if (unmet <= UNMET * sizes).all() else 0.0
