"""A table's pieces gathered into columns, keeping no more of their text than is needed."""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import replace
from operator import methodcaller

import numpy as np
import polars as pl

from logit_desktop.data import limits
from logit_desktop.data.cells.numbers import SAMPLE_CELLS, evident_mark, plain_way
from logit_desktop.data.cells.sifting import Sieve
from logit_desktop.data.cells.survey import Survey
from logit_desktop.data.grid import Grid, Piece, RawColumn
from logit_desktop.data.options import DecimalMark, ReadOptions
from logit_desktop.jobs import Job, Progress


class Gathered:
    """One column, as its pieces come."""

    def __init__(self, first: RawColumn, options: ReadOptions, mark: DecimalMark | None) -> None:
        self._raw, self._options, self._mark = first, options, mark
        self._texts: list[pl.Series] = []
        self._sieve: Sieve | None = None

    def sift_if_safe(self, likely_rows: int) -> None:
        """Not if the first rows hint that the numbers may be codes, whose spelling matters."""
        top = self._raw.at(np.arange(min(len(self._raw.cells), SAMPLE_CELLS)))
        if way := plain_way(top, self._mark):
            survey = Survey(top, self._options, self._mark)
            if survey.kind != "number" or len(survey.numerals.rest.rows):
                return
        self._sieve = Sieve(way, likely_rows)
        self._sieve.add(self._raw)
        self._raw = top

    def add(self, raw: RawColumn) -> None:
        if self._sieve:
            self._sieve.add(raw)
        else:
            self._texts.append(raw.cells)

    def survey(self) -> Survey:
        raw = self._raw
        if self._texts:
            raw = replace(raw, cells=pl.concat([raw.cells, *self._texts], rechunk=False))
        sifted = self._sieve.finish() if self._sieve else None
        return Survey(raw, self._options, self._mark, sifted)


def gather(
    pieces: Iterator[Piece], line_count: int, options: ReadOptions, may_sift: bool, pool: Executor
) -> Job[tuple[Grid, list[Gathered]]]:
    """The grid has the lines and the notices of the whole table, and no columns."""
    grid = next(pieces).grid
    limits.check_shape(max(line_count - 1, len(grid.lines)), len(grid.columns))
    mark = evident_mark(grid.columns, grid.found)
    columns = [Gathered(raw, options, mark) for raw in grid.columns]
    lines = [grid.lines]
    # One piece is sifted while the next is being found.
    pending: Iterator[None] = iter(())
    for piece in pieces:
        if may_sift and len(lines) == 1:
            pending = pool.map(methodcaller("sift_if_safe", line_count), columns)
        grid = piece.grid
        lines.append(grid.lines)
        list(pending)
        pending = pool.map(Gathered.add, columns, grid.columns)
        yield Progress("Reading cells", piece.fraction)
    list(pending)
    return replace(grid, columns=(), lines=np.concatenate(lines)), columns
