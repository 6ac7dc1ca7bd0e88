"""The part of reading a workbook that runs in the child process.

It imports neither numpy nor polars, so that the child starts in a few hundredths of a second.
"""

import datetime
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotLoaded,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from logit_desktop.data import refusals
from logit_desktop.digits import exact
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import UserError, quoted

CELLS_PER_STEP = 20_000
FEWEST_ROWS_PER_STEP = 100
# No cover sheet or code book is this large, so the sheets after such a one need no look.
SURELY_DATA_CELLS = 50_000


@dataclass(frozen=True)
class Cells:
    """The next few rows of a sheet that has `height` rows in all, column by column."""

    height: int
    texts: list[list[str | None]]
    numbers: list[list[float | None]]


@dataclass(frozen=True)
class Choice:
    """The sheet that was read, unless none has the name that was asked for."""

    name: str | None
    sheets: tuple[str, ...]
    # The sheets that might have been meant instead.
    others: tuple[str, ...] = ()
    # The column, top row and bottom row of each cell that is merged downwards.
    merged: tuple[tuple[int, int, int], ...] = ()


def read_sheet(source: Path, name: str | None, most_rows: int | None) -> Job[Choice]:
    """The cells come as the `partial` of each step."""
    try:
        with source.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
    except PasswordError:
        raise UserError(
            f"{quoted(source.name)} is protected by a password. Save a copy without one.",
            code="password",
        ) from None
    sheets = tuple(book.sheet_names)
    if name is None:
        sheet, others = yield from _choose_sheet(source, book)
    elif name in sheets:
        sheet, others = _load(book, name), ()
    else:
        return Choice(None, sheets)
    if sheet.start is None:
        return Choice(sheet.name, sheets)
    yield from _cells(sheet, most_rows)
    return Choice(sheet.name, sheets, others, () if most_rows else _merged(sheet, sheet.start[1]))


def _choose_sheet(
    source: Path, book: CalamineWorkbook
) -> Job[tuple[CalamineSheet, tuple[str, ...]]]:
    """The first sheet that is not dwarfed by another, and the others that might have been meant."""
    names = [
        about.name
        for about in book.sheets_metadata
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible
    ]
    loaded: list[tuple[CalamineSheet, int]] = []
    for name in names:
        yield Progress(f"Reading the sheet {quoted(name)}")
        sheet = _load(book, name)
        loaded.append((sheet, sheet.height * sheet.width))
        if loaded[-1][1] >= SURELY_DATA_CELLS:
            break
    largest = max((size for _, size in loaded), default=0)
    if not largest:
        raise refusals.empty(source)
    chosen = next(sheet for sheet, size in loaded if 2 * size >= largest)
    passed_over = {chosen.name} | {sheet.name for sheet, size in loaded if not size}
    return chosen, tuple(name for name in names if name not in passed_over)


def _load(book: CalamineWorkbook, name: str) -> CalamineSheet:
    try:
        return book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:  # OpenDocument
        return book.get_sheet_by_name(name, load_merged_cells=False)


def _cells(sheet: CalamineSheet, most_rows: int | None) -> Job[None]:
    """Rows count from the top of the sheet, and columns from the first one in use."""
    rows = islice(sheet.iter_rows(preserve_errors=True), most_rows)
    done = 0
    while step := list(islice(rows, max(CELLS_PER_STEP // sheet.width, FEWEST_ROWS_PER_STEP))):
        columns = list(zip(*step, strict=True))
        texts = [list(map(_text, cells)) for cells in columns]
        numbers = [list(map(_number, cells)) for cells in columns]
        done += len(step)
        cells = Cells(sheet.height, texts, numbers)
        yield Progress("Reading cells", min(done / sheet.height, 1), cells)


def _number(cell: object) -> float | None:
    return float(cell) if isinstance(cell, float | int) and not isinstance(cell, bool) else None


def _text(cell: object) -> str | None:
    if isinstance(cell, float):
        return exact(cell)
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, datetime.datetime):
        return cell.isoformat(" ", "seconds")
    if isinstance(cell, datetime.timedelta):
        return f"{exact(round(cell.total_seconds(), 3))} s"
    return str(cell) or None


def _merged(sheet: CalamineSheet, first_column: int) -> tuple[tuple[int, int, int], ...]:
    with suppress(MergedCellsNotSupported, MergedCellsNotLoaded):
        return tuple(
            (left - first_column, top, bottom)
            for (top, left), (bottom, right) in sheet.merged_cell_ranges
            if left == right
        )
    return ()
