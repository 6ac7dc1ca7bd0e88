"""A file's cells, before anything is decided about what they mean."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import polars as pl

from logit_desktop.arrays import Indices
from logit_desktop.data.options import ReadOptions
from logit_desktop.messages import Notice


@dataclass(frozen=True, eq=False)
class RawColumn:
    """`cells` are text, or Float64 where the file says that the whole column is numbers."""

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

    def rows(self, rows: Indices) -> list[list[str]]:
        """The trimmed text of a few rows."""
        if not len(rows) or not self.columns:
            return []
        picked = self._frame[pl.Series(rows, dtype=pl.get_index_type())]
        texts = [_texts(cells).to_list() for cells in picked.get_columns()]
        return [[(cell or "").strip() for cell in row] for row in zip(*texts, strict=True)]

    @cached_property
    def _frame(self) -> pl.DataFrame:
        return pl.DataFrame({str(at): column.cells for at, column in enumerate(self.columns)})

    def place(self, row: int) -> str:
        return f"{self.line_word} {self.lines[row]}"


def _texts(cells: pl.Series) -> pl.Series:
    return cells if cells.dtype == pl.String else number_texts(cells)


def number_texts(numbers: pl.Series) -> pl.Series:
    return numbers.cast(pl.String).str.strip_suffix(".0")
