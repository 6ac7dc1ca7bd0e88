"""Writing a table as CSV or as an Excel workbook, with no cell that could run as a formula."""

import io
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import BinaryIO

import polars as pl

from logit_desktop.data.cells.spellings import starts_between
from logit_desktop.data.columns import (
    Column,
    DateColumn,
    NumberColumn,
    unreadable_cells,
)
from logit_desktop.data.formats import SUFFIXES, TEXT
from logit_desktop.data.formulas import HARMLESS, RISKY
from logit_desktop.data.grid import column_texts, moments_of
from logit_desktop.data.names import distinct_names
from logit_desktop.data.options import DecimalMark
from logit_desktop.data.sheet_writer import Padded, SheetWriter, check_sheet_shape, writing_sheet
from logit_desktop.data.table import Table
from logit_desktop.data.written import Style
from logit_desktop.files import replacing
from logit_desktop.messages import UserError, quoted

CSV_BATCH_ROWS = 8192
EXCEL_DIGITS = 15
# Writing this many cells to a sheet takes about a tenth of a second.
SHEET_STEP_CELLS = 20_000
PADDED = re.compile(r"[.,](\d{0,29}0)$")
NOT_WRITTEN = set(SUFFIXES) - {*TEXT.suffixes, ".xlsx"}

Destination = Path | BinaryIO


@dataclass(frozen=True, eq=False)
class Rows:
    """Cells to be written as they were read, and typed columns to follow them."""

    written: Sequence[pl.Series]
    added: Sequence[Column]
    # Positions among `written` that are known to hold nothing but numbers.
    numeric: Collection[int] = ()


# Adds rows to the file, and yields the share of them that is done.
Adding = Callable[[Rows], Iterator[float]]


def export_table(table: Table, path: Path) -> None:
    """Write the cleaned table: a workbook if the name ends in .xlsx, and otherwise CSV."""
    check_destination(path, table.row_count, len(table.columns))
    worded = (column_texts(each) for each in table.columns if _has_words(each))
    is_ascii = "".join(table.names).isascii() and not any(
        texts.str.contains(r"[^\x00-\x7f]").any() for texts in worded
    )
    with writing(path, list(table.names), Style(is_ascii=is_ascii)) as add:
        list(add(Rows((), table.columns)))


def is_workbook(destination: Destination | None) -> bool:
    return isinstance(destination, Path) and destination.suffix.lower() == ".xlsx"


def check_destination(destination: Destination | None, rows: int = 0, columns: int = 0) -> None:
    if isinstance(destination, Path) and destination.suffix.lower() in NOT_WRITTEN:
        raise UserError(
            f"{quoted(destination.name)} cannot be written in that format. "
            "Choose a name that ends in .csv or .xlsx.",
            code="cannot-write",
        )
    if is_workbook(destination):
        check_sheet_shape(rows, columns)


@contextmanager
def writing(destination: Destination, names: Sequence[str], style: Style) -> Iterator[Adding]:
    """A file takes the place of the previous one only if the block ends without an exception."""
    names = distinct_names(names)
    with ExitStack() as stack:
        if isinstance(destination, Path):
            file = stack.enter_context(replacing(destination))
            style = (
                replace(style, delimiter="\t") if destination.suffix.lower() == ".tsv" else style
            )
        else:
            file, style = destination, replace(style, is_ascii=True)
        if is_workbook(destination):
            sheet = stack.enter_context(writing_sheet(file, names))
            yield partial(_add_to_sheet, sheet, style.decimal_mark)
        else:
            yield stack.enter_context(_writing_csv(file, names, style))


def _has_words(column: Column) -> bool:
    return column.kind in ("category", "text") or bool(unreadable_cells(column))


