"""Numbers as files hold them: either decimal mark, grouped thousands, percent and currency."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np
import polars as pl

from logit_desktop.arrays import Mask, Vector
from logit_desktop.data.cells.spellings import Spellings, matches
from logit_desktop.data.grid import RawColumn
from logit_desktop.data.numerals import MINUS_SIGNS, OTHER_MARK, number_pattern, separators_pattern
from logit_desktop.data.options import DecimalMark, ReadOptions

SAMPLE_CELLS = 1_000
EXACT_DIGITS = 15
EITHER_WAY = r"^[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}$"
DECIMAL = {mark: f"^-?[0-9]+[{mark}][0-9]+$" for mark in OTHER_MARK}
UNIT_SIGN = r"(?:US\$|R\$|[%‰\p{Sc}]|EUR|USD|GBP|CHF|kr\.?|zł|Kč)"
CENSORED = r"^[<>≤≥~≈]=? ?[-+]?[0-9.,]*[0-9]$"
# A column settles its own mark unless nearly all of its marked cells could be read either way.
EITHER_WAY_PER_PROOF = 19
# With more whole numbers than this, a comma may be a slip, and proves nothing for the others.
WHOLE_NUMBERS_PER_COMMA = 3
# In a column of 1.2 and 0.9, a lone 1,234 is more likely a slip than a thousand.
IMPLAUSIBLE_RATIO = 20


class PlainWay(NamedTuple):
    # It gives NaN for every other cell.
    read: Callable[[RawColumn], Vector]
    # The decimal mark that these numbers prove.
    mark: DecimalMark | None


def evident_mark(columns: Sequence[RawColumn], found: ReadOptions) -> DecimalMark | None:
    """The decimal mark, if the top of the file leaves no doubt about it."""
    if found.decimal_mark or found.delimiter is None:
        return found.decimal_mark
    tops = pl.concat([raw.cells.slice(0, SAMPLE_CELLS) for raw in columns], rechunk=True)
    proofs = tops.filter(~matches(tops, EITHER_WAY))
    if matches(tops, r"^[^\p{L}]*[0-9],[0-9][^\p{L}]*$").any():
        has_points = matches(tops, r"^[^\p{L}]*[0-9]\.[0-9]+[^\p{L}.]*$").any()
        return "," if matches(proofs, DECIMAL[","]).any() and not has_points else None
    return "." if found.delimiter == "," or matches(proofs, DECIMAL["."]).any() else None


def plain_way(raw: RawColumn, evident: DecimalMark | None) -> PlainWay | None:
    """How to read the numbers that need no interpretation, if the column's top has any.

    This is the fast way through a clean file.
    """
    if raw.cells.dtype != pl.String or raw.stored_numbers is not None:
        stored = raw.cells if raw.stored_numbers is None else raw.stored_numbers
        return PlainWay(_stored_numbers, None) if stored.count() else None
    top = raw.cells.slice(0, SAMPLE_CELLS)
    texts, numbers = top.to_list(), top.cast(pl.Float64, strict=False).to_numpy()
    sample: list[str] = list(compress(texts, np.isfinite(numbers).tolist()))
    if pointed := [text for text in sample if "." in text]:
        is_proven = evident == "." or not _prove_nothing(pointed)
        return PlainWay(_numbers_with_points, ".") if is_proven else None
    with_comma = list(filter(re.compile(DECIMAL[","]).match, filter(None, texts)))
    if len(with_comma) * WHOLE_NUMBERS_PER_COMMA > len(sample):
        is_proven = evident == "," or not _prove_nothing(with_comma)
        return PlainWay(_numbers_with_commas, ",") if is_proven else None
    return PlainWay(_whole_numbers, None) if sample else None


def _stored_numbers(raw: RawColumn) -> Vector:
    return finite(raw.cells if raw.stored_numbers is None else raw.stored_numbers)


def _numbers_with_points(raw: RawColumn) -> Vector:
    return finite(raw.cells.cast(pl.Float64, strict=False))


def _numbers_with_commas(raw: RawColumn) -> Vector:
    texts = pl.first().str
    swapped = texts.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    numbers = pl.when(~texts.contains(".", literal=True)).then(swapped)
    return finite(raw.cells.to_frame().select_seq(numbers).to_series())


def _whole_numbers(raw: RawColumn) -> Vector:
    """Leading zeros and very long digit strings may be identifiers."""
    values = finite(raw.cells.cast(pl.Int64, strict=False).cast(pl.Float64))
    # As texts, 007 and its like sort between 0 and 1.
    if (is_padded := (raw.cells > "0") & (raw.cells < "1")).any():
        values[is_padded.fill_null(False).to_numpy()] = np.nan
    values[np.abs(values) >= 10.0**EXACT_DIGITS] = np.nan
    return values


def is_unit_sign(text: str) -> bool:
    return bool(matches(pl.Series([text]), f"^{UNIT_SIGN}$")[0])


def _prove_nothing(marked: Sequence[str]) -> bool:
    either_way = sum(map(bool, map(re.compile(EITHER_WAY).match, marked)))
    return either_way > EITHER_WAY_PER_PROOF * (len(marked) - either_way)


def parse_numbers(texts: pl.Series, mark: DecimalMark) -> Vector:
    """Each text's value with this decimal mark, whatever its unit sign, or NaN."""
    if mark == "." and (numbers := texts.cast(pl.Float64, strict=False)).count() == texts.count():
        return finite(numbers)
    return _parse(_bare(texts), mark)


