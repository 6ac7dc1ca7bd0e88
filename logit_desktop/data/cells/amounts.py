"""A column of numbers read cell by cell, so that no cell's value depends on its neighbours."""

from collections import Counter
from functools import cached_property

import numpy as np
import polars as pl

from logit_desktop.arrays import Indices, Mask, Vector
from logit_desktop.data.cells.measures import measures_in
from logit_desktop.data.cells.missing import is_one_of, without_missing
from logit_desktop.data.cells.numbers import EITHER_WAY, Numerals, finite
from logit_desktop.data.cells.spellings import NO_SPELLINGS, Spellings, matches
from logit_desktop.data.grid import RawColumn
from logit_desktop.data.numerals import OTHER_MARK
from logit_desktop.data.options import DecimalMark, ReadOptions


class Amounts:
    """In `values`, a sign that could go either way marks decimals: 45,300 is 45.3."""

    def __init__(self, raw: RawColumn, options: ReadOptions, unit: str = "") -> None:
        """Cells may have `unit` after their number."""
        self._raw, self.unit = raw, raw.unit
        self.values, self._has_commas = _plain(raw)
        others = np.isnan(self.values)
        # Whether every cell is empty or a number that needed no interpretation.
        self.is_plain = np.count_nonzero(others) == raw.cells.null_count()
        rest, self.read_as_missing = NO_SPELLINGS, Counter[str]()
        if not self.is_plain:
            rest = Spellings.of(raw.texts, others)
            rest = rest.without(is_one_of(rest.texts, options.missing_codes_of(raw.name)))
            rest, self.read_as_missing = without_missing(rest, options.real_values)
            if unit and (measures := measures_in(rest, unit)):
                rest = measures.spellings
        self._rest = Numerals(None, None, rest)
        point, comma = self._rest.readings.values()
        rest.spread(
            np.where(np.isnan(point) | (abs(comma) < abs(point)), comma, point), self.values
        )
        self.unreadable: Indices = rest.rows[~self._rest.numeric[rest.index]]

    @cached_property
    def signed(self) -> dict[str, Indices]:
        """The rows whose number has each per cent or currency sign."""
        numerals, rest = self._rest, self._rest.rest
        if not numerals.numeric.any():
            return {}
        return {
            sign: rest.rows[(numerals.numeric & (numerals.signs == sign).to_numpy())[rest.index]]
            for sign in numerals.signs.filter(numerals.numeric).unique()
            if sign
        }

    def either_way(self, sign: DecimalMark, among: Mask | None = None) -> Indices:
        """The rows in which this sign could mark decimals or thousands."""
        rows, texts = self._marked(sign, among)
        return rows[matches(texts, EITHER_WAY)] if len(rows) else rows

    def proven_marks(self) -> set[DecimalMark]:
        """The decimal marks that some cell can only be read with."""
        in_rest = np.zeros(len(self.values), bool)
        in_rest[self._rest.rest.rows] = True
        return self._rest.proven_marks | {
            mark
            for mark in OTHER_MARK
            if not matches(self._marked(mark, ~in_rest)[1], EITHER_WAY).all()
        }

    def _marked(self, sign: DecimalMark, among: Mask | None) -> tuple[Indices, pl.Series]:
        """The numbers that are written as text with this sign, and that text without any unit."""
        if self._raw.cells.dtype != pl.String or (sign == "," and not self._has_commas):
            return NO_SPELLINGS.rows, NO_SPELLINGS.texts
        wanted = ~np.isnan(self.values) if among is None else among & ~np.isnan(self.values)
        if self._raw.stored_numbers is not None:
            wanted &= self._raw.stored_numbers.is_null().to_numpy()
        rows = np.flatnonzero(wanted)
        if not len(rows):
            return NO_SPELLINGS.rows, NO_SPELLINGS.texts
        texts = self._bare if len(rows) == len(wanted) else self._bare.gather(rows)
        has_sign = texts.str.contains(sign, literal=True).fill_null(False)
        return rows[has_sign.to_numpy()], texts.filter(has_sign)

    @cached_property
    def _bare(self) -> pl.Series:
        rest, cells = self._rest.rest, self._raw.cells
        if not self._rest.numeric.any():
            return cells
        return cells.clone().scatter(rest.rows, self._rest.bare.gather(rest.index))


def _plain(raw: RawColumn) -> tuple[Vector, bool]:
    """The numbers that need no interpretation, and whether any cell could have a comma."""
    cells = raw.cells
    numbers = cells.cast(pl.Float64, strict=False)
    if has_others := numbers.null_count() > cells.null_count():
        rows = (numbers.is_null() & cells.is_not_null()).arg_true()
        swapped = cells.gather(rows).str.replace(",", ".", literal=True)
        numbers = numbers.scatter(rows, swapped.cast(pl.Float64, strict=False))
    if raw.stored_numbers is not None:
        numbers = raw.stored_numbers.fill_null(numbers)
    return finite(numbers), has_others
