"""Whether a cell is the sum of those above it, some of which may no longer be at hand."""

import re
from collections import defaultdict
from functools import cache

import numpy as np
import polars as pl

from logit_desktop.arrays import Indices, Vector
from logit_desktop.data.cells.numbers import parse_numbers
from logit_desktop.data.grid import Grid
from logit_desktop.data.layout.hindsight import Hindsight, Misjudged
from logit_desktop.data.numerals import OTHER_MARK
from logit_desktop.data.options import DecimalMark

FEWEST_SUMMED = 3


class Sums:
    """`head` has the table's first rows, and `positions` the columns that hold values."""

    def __init__(self, head: Grid, rows: Indices, positions: set[int], known: Hindsight) -> None:
        self._head, self._head_rows, self._positions, self._known = head, rows, positions, known
        # Summing all columns is slow, and the first nearly always shows that a row is no total.
        self._summed = known.summed or set(sorted(positions)[:1])
        self.has_passed_rows = False
        # By column and decimal mark: the sum so far, and how many values other than 0 are in it.
        self._passed: dict[tuple[int, DecimalMark], Vector] = defaultdict(lambda: np.zeros(2))
        self._trials = cache(self._read_head)

    def pass_over(self, grid: Grid, rows: Indices) -> None:
        self.has_passed_rows = True
        for position in self._summed:
            cells = grid.columns[position].texts
            cells = cells if len(rows) == len(cells) else cells.gather(rows)
            marks = list(self._trials(position))
            if (whole := cells.cast(pl.Int64, strict=False)).count() == cells.count():
                sums = dict.fromkeys(marks, _sum_and_count(whole, "."))
            else:
                sums = {mark: _sum_and_count(cells, mark) for mark in marks}
            for mark, more in sums.items():
                self._passed[position, mark] += more

    @np.errstate(over="ignore", invalid="ignore")
    def is_sum(self, cell: str, position: int, grid: Grid, above: Indices) -> bool:
        """`above` are the rows of this piece that come before the cell."""
        head_count = np.searchsorted(self._head.lines[self._head_rows], grid.lines[above[-1]])
        cells = grid.columns[position].texts
        for mark, top in self._trials(position).items():
            total, values = parse_numbers(pl.Series([cell]), mark)[0], top[: head_count + 1]
            # The first rows of a long table nearly always show that this is no total.
            if np.isnan(total) or (not (values < 0).any() and np.nansum(values) > total * 1.001):
                continue
            if self.has_passed_rows and position not in self._summed:
                self._known.summed = self._positions
                raise Misjudged
            found, count = self._passed[position, mark] + _sum_and_count(cells.gather(above), mark)
            if count >= FEWEST_SUMMED and total and np.isclose(found, total):
                return True
            if not re.search("[.,]", cell) and not _has_marks(cells) and not self.has_passed_rows:
                break  # the other mark gives the same
        return False

    def _read_head(self, position: int) -> dict[DecimalMark, Vector]:
        """The column's first values, with each decimal mark that suits most of them."""
        cells = self._head.columns[position].cells.gather(self._head_rows)
        if not _has_marks(cells):
            readings = dict.fromkeys(OTHER_MARK, parse_numbers(cells, "."))
        else:
            readings = {mark: parse_numbers(cells, mark) for mark in OTHER_MARK}
        most_gaps = cells.null_count() + len(cells) / 2
        return {mark: each for mark, each in readings.items() if np.isnan(each).sum() <= most_gaps}


def _has_marks(cells: pl.Series) -> bool:
    return any(cells.str.contains(mark, literal=True).any() for mark in OTHER_MARK)


@np.errstate(over="ignore", invalid="ignore")
def _sum_and_count(cells: pl.Series, mark: DecimalMark) -> Vector:
    values = parse_numbers(cells, mark)
    values[np.isnan(values)] = 0
    return np.array([values.sum(), np.count_nonzero(values)])