@dataclass(frozen=True, eq=False)
class Numerals:
    """A column seen as numbers: the `plain` ones, and the `rest` that need interpreting."""

    plain: Vector | None
    plain_mark: DecimalMark | None
    rest: Spellings

    @cached_property
    def plain_count(self) -> int:
        return 0 if self.plain is None else int(np.count_nonzero(self.plain == self.plain))

    @cached_property
    def bare(self) -> pl.Series:
        return _bare(self.rest.texts)

    @cached_property
    def signs(self) -> pl.Series:
        """Each text's per cent or currency sign, or nothing."""
        return self.rest.texts.str.extract(f"({UNIT_SIGN})").fill_null("")

    @cached_property
    def readings(self) -> dict[DecimalMark, Vector]:
        # Most text is told from a number by its letters, at a fraction of the cost of parsing.
        if not (self.rest.has_digits and matches(self.rest.texts, _COULD_BE_NUMBER).any()):
            return dict.fromkeys(OTHER_MARK, np.full(len(self.rest.texts), np.nan))
        return {mark: _parse(self.bare, mark) for mark in OTHER_MARK}

    @cached_property
    def numeric(self) -> Mask:
        return ~(np.isnan(self.readings["."]) & np.isnan(self.readings[","]))

    @cached_property
    def count(self) -> int:
        return self.plain_count + self.rest.count(self.numeric)

    @cached_property
    def either_way(self) -> Mask:
        return np.abs(self.readings["."] - self.readings[","]) > 0

    @cached_property
    def _proofs(self) -> Counter[DecimalMark]:
        """How many cells are numbers with one mark only."""
        proofs = Counter[DecimalMark]()
        for mark, other in OTHER_MARK.items():
            proofs[mark] = self.rest.count(self.numeric & np.isnan(self.readings[other]))
        if self.plain_mark:
            proofs[self.plain_mark] += self.plain_count
        return +proofs

    @property
    def proven_marks(self) -> set[DecimalMark]:
        return set(self._proofs)

    @property
    def proven_mark(self) -> DecimalMark | None:
        return self._proofs.most_common(1)[0][0] if self._proofs else None

    @property
    def is_ambiguous(self) -> bool:
        return self.rest.count(self.either_way) > EITHER_WAY_PER_PROOF * self._proofs.total()

    def values(self, mark: DecimalMark, row_count: int) -> tuple[Vector, Mask, str]:
        """The whole column, which of the `rest` are unreadable, and the unit that cells carry."""
        column = np.full(row_count, np.nan) if self.plain is None else self.plain
        if not self.numeric.any():
            return column, ~self.numeric, ""
        unit, at_odds = self._unit()
        values = np.where(at_odds, np.nan, self.readings[mark])
        column = self.rest.spread(np.where(self.either_way, np.nan, values), column.copy())
        others = np.abs(column[~np.isnan(column)])
        grouped = self.either_way & (np.abs(values) > np.abs(self.readings[OTHER_MARK[mark]]))
        if len(others) > self.rest.count(grouped) > 0:
            values[grouped & (np.abs(values) / IMPLAUSIBLE_RATIO > others.max())] = np.nan
        return self.rest.spread(values, column), np.isnan(values), unit

    def _unit(self) -> tuple[str, Mask]:
        """12% is not 12 or 0.12, and $5 is not €5, but $5 among plain amounts is 5."""
        signs = self.signs
        counts = {
            sign: self.rest.count(self.numeric & (signs == sign).to_numpy())
            for sign in signs.filter(self.numeric).unique().sort()
            if sign
        }
        if not counts:
            return "", np.zeros(len(signs), bool)
        unit = max(counts, key=counts.__getitem__)
        if unit not in "%‰":
            return unit, ~signs.is_in([unit, ""]).to_numpy()
        if counts[unit] < self.count:
            # A mixed column keeps its bare numbers, and the user settles the rest.
            return "", (signs != "").to_numpy()
        return unit, np.zeros(len(signs), bool)


_COULD_BE_NUMBER = rf"^(?:[^\p{{L}}]|{UNIT_SIGN})*\d(?:[^\p{{L}}]|[eE]|{UNIT_SIGN})*$"


def finite(numbers: pl.Series) -> Vector:
    values: Vector = numbers.to_numpy(writable=True)
    values[np.isinf(values)] = np.nan
    return values


def _bare(texts: pl.Series) -> pl.Series:
    """Without unit signs, and with ordinary digits and minus signs."""
    if not matches(texts, "[^-+0-9.,]").any():
        return texts
    # NFKC narrows full-width digits, but would also turn 10² into 102.
    texts = texts.set(texts.str.contains(r"\p{No}").fill_null(False), None).str.normalize("NFKC")
    signed = texts.str.strip_chars().str.replace_all(f"[{MINUS_SIGNS}]", "-")
    return signed.str.replace(f"^([-+]?) ?{UNIT_SIGN} ?| ?{UNIT_SIGN}$", "$1")


def _parse(bare: pl.Series, mark: DecimalMark) -> Vector:
    digits = bare.str.replace_all(separators_pattern(mark), "").str.replace(",", ".", literal=True)
    values = finite(digits.cast(pl.Float64, strict=False))
    values[~matches(bare, number_pattern(mark))] = np.nan
    return values
