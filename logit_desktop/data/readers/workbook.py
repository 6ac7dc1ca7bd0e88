"""Excel and OpenDocument workbooks."""

import re
import zipfile
import zlib
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from logit_desktop.arrays import Indices
from logit_desktop.data import refusals
from logit_desktop.data.formats import ZIP_SIGNATURE
from logit_desktop.data.grid import Grid, RawColumn
from logit_desktop.data.limits import check_shape, check_unpacked_size
from logit_desktop.data.options import ReadOptions, reread
from logit_desktop.data.readers.isolation import isolated
from logit_desktop.data.readers.sheets import Cells, Choice, read_sheet
from logit_desktop.jobs import Job
from logit_desktop.messages import Notice, UserError, counted, listed, quoted

MOST_SHEETS_OFFERED = 4


def read(source: Path, options: ReadOptions, most_rows: int | None) -> Job[Grid]:
    damaged = refusals.damaged(source, "workbook")
    with source.open("rb") as file:
        is_zip = file.read(len(ZIP_SIGNATURE)) == ZIP_SIGNATURE
    try:
        if is_zip:
            _check_archive(source)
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
