"""A column's cells grouped by their text, so that each spelling is examined only once."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar
from weakref import WeakValueDictionary

import numpy as np
import polars as pl
from numpy.typing import NDArray

from logit_desktop.arrays import Indices, Mask
from logit_desktop.data.names import FORMULA_GUARD, INVISIBLE, TEXT_FORMULA

SAMPLE_CELLS = 5_000
CELLS_PER_STEP = 50_000
FEW_TEXTS = 200
FEW_TO_COMPARE = 8
_SHARED_ROWS = WeakValueDictionary[int, Indices]()

Scalar = TypeVar("Scalar", bound=np.generic)


@dataclass(frozen=True, eq=False)
class Spellings:
    """Row `rows[i]` of the column holds `texts[index[i]]`. A text may be listed more than once."""

    texts: pl.Series
    rows: Indices
    index: NDArray[np.integer]

    @classmethod
    def of(cls, cells: pl.Series, wanted: Mask | None = None) -> "Spellings":
        """The tidied text of the cells that are not blank, among the `wanted` ones."""
        if cells.has_nulls():
            present = cells.is_not_null().to_numpy()
            wanted = present if wanted is None else present & wanted
        rows = _first_rows(len(cells)) if wanted is None else np.flatnonzero(wanted)
        if not len(rows):
            return NO_SPELLINGS
        texts, index = _grouped(cells.gather(rows) if len(rows) < len(cells) else cells)
        spellings = cls(_tidy(texts), rows, index)
        return spellings.without((spellings.texts == "").to_numpy())

    @classmethod
    def joined(cls, parts: Sequence[tuple[int, "Spellings"]]) -> "Spellings":
        """Each part comes with the row at which it starts."""
        parts = [(start, part) for start, part in parts if len(part.rows)]
        if not parts:
            return NO_SPELLINGS
        texts = pl.concat([part.texts for _, part in parts], rechunk=True)
        count = sum(len(part.rows) for _, part in parts)
        places: NDArray[np.integer] = np.arange(len(texts))
        if 2 * len(texts) < count:
            texts, places = _grouped(texts)
        indexes = []
        for _, part in parts:
            indexes.append(places.take(part.index))
            places = places[len(part.texts) :]
        last_start, last = parts[-1]
        if last_start + last.rows[-1] + 1 == count:
            rows = _first_rows(count)
        else:
            rows = np.concatenate([start + part.rows for start, part in parts])
        index = np.concatenate(indexes)
        return cls(texts, rows, index)

    @cached_property
    def counts(self) -> Indices:
        return np.bincount(self.index, minlength=len(self.texts))

    @cached_property
    def has_digits(self) -> bool:
        return has_match(self.texts, r"\d")

    def count(self, chosen: Mask) -> int:
        """The number of cells that hold one of the chosen texts."""
        return int(self.counts[chosen].sum())

    def without(self, dropped: Mask) -> "Spellings":
        if not dropped.any():
            return self
        kept = ~dropped[self.index]
        positions = np.cumsum(~dropped) - 1
        return Spellings(self.texts.filter(~dropped), self.rows[kept], positions[self.index[kept]])

    def spread(self, values: NDArray[Scalar], column: NDArray[Scalar]) -> NDArray[Scalar]:
        """Put each text's value into `column`, at the rows that hold that text."""
        # Copying strings holds up all other threads, the window's included, so it goes in steps.
        for start in range(0, len(self.rows), CELLS_PER_STEP):
            step = slice(start, start + CELLS_PER_STEP)
            rows = step if len(self.rows) == len(column) else self.rows[step]
            column[rows] = values.take(self.index[step])
        return column

    def cells(self, chosen: Mask) -> dict[int, str]:
        """The rows that hold one of the chosen texts, with that text."""
        picked = chosen[self.index]
        texts = self.texts.gather(self.index[picked]).to_list()
        return dict(zip(self.rows[picked].tolist(), texts, strict=True))


NO_SPELLINGS = Spellings(pl.Series(dtype=pl.String), np.arange(0), np.arange(0))


def _first_rows(count: int) -> Indices:
    """Columns without gaps share one array, for as long as any of them needs it."""
    rows = _SHARED_ROWS.get(count)
    if rows is None:
        rows = _SHARED_ROWS[count] = np.arange(count)
        rows.flags.writeable = False
    return rows


def _grouped(cells: pl.Series) -> tuple[pl.Series, NDArray[np.integer]]:
    """The different texts, and each cell's place among them."""
    texts = cells[:SAMPLE_CELLS].unique().sort()
    # Grouping costs more than it saves where nearly every cell is different.
    if len(cells) > SAMPLE_CELLS and len(texts) > 0.9 * SAMPLE_CELLS:
        return cells, np.arange(len(cells))
    if len(texts) <= FEW_TO_COMPARE:
        # With few texts, comparing every cell with each is quicker than looking it up.
        counted = np.zeros(len(cells), np.uint8)
        for place, text in enumerate(texts.to_list(), start=1):
            counted += (cells == text).to_numpy() * np.uint8(place)
        if counted.all():
            return texts, counted - np.uint8(1)
    places = cells.cast(pl.Enum(texts), strict=False)
    if places.has_nulls():  # the top of the column did not have every text
        texts = texts.append(cells.filter(places.is_null()).unique()).sort()
        places = cells.cast(pl.Enum(texts))
    return texts, places.to_physical().to_numpy()


def matches(texts: pl.Series, pattern: str) -> Mask:
    found = texts.str.contains(pattern)
    return (found.fill_null(False) if found.has_nulls() else found).to_numpy()


def has_match(texts: pl.Series, pattern: str) -> bool:
    """The pattern is valid both for Python and for polars, which is slow to start on few texts."""
    if len(texts) <= FEW_TEXTS:
        return any(map(re.compile(pattern).search, filter(None, texts.to_list())))
    return bool(texts.str.contains(pattern).any())


def starts_between(texts: pl.Series, first: str, last: str) -> bool:
    """Whether every text starts with a sign in this range. It is far quicker than a pattern."""
    lowest, highest = texts.min(), texts.max()
    return lowest is None or (first <= str(lowest) and str(highest)[:1] <= last)


def _tidy(texts: pl.Series) -> pl.Series:
    """`names.tidy_name` for a whole column."""
    if not has_match(texts, r"[^ -~]|^[ '=]| $|  "):
        return texts
    texts = texts.str.replace(TEXT_FORMULA, "$1")
    visible = texts.str.replace_all(INVISIBLE, "").str.replace_all(r"\s+", " ").str.strip_chars()
    return visible.str.replace(FORMULA_GUARD, "$1").str.normalize("NFC")
