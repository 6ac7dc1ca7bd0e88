"""A column's plain numbers apart from its other cells, which takes far less room than its text."""

from dataclasses import dataclass

import numpy as np

from logit_desktop.arrays import Vector
from logit_desktop.data.cells.numbers import PlainWay
from logit_desktop.data.cells.spellings import NO_SPELLINGS, Spellings
from logit_desktop.data.grid import RawColumn
from logit_desktop.data.options import DecimalMark


class TextNeeded(Exception):
    """A column that started as numbers turns out not to be, and its text was not kept."""


@dataclass(frozen=True, eq=False)
class Sifted:
    plain: Vector | None
    plain_mark: DecimalMark | None
    rest: Spellings
    row_count: int

    @classmethod
    def of(cls, raw: RawColumn, way: PlainWay | None) -> "Sifted":
        if way is None:
            return cls(None, None, Spellings.of(raw.texts), len(raw.cells))
        plain = way.read(raw)
        others = np.isnan(plain)
        has_rest = np.count_nonzero(others) > raw.cells.null_count()
        rest = Spellings.of(raw.texts, others) if has_rest else NO_SPELLINGS
        return cls(plain, way.mark, rest, len(plain))


class Sieve:
    """Sifts a column piece by piece."""

    def __init__(self, way: PlainWay | None, likely_rows: int) -> None:
        self._way, self._row_count = way, 0
        self._plain = np.empty(likely_rows if way else 0)
        self._rests: list[tuple[int, Spellings]] = []

    def add(self, raw: RawColumn) -> None:
        sifted, start = Sifted.of(raw, self._way), self._row_count
        self._row_count = end = start + sifted.row_count
        if sifted.plain is not None:
            if end > len(self._plain):
                self._plain = np.resize(self._plain, 2 * end)
            self._plain[start:end] = sifted.plain
        self._rests.append((start, sifted.rest))

    def finish(self) -> Sifted:
        rest, self._rests = Spellings.joined(self._rests), []
        if self._way is None:
            return Sifted(None, None, rest, self._row_count)
        return Sifted(self._plain[: self._row_count], self._way.mark, rest, self._row_count)
