"""Dividing people between training and test, and into folds, class by class."""

import numpy as np

from logit_desktop.arrays import Codes, Indices, Mask, Vector
from logit_desktop.messages import UserError, counted, quoted
from logit_desktop.model.groups import Groups, nearest_cut
from logit_desktop.model.rows import Rows
from logit_desktop.model.spec import Spec, Split

FEWEST_PER_CLASS = 2
# Streams of their own: data simulated from the same seed would otherwise steer them.
SPLIT_STREAM, FOLD_STREAM = 2, 3


def split_rows(
    rows: Rows, actual: Codes, classes: tuple[str, ...], spec: Spec, keys: Codes | None = None
) -> tuple[Rows, Rows]:
    """Training and test. `actual` has each row's position in `classes`.

    `keys` has the group, or the rank of the date, of every row of the table.
    """
    if spec.seed < 0:
        raise UserError("The seed must be a whole number, 0 or more.")
    counts = np.bincount(actual, rows.people, len(classes)).astype(np.intp)
    sizes = _test_sizes(counts, classes, spec)
    if not sizes.any():
        return rows, rows.part(np.empty(0, np.intp))
    random = np.random.default_rng([spec.seed, SPLIT_STREAM])
    if keys is not None and spec.split in (Split.BY_DATE, Split.BY_GROUP):
        if spec.split is Split.BY_DATE:
            is_test = _latest(rows, keys, spec)
        else:
            is_test = Groups(rows, keys).hold_out(actual, spec.test_fraction, random)
        _require_classes(np.bincount(actual, rows.headcounts * ~is_test, len(classes)), classes)
        return rows.part(~is_test), rows.part(is_test)
    held_out = np.zeros(len(rows), bool if rows.people is None else np.float64)
    draws = random.random(len(rows))
    # In the order of their names, so that reordering the classes keeps the same test rows.
    for position in np.argsort(classes):
        members, size = np.flatnonzero(actual == position), sizes[position]
        if rows.people is None:
            held_out[members[np.argpartition(draws[members], size)[:size]]] = True
        else:
            people = rows.people[members].astype(np.int64)
            held_out[members] = random.multivariate_hypergeometric(people, size)
    if rows.people is None:
        return rows.part(~held_out), rows.part(held_out)
    return Rows.counted(rows.indices, rows.people - held_out), Rows.counted(rows.indices, held_out)


def deal_folds(
    rows: Rows, actual: Indices, folds: int, seed: int, repeat: int = 0, groups: Codes | None = None
) -> list[Vector]:
    """For each fold, how many of each row's people it has. Every class is spread evenly."""
    random = np.random.default_rng([seed, FOLD_STREAM, repeat])
    if groups is not None:
        return Groups(rows, groups).deal(actual, folds, random)
    shuffled = random.permutation(len(rows))
    order = shuffled[np.argsort(actual[shuffled], kind="stable")]
    if rows.people is None:
        fold_of = np.empty(len(rows), np.intp)
        fold_of[order] = np.arange(len(rows)) % folds
        return [(fold_of == fold).astype(np.float64) for fold in range(folds)]
    # People are drawn at random, as from the expanded table: equal shares of every row would make
    # each fold a copy of the rest, and every model look as good on it as on its training rows.
    left = rows.people.astype(np.int64)
    dealt = [np.zeros(len(rows)) for _ in range(folds)]
    first = 0
    for position in np.unique(actual):
        members = np.flatnonzero(actual == position)
        total = int(left[members].sum())
        for fold, shares in enumerate(dealt):
            size = total // folds + ((fold - first) % folds < total % folds)
            shares[members] = drawn = random.multivariate_hypergeometric(left[members], size)
            left[members] -= drawn
        first += total
    return dealt


def _latest(rows: Rows, ranks: Codes, spec: Spec) -> Mask:
    """Rows of one date stay together, so that every test row is later than every training row."""
    dates, date_of = np.unique(-ranks[rows.indices], return_inverse=True)
    if len(dates) < 2:
        raise UserError(f"{quoted(spec.dates)} is the same in every row, so no row is later.")
    held_out = nearest_cut(np.bincount(date_of, rows.headcounts), spec.test_fraction)
    return np.asarray(date_of < held_out)


def _require_classes(left: Indices, classes: tuple[str, ...]) -> None:
    if left.min() < FEWEST_PER_CLASS:
        raise UserError(
            f"This split leaves {counted(int(left.min()), 'row')} of "
            f"{quoted(classes[left.argmin()])} for training, which needs at least "
            f"{FEWEST_PER_CLASS}. Hold out a smaller share, or cross-validate.",
            code="too-few-rows",
        )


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
