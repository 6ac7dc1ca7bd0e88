"""Excel and OpenDocument workbooks."""

import datetime
import re
import zipfile
import zlib
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
import polars as pl
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotLoaded,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from logit_desktop.arrays import Indices
from logit_desktop.data import refusals
from logit_desktop.data.formats import ZIP_SIGNATURE
from logit_desktop.data.grid import Grid, RawColumn
from logit_desktop.data.limits import check_shape, check_unpacked_size
from logit_desktop.data.options import ReadOptions, reread
from logit_desktop.digits import exact
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import Notice, UserError, counted, listed, quoted

CELLS_PER_STEP = 20_000
# No cover sheet or code book is this large, so the sheets after such a one need no look.
SURELY_DATA_CELLS = 50_000
MOST_SHEETS_OFFERED = 4


def read(source: Path, options: ReadOptions, most_rows: int | None) -> Job[Grid]:
    try:
        with source.open("rb") as file:
            is_zip = file.read(len(ZIP_SIGNATURE)) == ZIP_SIGNATURE
            if is_zip:
                _check_archive(source)
            file.seek(0)
            book = CalamineWorkbook.from_filelike(file)
        with book:
            sheet, others = yield from _choose_sheet(source, book, options)
            sheets = tuple(book.sheet_names)
    except PasswordError:
        raise UserError(
            f"{quoted(source.name)} is protected by a password. Save a copy without one.",
            code="password",
        ) from None
    except (CalamineError, zipfile.BadZipFile, zlib.error, NotImplementedError, EOFError) as error:
        raise refusals.damaged(source, "workbook") from error
    if sheet.start is None:
        return Grid((), np.arange(0), replace(options, sheet=sheet.name), sheets=sheets)
    check_shape(sheet.height - 1, sheet.width)
    columns = yield from _columns(sheet, most_rows)
    notices = [_sheet_notice(sheet.name, others)] if others else []
    if not most_rows:
        notices += _fill_merged_cells(sheet, columns)
    return Grid(
        columns=tuple(columns),
        lines=np.arange(len(columns[0].cells)) + 1,
        found=replace(options, sheet=sheet.name),
        sheets=sheets,
        notices=tuple(notices),
    )


def _check_archive(source: Path) -> None:
    """The reader holds a sheet's whole rectangle, however few of its cells are filled."""
    with zipfile.ZipFile(source) as archive:
        check_unpacked_size(sum(entry.file_size for entry in archive.infolist()))
        names = archive.namelist()
        if not any(name.lower().startswith(("xl/", "xl\\", "content.xml")) for name in names):
            raise refusals.not_a_table(source, "a zip archive or a document")
        for name in names:
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                with archive.open(name) as sheet:
                    corner = re.search(rb'<dimension ref="\w+:([A-Z]{1,3})(\d+)"', sheet.read(4096))
                if corner:
                    letters = enumerate(reversed(corner[1]))
                    width = sum((letter - ord("A") + 1) * 26**power for power, letter in letters)
                    check_shape(int(corner[2]), width)


def _choose_sheet(
    source: Path, book: CalamineWorkbook, options: ReadOptions
) -> Job[tuple[CalamineSheet, list[str]]]:
    """The first sheet that is not dwarfed by another, and the others that might have been meant."""
    if options.sheet is not None:
        if options.sheet not in book.sheet_names:
            raise UserError(
                f"There is no sheet {quoted(options.sheet)} in {quoted(source.name)}. "
                f"Its sheets are {listed(map(quoted, book.sheet_names), most=12)}.",
                *(reread(f"Read {quoted(name)}", sheet=name) for name in book.sheet_names[:4]),
                code="no-such-sheet",
            )
        return _load(book, options.sheet), []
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
    return chosen, [name for name in names if name not in passed_over]


def _load(book: CalamineWorkbook, name: str) -> CalamineSheet:
    try:
        return book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:  # OpenDocument
        return book.get_sheet_by_name(name, load_merged_cells=False)


def _sheet_notice(name: str, others: list[str]) -> Notice:
    return Notice(
        "sheet",
        f"The table was read from the sheet {quoted(name)}. "
        f"The workbook also has {listed(map(quoted, others))}.",
        tuple(
            reread(f"Read {quoted(other)}", sheet=other, header_row=None)
            for other in others[:MOST_SHEETS_OFFERED]
        ),
        "info",
    )


def _columns(sheet: CalamineSheet, most_rows: int | None) -> Job[list[RawColumn]]:
    """Rows count from the top of the sheet, and columns from the first one in use."""
    rows = islice(sheet.iter_rows(preserve_errors=True), most_rows)
    texts = [pl.Series(dtype=pl.String) for _ in range(sheet.width)]
    numbers = [pl.Series(dtype=pl.Float64) for _ in range(sheet.width)]
    while step := list(islice(rows, max(CELLS_PER_STEP // sheet.width, 100))):
        for position, cells in enumerate(zip(*step, strict=True)):
            texts[position].append(pl.Series(list(map(_text, cells)), dtype=pl.String))
            numbers[position].append(pl.Series(list(map(_number, cells)), dtype=pl.Float64))
        yield Progress("Reading cells", min(len(texts[0]) / sheet.height, 1))
    return [RawColumn("", *pair) for pair in zip(texts, numbers, strict=True)]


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
    return str(cell) or None


def _fill_merged_cells(sheet: CalamineSheet, columns: list[RawColumn]) -> list[Notice]:
    """A cell merged down over several rows shows its value for all of them, but stores it once."""
    try:
        ranges = sheet.merged_cell_ranges
    except (MergedCellsNotSupported, MergedCellsNotLoaded):
        return []
    height, first_column = len(columns[0].cells), (sheet.start or (0, 0))[1]
    origins: dict[int, Indices] = {}
    filled = 0
    for (top, left), (bottom, right) in ranges:
        position = left - first_column
        if left == right and top < min(bottom, height - 1) and 0 <= position < len(columns):
            if position not in origins:
                origins[position] = np.arange(height)
            origins[position][top : bottom + 1] = top
            filled += 1
    for position, rows in origins.items():
        columns[position] = columns[position].at(rows)
    message = f"Where rows share a merged cell ({counted(filled, 'place')}), each has its value."
    return [Notice("merged-cells", message, severity="info")] if filled else []
