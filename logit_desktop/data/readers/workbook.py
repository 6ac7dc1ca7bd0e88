"""Excel and OpenDocument workbooks."""

import re
import zipfile
import zlib
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO

import numpy as np
import polars as pl

from logit_desktop.arrays import Indices
from logit_desktop.data import refusals
from logit_desktop.data.formats import PROJECT_CONTENTS, ZIP_SIGNATURE
from logit_desktop.data.grid import Grid, RawColumn
from logit_desktop.data.limits import check_shape, check_unpacked_size
from logit_desktop.data.options import ReadOptions, reread
from logit_desktop.data.readers.isolation import isolated
from logit_desktop.data.readers.sheets import Cells, Choice, read_sheet
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import Notice, UserError, counted, listed, quoted

MOST_SHEETS_OFFERED = 4
STEP_BYTES = 500_000
LONGEST_TAG = 200
STATED_CORNER = re.compile(rb'<dimension ref="\w+:([A-Z]{1,3})(\d+)"')
FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d+)"[^<>]{0,150}(?<!/)>\s*<[^/]')


def read(source: Path, options: ReadOptions, most_rows: int | None) -> Job[Grid]:
    damaged = refusals.damaged(source, "workbook")
    with source.open("rb") as file:
        is_zip = file.read(len(ZIP_SIGNATURE)) == ZIP_SIGNATURE
    try:
        if is_zip:
            yield from _check_archive(source)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, ValueError, EOFError) as error:
        raise damaged from error
    parts: list[tuple[pl.Series, pl.Series]] = []
    job = partial(read_sheet, source, options.sheet, most_rows)
    choice = yield from isolated(job, partial(_append, parts), damaged)
    if choice.name is None:
        raise _no_such_sheet(source, options.sheet or "", choice.sheets)
    columns = [RawColumn("", texts, numbers) for texts, numbers in parts]
    height = len(columns[0].cells) if columns else 0
    notices = [_sheet_notice(choice.name, choice.others)] if choice.others else []
    notices += _fill_merged_cells(choice, columns, height)
    return Grid(
        columns=tuple(columns),
        lines=np.arange(height) + 1,
        found=replace(options, sheet=choice.name),
        sheets=choice.sheets,
        notices=tuple(notices),
    )


def _check_archive(source: Path) -> Job[None]:
    with zipfile.ZipFile(source) as archive:
        names = archive.namelist()
        if PROJECT_CONTENTS in names:
            raise refusals.project(source)
        check_unpacked_size(sum(entry.file_size for entry in archive.infolist()))
        if not any(name.lower().startswith(("xl/", "xl\\", "content.xml")) for name in names):
            raise refusals.not_a_table(source, "a zip archive or a document")
        for name in names:
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                with archive.open(name) as sheet:
                    yield from _check_extent(sheet)


def _check_extent(sheet: IO[bytes]) -> Job[None]:
    """The reader holds the whole rectangle around a sheet's values, however few they are."""
    text = sheet.read(4096)
    with suppress(UserError):
        check_shape(*_extent(STATED_CORNER.findall(text)))
        return
    # The stated corner counts cells that have a colour or a font, and nothing in them.
    height = width = 0
    while True:
        rows, columns = _extent(FILLED_CELL.findall(text))
        height, width = max(height, rows), max(width, columns)
        check_shape(height, width)
        if not (more := sheet.read(STEP_BYTES)):
            return
        text = text[-LONGEST_TAG:] + more
        yield Progress("Opening the file")


def _extent(cells: list[tuple[bytes, bytes]]) -> tuple[int, int]:
    last = max({letters for letters, _ in cells}, key=lambda each: (len(each), each), default=b"")
    width = sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(last)))
    return max((int(row) for _, row in cells), default=0), width


def _append(parts: list[tuple[pl.Series, pl.Series]], cells: Cells) -> None:
    if not parts:
        check_shape(cells.height - 1, len(cells.texts))
        parts += [(pl.Series(dtype=pl.String), pl.Series(dtype=pl.Float64)) for _ in cells.texts]
    for position, (texts, numbers) in enumerate(parts):
        texts.append(pl.Series(cells.texts[position], dtype=pl.String))
        numbers.append(pl.Series(cells.numbers[position], dtype=pl.Float64))


def _no_such_sheet(source: Path, name: str, sheets: tuple[str, ...]) -> UserError:
    return UserError(
        f"There is no sheet {quoted(name)} in {quoted(source.name)}. "
        f"Its sheets are {listed(map(quoted, sheets), most=12)}.",
        *(reread(f"Read {quoted(sheet)}", sheet=sheet) for sheet in sheets[:MOST_SHEETS_OFFERED]),
        code="no-such-sheet",
    )


def _sheet_notice(name: str, others: tuple[str, ...]) -> Notice:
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


def _fill_merged_cells(choice: Choice, columns: list[RawColumn], height: int) -> list[Notice]:
    """A cell merged down over several rows shows its value for all of them, but stores it once."""
    origins: dict[int, Indices] = {}
    filled = 0
    for position, top, bottom in choice.merged:
        if top < min(bottom, height - 1) and 0 <= position < len(columns):
            if position not in origins:
                origins[position] = np.arange(height)
            origins[position][top : bottom + 1] = top
            filled += 1
    for position, rows in origins.items():
        columns[position] = columns[position].at(rows)
    message = f"Where rows share a merged cell ({counted(filled, 'place')}), each has its value."
    return [Notice("merged-cells", message, severity="info")] if filled else []
