"""Dividing rows so that a group, such as one patient or one hospital, is never on both sides."""

from collections.abc import Iterator

import numpy as np

from logit_desktop.arrays import Codes, Indices, Mask, Vector
from logit_desktop.messages import UserError
from logit_desktop.model.rows import Rows
from logit_desktop.stats.resampling import resample_counts


class Groups:
    """The groups that some rows belong to. `codes` has the group of every row of the table."""

    def __init__(self, rows: Rows, codes: Codes) -> None:
        self._people = rows.headcounts
        self._group_of = np.unique(codes[rows.indices], return_inverse=True)[1]
        self._sizes = np.bincount(self._group_of, self._people)
        if len(self) < 2:
            raise UserError(
                "All of these rows belong to one group, so none can be set against another. "
                "Choose a column with more groups.",
                code="too-few-groups",
            )

    def __len__(self) -> int:
        return len(self._sizes)

    def hold_out(self, actual: Codes, share: float, random: np.random.Generator) -> Mask:
        """Whole groups, with as near this share of the people as they allow."""
        shuffled = random.permutation(len(self))
        strata = self._strata(actual)[shuffled]
        turns = np.empty(len(self))
        for stratum in np.unique(strata):
            members = np.flatnonzero(strata == stratum)
            turns[members] = (np.arange(len(members)) + random.random()) / len(members)
        order = shuffled[np.argsort(turns)]
        return np.isin(self._group_of, order[: nearest_cut(self._sizes[order], share)])

    def deal(self, actual: Indices, folds: int, random: np.random.Generator) -> list[Vector]:
        """Groups that are alike in class and size go to different folds. No fold is empty."""
        folds = min(folds, len(self))
        shuffled = random.permutation(len(self))
        order = shuffled[np.lexsort((-self._sizes[shuffled], self._strata(actual)[shuffled]))]
        rounds = np.tile(np.arange(folds), (-(-len(self) // folds), 1))
        fold_of = np.empty(len(self), np.intp)
        fold_of[order] = random.permuted(rounds, axis=1).ravel()[: len(self)]
        return [self._people * (fold_of[self._group_of] == fold) for fold in range(folds)]

    def resample(self, resamples: int, seed: int) -> Iterator[Vector]:
        """The bootstrap of whole groups, as how many people of each row were drawn."""
        for counts in resample_counts(len(self), resamples, seed):
            yield self._people * counts[self._group_of]

    def _strata(self, actual: Codes | Indices) -> Indices:
        """Each group's rarest class, which is the one that the two sides must share fairly."""
        rarity = np.argsort(np.argsort(np.bincount(actual, self._people)))
        strata = np.full(len(self), len(rarity))
        np.minimum.at(strata, self._group_of, rarity[actual])
        return strata


def nearest_cut(sizes: Vector | Indices, share: float) -> int:
    """How many of these, from the first, come nearest to a share of all: never none, nor all."""
    return int(np.abs(np.cumsum(sizes)[:-1] - share * sizes.sum()).argmin()) + 1
