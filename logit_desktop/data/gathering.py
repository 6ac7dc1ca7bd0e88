"""A table's pieces gathered into columns, keeping no more of their text than is needed."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from operator import methodcaller

import numpy as np
import polars as pl

from logit_desktop.data import limits
from logit_desktop.data.cells.numbers import SAMPLE_CELLS, evident_mark, plain_way
from logit_desktop.data.cells.sifting import Sieve
from logit_desktop.data.cells.survey import Survey
from logit_desktop.data.grid import Grid, RawColumn
from logit_desktop.data.layout.hindsight import Hindsight
from logit_desktop.data.layout.locate import locate_in_pieces
from logit_desktop.data.opening import Cells
from logit_desktop.data.options import DecimalMark, ReadOptions
from logit_desktop.jobs import Job, Progress


class Gathered:
    """One column, as its pieces come."""

    def __init__(self, first: RawColumn, options: ReadOptions, mark: DecimalMark | None) -> None:
        self._raw, self._options, self._mark = first, options, mark
        self._texts: list[pl.Series] = []
        self._sieve: Sieve | None = None
        self.is_numeric = self.has_only_decimals = False

    @property
    def position(self) -> int:
        """Among the cells of a line of text, which are named by it."""
        return int(self._raw.cells.name)

    def start_sifting(self, likely_rows: int) -> None:
        """Not if the first rows hint that the numbers may be codes, whose spelling matters."""
        top = self._raw.at(np.arange(min(len(self._raw.cells), SAMPLE_CELLS)))
        if way := plain_way(top, self._mark):
            survey = Survey(top, self._options, self._mark)
            self.is_numeric = True
            if survey.kind != "number" or len(survey.numerals.rest.rows):
                return
            self.has_only_decimals = way.mark == "." and not survey.read_as_missing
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
    cells: Cells, options: ReadOptions, known: Hindsight, may_sift: bool, pool: Executor
) -> Job[tuple[Grid, list[Gathered]]]:
    """The grid has the lines and the notices of the whole table, and no columns."""
    floats: set[int] = set()
    with closing(locate_in_pieces(cells.pieces(floats), options, known)) as pieces:
        piece = next(pieces)
        grid, lines = piece.grid, [piece.grid.lines]
        limits.check_shape(max(cells.line_count - 1, len(grid.lines)), len(grid.columns))
        mark = evident_mark(grid.columns, grid.found)
        columns = [Gathered(raw, options, mark) for raw in grid.columns]
        if may_sift and piece.fraction < 1:
            list(pool.map(methodcaller("start_sifting", cells.line_count), columns))
            # The layout goes by the text of the first column, and of the first one of numbers.
            numeric = [each for each in columns if each.is_numeric][1:]
            floats.update(each.position for each in numeric if each.has_only_decimals)
        # One piece is sifted while the next is being found.
        pending: Iterator[None] = iter(())
        for piece in pieces:
            grid = piece.grid
            lines.append(grid.lines)
            list(pending)
            pending = pool.map(Gathered.add, columns, grid.columns)
            yield Progress("Reading cells", piece.fraction)
        list(pending)
    return replace(grid, columns=(), lines=np.concatenate(lines)), columns
