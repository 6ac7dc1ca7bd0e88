"""Writing a table as CSV or as an Excel workbook, with no cell that could run as a formula."""

from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

import numpy as np
import polars as pl

from logit_desktop.data.columns import (
    Column,
    DateColumn,
    NumberColumn,
    TextColumn,
    unreadable_cells,
)
from logit_desktop.data.formulas import HARMLESS, RISKY
from logit_desktop.data.grid import number_texts
from logit_desktop.data.names import distinct_names
from logit_desktop.data.options import DecimalMark
from logit_desktop.data.table import Table
from logit_desktop.data.written import Written
from logit_desktop.files import replacing
from logit_desktop.messages import UserError, quoted

EXCEL_ROWS = 1_048_575
EXCEL_COLUMNS = 16_384
EXCEL_CELL_LENGTH = 32_767
EXCEL_DIGITS = 15
NOT_WRITTEN = (".xls", ".xlsm", ".xlsb", ".ods", ".sav", ".dta", ".sas7bdat", ".xpt", ".parquet")


def export_table(table: Table, path: Path) -> None:
    """Write the cleaned table: a workbook if the name ends in .xlsx, and otherwise CSV."""
    _write(Written(pl.DataFrame()), table.columns, path)


def write_scored(written: Written, added: Sequence[Column], destination: Path | BinaryIO) -> None:
    """Write every cell as it was read, then the added columns, in the file's own notation."""
    _write(written, added, destination)


def column_texts(column: Column, mark: DecimalMark = ".") -> pl.Series:
    """Every cell of a column as text, with null where it is missing."""
    if isinstance(column, NumberColumn):
        texts = number_texts(pl.Series(column.values, nan_to_null=True))
        texts = texts.str.replace(".", mark, literal=True)
    elif isinstance(column, DateColumn):
        texts = _moments(column).dt.to_string("%Y-%m-%d %H:%M:%S").str.strip_suffix(" 00:00:00")
    elif isinstance(column, TextColumn):
        texts = pl.Series(column.values.tolist(), dtype=pl.String).replace("", None)
    else:
        levels = pl.Series([None, *column.categories.levels], dtype=pl.String)
        texts = levels.gather(column.categories.codes + 1)
    if unreadable := unreadable_cells(column):
        rows = sorted(unreadable)
        texts = texts.scatter(rows, [unreadable[row] for row in rows])
    return texts.alias(column.name)


def _moments(column: DateColumn) -> pl.Series:
    return pl.Series(column.values.astype(np.dtype("datetime64[ms]")))


def _write(written: Written, added: Sequence[Column], destination: Path | BinaryIO) -> None:
    names = distinct_names([*written.cells.columns, *(column.name for column in added)])
    if not isinstance(destination, Path):
        _write_csv(written, added, names, destination, for_excel=False)
        return
    suffix = destination.suffix.lower()
    if suffix in NOT_WRITTEN:
        raise UserError(
            f"{quoted(destination.name)} cannot be written in that format. "
            "Choose a name that ends in .csv or .xlsx.",
            code="cannot-write",
        )
    with replacing(destination) as file:
        if suffix == ".xlsx":
            _write_workbook(written, added, names, file)
        else:
            delimiter = "\t" if suffix == ".tsv" else written.delimiter
            written = Written(written.cells, delimiter, written.decimal_mark)
            _write_csv(written, added, names, file, for_excel=True)


def _write_csv(
    written: Written, added: Sequence[Column], names: list[str], file: BinaryIO, for_excel: bool
) -> None:
    columns = [*written.cells, *(column_texts(column, written.decimal_mark) for column in added)]
    header = distinct_names(_defused(pl.Series(names, dtype=pl.String)).to_list())
    frame = pl.DataFrame(dict(zip(header, map(_defused, columns), strict=True)))
    # Without a byte-order mark, Excel garbles every letter beyond ASCII.
    marked = for_excel and any(
        texts.str.contains(r"[^\x00-\x7f]").any() for texts in (pl.Series(names), *columns)
    )
    frame.write_csv(file, separator=written.delimiter, include_bom=marked)


def _defused(texts: pl.Series) -> pl.Series:
    """`formulas.defused` for a whole column."""
    rows = texts.str.contains(RISKY).arg_true()
    risky = texts.gather(rows)
    runs = ~risky.str.strip_chars().str.strip_chars_end("% ").str.contains(HARMLESS)
    return (
        texts.clone().scatter(rows.filter(runs), "'" + risky.filter(runs)) if runs.any() else texts
    )


def _write_workbook(
    written: Written, added: Sequence[Column], names: list[str], file: BinaryIO
) -> None:
    import xlsxwriter
    from xlsxwriter.exceptions import FileCreateError

    columns = [_written_cells(texts, written.decimal_mark) for texts in written.cells]
    columns += map(_typed_cells, added)
    if len(names) > EXCEL_COLUMNS or any(len(cells) > EXCEL_ROWS for cells in columns):
        raise _too_large(f"{EXCEL_ROWS:,} rows and {EXCEL_COLUMNS:,} columns")
    book = xlsxwriter.Workbook(file, {"constant_memory": True, "default_date_format": "yyyy-mm-dd"})
    sheet = book.add_worksheet()
    sheet.freeze_panes(1, 0)
    bold = book.add_format({"bold": True})
    for position, name in enumerate(names):
        sheet.set_column(position, position, min(max(len(name) + 2, 12), 40))
        sheet.write_string(0, position, name, bold)
    for row, cells in enumerate(zip(*columns, strict=True), start=1):
        for position, cell in enumerate(cells):
            if isinstance(cell, str):
                sheet.write_string(row, position, cell)
            elif cell is not None:
                sheet.write(row, position, cell)
    try:
        book.close()
    except FileCreateError as error:
        raise error.args[0] from None  # the OSError, which `replacing` puts in the user's words


def _written_cells(texts: pl.Series, mark: DecimalMark) -> list[object]:
    """Plain numbers become numbers. Anything that Excel would alter, such as 00123, stays text."""
    plain = texts.str.contains(f"^-?(0|[1-9][0-9]*)([{mark}][0-9]+)?$") & ~texts.str.contains(
        f"^-?[0-9]{{{EXCEL_DIGITS + 1},}}"
    )
    numbers = texts.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    cells = zip(plain, numbers, _fitting(texts), strict=True)
    return [number if is_plain else text for is_plain, number, text in cells]


def _typed_cells(column: Column) -> list[object]:
    if isinstance(column, NumberColumn):
        cells = pl.Series(column.values, nan_to_null=True).to_list()
    elif isinstance(column, DateColumn):
        # Excel has no dates before 1900, and miscounts the first two months of that year.
        cells = [
            str(moment.date()) if moment and moment.year <= 1900 else moment
            for moment in _moments(column)
        ]
    else:
        cells = _fitting(column_texts(column)).to_list()
    for row, text in unreadable_cells(column).items():
        cells[row] = text
    return cells


def _fitting(texts: pl.Series) -> pl.Series:
    if (texts.str.len_chars() > EXCEL_CELL_LENGTH).any():
        raise _too_large(f"{EXCEL_CELL_LENGTH:,} characters in a cell")
    return texts


def _too_large(limit: str) -> UserError:
    return UserError(
        f"An Excel sheet holds at most {limit}, and this table has more. Save it as CSV instead.",
        code="too-large",
    )