@contextmanager
def _writing_csv(file: BinaryIO, names: list[str], style: Style) -> Iterator[Adding]:
    """Rows are written on another thread, while the next ones are being made."""
    header = distinct_names(_defused(pl.Series(names, dtype=pl.String)).to_list())
    empty = pl.DataFrame(schema=dict.fromkeys(header, pl.String))
    # Without a byte-order mark, Excel garbles every letter beyond ASCII.
    text = empty.write_csv(separator=style.delimiter, include_bom=not style.is_ascii)
    with ThreadPoolExecutor(1) as pool:
        pending = pool.submit(file.write, text.encode())

        def add(rows: Rows) -> Iterator[float]:
            nonlocal pending
            pending.result()
            pending = pool.submit(_write_csv, file, style, rows)
            yield 1

        yield add
        pending.result()


def _write_csv(file: BinaryIO, style: Style, rows: Rows) -> int:
    columns = [
        texts if position in rows.numeric else _defused(texts)
        for position, texts in enumerate(rows.written)
    ]
    for column in rows.added:
        texts = column_texts(column, style.decimal_mark)
        columns.append(_defused(texts) if _has_words(column) else texts)
    frame = pl.DataFrame({str(position): texts for position, texts in enumerate(columns)})
    # Python writes the bytes, so that a full disk or a closed pipe raises its usual error.
    text = io.BytesIO()
    frame.write_csv(
        text, separator=style.delimiter, include_header=False, batch_size=CSV_BATCH_ROWS
    )
    return file.write(text.getbuffer())


def _defused(texts: pl.Series) -> pl.Series:
    """`formulas.defused` for a whole column."""
    if starts_between(texts, "A", "~") or starts_between(texts, "0", "9"):
        return texts
    rows = texts.str.contains(RISKY).arg_true()
    if not len(rows):
        return texts
    risky = texts.gather(rows)
    runs = ~risky.str.strip_chars().str.strip_chars_end("% ").str.contains(HARMLESS)
    return (
        texts.clone().scatter(rows.filter(runs), "'" + risky.filter(runs)) if runs.any() else texts
    )


def _add_to_sheet(sheet: SheetWriter, mark: DecimalMark, rows: Rows) -> Iterator[float]:
    columns = [_written_cells(texts, mark) for texts in rows.written]
    columns += map(_typed_cells, rows.added)
    count, step = len(columns[0][0]) if columns else 0, SHEET_STEP_CELLS // (len(columns) + 1) + 1
    for start in range(0, count, step):
        sheet.add([_merged(*(each[start : start + step] for each in pair)) for pair in columns])
        yield min((start + step) / count, 1)


def _merged(values: pl.Series, texts: pl.Series) -> list[object]:
    cells = zip(values.to_list(), texts.to_list(), strict=True)
    return [text if value is None else _shown_as(value, text) for value, text in cells]


def _shown_as(value: object, text: str) -> object:
    """250.10 keeps its last zero, and is still a number to calculate with."""
    if isinstance(value, float) and (decimals := PADDED.search(text)):
        return Padded(value, len(decimals[1]))
    return value


def _written_cells(texts: pl.Series, mark: DecimalMark) -> tuple[pl.Series, pl.Series]:
    """Plain numbers become numbers. Anything that Excel would alter, such as 00123, stays text."""
    plain = texts.str.contains(f"^-?(0|[1-9][0-9]*)([{mark}][0-9]+)?$") & ~texts.str.contains(
        f"^-?[0-9]{{{EXCEL_DIGITS + 1},}}"
    )
    numbers = texts.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    return pl.select(pl.when(plain).then(numbers)).to_series(), texts


def _typed_cells(column: Column) -> tuple[pl.Series, pl.Series]:
    """The numbers or dates, and the text for the cells that have neither."""
    texts = column_texts(column)
    if isinstance(column, NumberColumn):
        return pl.Series(column.values, nan_to_null=True), texts
    if isinstance(column, DateColumn):
        # Excel has no dates before 1900, and miscounts the first two months of that year.
        moments = moments_of(column)
        return pl.select(pl.when(moments.dt.year() > 1900).then(moments)).to_series(), texts
    return texts.clear(len(texts)), texts
