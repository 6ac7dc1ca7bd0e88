"""A first look at one column: which cells are missing, and what kind the others are."""

import re
from collections import Counter
from dataclasses import replace
from functools import cached_property

import numpy as np
import polars as pl

from logit_desktop.data.cells.dates import Dates
from logit_desktop.data.cells.measures import Measures, sure_measures
from logit_desktop.data.cells.missing import DASHES, is_one_of, without_missing
from logit_desktop.data.cells.numbers import CENSORED, EXACT_DIGITS, Numerals, plain_way
from logit_desktop.data.cells.sifting import Sifted, TextNeeded
from logit_desktop.data.cells.spellings import SAMPLE_CELLS, Spellings, matches
from logit_desktop.data.columns import FEW_LEVELS, Kind
from logit_desktop.data.grid import RawColumn
from logit_desktop.data.limits import MOST_LEVELS
from logit_desktop.data.names import is_identifier_name, name_words, tidy_name
from logit_desktop.data.options import DecimalMark, ReadOptions
from logit_desktop.data.units import stated_unit
from logit_desktop.digits import exact

FEWEST_IDENTIFIERS = 6
CODE_WORDS = {"code", "icd", "diagnosis", "dx"}


class Survey:
    """The slow work is done on construction, so that columns can be surveyed side by side."""

    def __init__(
        self,
        raw: RawColumn,
        options: ReadOptions,
        evident_mark: DecimalMark | None = None,
        sifted: Sifted | None = None,
    ) -> None:
        """With `sifted`, `raw` may have only the column's first rows."""
        self.raw = raw = with_labels(raw, options)
        self.options = options
        self.asked_kind = options.kind_of(raw.name)
        self.missing_codes = options.missing_codes_of(raw.name)
        sifted = sifted or Sifted.of(raw, plain_way(raw, evident_mark))
        self._plain, self.row_count = sifted.plain, sifted.row_count
        # The usual spellings of "missing" that were found, with their counts.
        rest, self.read_as_missing = self._without_missing(sifted.rest)
        self.measures: Measures | None = None
        if self.asked_kind in (None, "number") and not self.is_named_as_identifier:
            self.measures = sure_measures(rest, self._plain, stated_unit(raw.name, raw.unit))
        rest = self.measures.spellings if self.measures else rest
        self.numerals = Numerals(self._plain, sifted.plain_mark, rest)
        self.kind = self._kind()

    @cached_property
    def dates(self) -> Dates:
        return Dates(self.numerals.rest)

    @cached_property
    def spellings(self) -> Spellings:
        """Every cell that is not missing, as text."""
        if self._plain is None:
            return self.numerals.rest
        if len(self.raw.cells) < self.row_count:
            raise TextNeeded
        return self._without_missing(Spellings.of(self.raw.texts))[0]

    def _kind(self) -> Kind:
        if self.asked_kind:
            return self.asked_kind
        if self.raw.value_labels and self.raw.cells.dtype == pl.String:
            return "category"
        if self.is_numeric and not self.is_digit_code:
            return "number"
        rest = self.numerals.rest
        if rest.has_digits and 2 * rest.count(self.dates.dated) > self._filled:
            return "date"
        texts = self.spellings.texts
        sampled = texts[: 2 * MOST_LEVELS].n_unique()
        distinct = sampled if sampled > MOST_LEVELS else texts.n_unique()
        if distinct == self._filled:
            is_text = not 0 < distinct < FEWEST_IDENTIFIERS or self.is_named_as_identifier
        else:
            is_text = distinct > min(max(FEW_LEVELS, self._filled / 2), MOST_LEVELS)
        return "text" if is_text else "category"

    @cached_property
    def is_numeric(self) -> bool:
        """Mostly numbers, or measurements with a stock word such as "not done" in between."""
        numerals, rest = self.numerals, self.numerals.rest
        if numerals.count in (0, self._filled) or self.raw.cells.dtype != pl.String:
            return numerals.count > 0
        if self.is_named_as_identifier:
            return False
        censored = matches(rest.texts, CENSORED)
        if 2 * (numerals.count + rest.count(censored)) > self._filled:
            return True
        words = rest.texts.filter(~numerals.numeric).n_unique()
        plain = np.empty(0) if numerals.plain is None else numerals.plain[: 20 * SAMPLE_CELLS]
        numbers = len(np.unique(plain[~np.isnan(plain)])) + int(numerals.numeric.sum())
        return numbers > 2 * words + 2

    @cached_property
    def is_digit_code(self) -> bool:
        """Digits that would not survive as a number: 00123, or more than a number can hold."""
        rest = self.numerals.rest
        if CODE_WORDS & set(name_words(self.raw.name)) and self.has_twins:
            return True
        if not len(rest.texts) or self.numerals.plain_mark:
            return False
        padded = rest.count(matches(rest.texts, "^0[0-9]+$"))
        too_long = matches(rest.texts, f"^[0-9]{{{EXACT_DIGITS + 1},}}$").any()
        if not (padded or too_long) or self.numerals.proven_mark:
            return False
        if too_long or self.is_named_as_identifier:
            return True
        lengths = self.spellings.texts.str.len_bytes()
        # 01 to 12 are months or hours, and one 061 among other ages is a slip.
        return bool((lengths > 2).all()) and (lengths.n_unique() == 1 or 2 * padded > self._filled)

    @cached_property
    def has_twins(self) -> bool:
        """Whether two cells differ only in a last zero, as the diagnoses 250.1 and 250.10 do."""
        if not self.numerals.proven_mark:
            return False
        texts = self.spellings.texts
        texts = texts.filter(matches(texts, r"[.,]\d*[1-9]0*$")).str.replace(",", ".", literal=True)
        return texts.str.strip_chars_end("0").n_unique() < texts.n_unique()

    @property
    def is_named_as_identifier(self) -> bool:
        return is_identifier_name(self.raw.name)

    @property
    def _filled(self) -> int:
        return self.numerals.plain_count + len(self.numerals.rest.rows)

    def _without_missing(self, spellings: Spellings) -> tuple[Spellings, Counter[str]]:
        if not len(spellings.texts):
            return spellings, Counter()
        spellings = spellings.without(is_one_of(spellings.texts, self.missing_codes))
        real_values = self.options.real_values
        return without_missing(spellings, real_values, self._dash_is_real(spellings.texts))

    def _dash_is_real(self, texts: pl.Series) -> bool:
        """A dash is a test result beside +, and the "no" of a column with one other mark."""
        if self._plain is not None or self.asked_kind in ("number", "date"):
            return False
        if len(texts) > FEW_LEVELS:
            return False
        others = set(texts) - DASHES
        if len(others) == 1 and not re.search("[0-9]", *others):
            return True
        return any("+" in text for text in others) or (not others and bool(self.asked_kind))


def with_labels(raw: RawColumn, options: ReadOptions) -> RawColumn:
    """Codes become their labels, unless only a few have one, as the ends of a scale do."""
    if not raw.value_labels:
        return raw
    is_numeric = raw.cells.dtype != pl.String
    labels = {
        float(code) if is_numeric else code: tidy_name(label)
        for code, label in raw.value_labels.items()
        if isinstance(code, str) != is_numeric and label.strip()
    }
    present = set(raw.cells.drop_nulls().unique().to_list())
    asked = options.kind_of(raw.name)
    few_labelled = 2 * sum(map(present.__contains__, labels)) <= len(present)
    if not labels or asked == "number" or (is_numeric and few_labelled and asked != "category"):
        return replace(raw, value_labels={})
    if is_numeric:
        labels = {
            code: labels.get(code) or exact(float(code)) for code in sorted({*present, *labels})
        }
    codes = RawColumn(raw.name, pl.Series(list(labels), dtype=raw.cells.dtype)).texts
    missing_codes = options.missing_codes_of(raw.name)
    label_of = {
        code: None if code in missing_codes else label
        for code, label in zip(codes, labels.values(), strict=True)
    }
    return replace(raw, cells=raw.texts.replace(label_of), value_labels=labels)
