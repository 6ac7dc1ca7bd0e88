"""Dividing rows between training and test, class by class."""

from enum import IntEnum

import numpy as np

from logit_desktop.arrays import Codes, Indices
from logit_desktop.messages import UserError, counted, quoted
from logit_desktop.model.spec import Spec, Split

FEWEST_PER_CLASS = 2
SPLIT_STREAM = 2


class Role(IntEnum):
    TRAINING = 0
    TEST = 1
    LEFT_OUT = 2


ROLE_WORDS = ("training", "test", "left out")


def split_rows(actual: Codes, classes: tuple[str, ...], spec: Spec) -> Codes:
    """Each row's Role. `actual` is its position in `classes`, or −1 if it takes no part."""
    if spec.seed < 0:
        raise UserError("The seed must be a whole number, 0 or more.")
    roles = np.where(actual < 0, Role.LEFT_OUT, Role.TRAINING).astype(np.int32)
    members = [np.flatnonzero(actual == position) for position in range(len(classes))]
    sizes = _test_sizes(np.array([len(rows) for rows in members]), classes, spec)
    if sizes.any():
        # One draw for each row, so that reordering the classes keeps the same rows in the test.
        # The stream is the split's own: data simulated from the same seed would steer it.
        draws = np.random.default_rng([spec.seed, SPLIT_STREAM]).random(len(actual))
        for rows, size in zip(members, sizes, strict=True):
            roles[rows[np.argpartition(draws[rows], size)[:size]]] = Role.TEST
    return roles


def _test_sizes(counts: Indices, classes: tuple[str, ...], spec: Spec) -> Indices:
    spare = counts - FEWEST_PER_CLASS
    if spec.split is Split.NONE:
        return np.zeros_like(counts)
    if spec.split is Split.PER_CLASS:
        rarest = int(counts.argmin())
        if not 0 <= spec.test_per_class <= spare[rarest]:
            raise UserError(
                f"{counted(spec.test_per_class, 'row')} of each class cannot be held out: "
                f"{quoted(classes[rarest])} has {counts[rarest]:,}, and training needs at least "
                f"{FEWEST_PER_CLASS} of them. Hold out between 0 and {spare[rarest]:,}.",
                code="too-few-rows",
            )
        return np.full_like(counts, spec.test_per_class)
    if not 0 <= spec.test_fraction < 1:
        raise UserError("The share of rows held out must be at least 0 and below 1, such as 0.2.")
    shares = spec.test_fraction * counts
    sizes = np.floor(shares).astype(np.intp)
    # The largest remainders round up, so that 20 % of 300 rows is exactly 60.
    by_remainder = np.lexsort((np.array(classes), counts, sizes - shares))
    sizes[by_remainder[: round(shares.sum()) - sizes.sum()]] += 1
    return np.asarray(np.minimum(sizes, spare))
