"""A file's cells, before anything is decided about what they mean."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import polars as pl

from logit_desktop.arrays import Indices
from logit_desktop.data.columns import (
    Column,
    DateColumn,
    NumberColumn,
    TextColumn,
    unreadable_cells,
)
from logit_desktop.data.options import DecimalMark, ReadOptions
from logit_desktop.messages import Notice


@dataclass(frozen=True, eq=False)
class RawColumn:
    """`cells` are text, or Float64 where all of them are known to be numbers."""

    name: str
    cells: pl.Series
    # The cells that a workbook stores as numbers, which no decimal mark can change.
    stored_numbers: pl.Series | None = None
    label: str = ""
    unit: str = ""
    value_labels: Mapping[float | str, str] = field(default_factory=dict)

    @cached_property
    def texts(self) -> pl.Series:
        return _texts(self.cells)

    def at(self, rows: Indices | slice) -> "RawColumn":
        stored = None if self.stored_numbers is None else self.stored_numbers[rows]
        return replace(self, cells=self.cells[rows], stored_numbers=stored)


@dataclass(frozen=True, eq=False)
class Grid:
    """Columns of equal length, and for each row the line of the file that it came from."""

    columns: tuple[RawColumn, ...]
    lines: Indices
    found: ReadOptions
    line_word: str = "row"
    # Whether the file names its columns itself, so that every row is data.
    named: bool = False
    # How many cells each line of a text file has.
    widths: Indices | None = None
    # Whether a text file starts with two lines whose first cells are in quotation marks.
    starts_quoted: bool = False
    sheets: tuple[str, ...] = ()
    notices: tuple[Notice, ...] = ()

    @classmethod
    def joined(cls, grids: Sequence["Grid"]) -> "Grid":
        """Pieces of one text, end to end."""
        if len(grids) == 1:
            return grids[0]
        cells = pl.concat([each._frame for each in grids], how="diagonal_relaxed", rechunk=False)
        return replace(
            grids[0],
            columns=tuple(RawColumn("", column) for column in cells),
            lines=np.concatenate([each.lines for each in grids]),
            widths=np.concatenate([np.asarray(each.widths) for each in grids]),
            notices=first_of_each_code(notice for each in grids for notice in each.notices),
        )

    def at(self, rows: Indices | slice) -> "Grid":
        return replace(
            self,
            columns=tuple(column.at(rows) for column in self.columns),
            lines=self.lines[rows],
            widths=None if self.widths is None else self.widths[rows],
        )

    def widened(self, width: int) -> "Grid":
        """With empty columns added, to make at least this many."""
        if width <= len(self.columns):
            return self
        empty = RawColumn("", pl.Series(dtype=pl.String).clear(len(self.lines)))
        return replace(self, columns=(*self.columns, *[empty] * (width - len(self.columns))))

    def rows(self, rows: Indices) -> list[list[str]]:
        """The trimmed text of a few rows."""
        if not len(rows) or not self.columns:
            return []
        picked = self._frame[pl.Series(rows, dtype=pl.get_index_type())]
        if pl.Float64 in picked.dtypes:
            picked = pl.DataFrame(list(map(_texts, picked)))
        return [[cell.strip() if cell else "" for cell in row] for row in picked.rows()]

    @cached_property
    def _frame(self) -> pl.DataFrame:
        cells = ((str(at), column.cells) for at, column in enumerate(self.columns))
        return pl.DataFrame([each if each.name == at else each.alias(at) for at, each in cells])

    def place(self, row: int) -> str:
        return f"{self.line_word} {self.lines[row]}"


@dataclass(frozen=True, eq=False)
class Piece:
    """Some consecutive rows of a file, and the share of the file that ends with them."""

    grid: Grid
    fraction: float = 1


def first_of_each_code(notices: Iterable[Notice]) -> tuple[Notice, ...]:
    firsts: dict[str, Notice] = {}
    for notice in notices:
        firsts.setdefault(notice.code, notice)
    return tuple(firsts.values())


def _texts(cells: pl.Series) -> pl.Series:
    return cells if cells.dtype == pl.String else number_texts(cells)


def number_texts(numbers: pl.Series) -> pl.Series:
    return numbers.cast(pl.String).str.strip_suffix(".0")


def column_texts(column: Column, mark: DecimalMark = ".") -> pl.Series:
    """Every cell of a column as text, with null where it is missing."""
    if isinstance(column, NumberColumn):
        texts = number_texts(pl.Series(column.values, nan_to_null=True))
        texts = texts if mark == "." else texts.str.replace(".", mark, literal=True)
    elif isinstance(column, DateColumn):
        texts = moments_of(column).dt.to_string("%Y-%m-%d %H:%M:%S").str.strip_suffix(" 00:00:00")
    elif isinstance(column, TextColumn):
        texts = pl.Series(column.values.tolist(), dtype=pl.String).replace("", None)
    else:
        levels = pl.Series([None, *column.categories.levels], dtype=pl.String)
        texts = levels.gather(column.categories.codes + 1)
    if unreadable := unreadable_cells(column):
        rows = sorted(unreadable)
        texts = texts.scatter(rows, [unreadable[row] for row in rows])
    return texts.alias(column.name)


def moments_of(column: DateColumn) -> pl.Series:
    return pl.Series(column.values.astype(np.dtype("datetime64[ms]")))
