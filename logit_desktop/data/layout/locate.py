"""Cuts the table out of a grid, and says what was left out."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from logit_desktop.arrays import Indices
from logit_desktop.data.grid import Grid, RawColumn
from logit_desktop.data.layout import asides
from logit_desktop.data.layout.header import (
    column_names,
    find_header,
    is_second_header,
    joined_names,
)
from logit_desktop.data.layout.profile import SAMPLE_ROWS, Profile, Row, is_rule
from logit_desktop.data.layout.ragged import check_widths
from logit_desktop.data.layout.row_names import with_row_names
from logit_desktop.data.names import tidy_name
from logit_desktop.data.options import DELIMITERS, NO_HEADER, ReadOptions, reread
from logit_desktop.data.unreadable import excerpt
from logit_desktop.messages import Notice, Remedy, UserError, listed

LONGEST_UNIT = 15
MOST_TITLE_LINES = 10
KEEP_ROWS = reread("Read as data", keep_all_rows=True)


def locate_table(grid: Grid, options: ReadOptions, keep_blank: bool = False) -> Grid:
    """The same grid with named columns, and only the rows that are data.

    `keep_blank` keeps rows of empty cells among them, so that scores line up with the file.
    """
    if grid.named:
        _require_rows(grid.lines if grid.columns else grid.lines[:0])
        names = column_names([column.name for column in grid.columns], options)
        named = (replace(old, name=new) for old, new in zip(grid.columns, names, strict=True))
        return replace(grid, columns=tuple(named))

    blank = asides.blank_rows(grid)
    rows = np.delete(np.arange(len(grid.lines)), blank)
    _require_rows(rows)
    if options.header_row in (None, grid.lines[rows[0]]):
        grid = with_row_names(grid, rows)
    header, rows, profile, notices = _cut_top(grid, rows, options)
    names = [""] * len(grid.columns)
    columns = list(grid.columns)
    if header is not None:
        names = grid.rows(np.array([header]))[0]
        if len(rows) > 1 and not options.keep_all_rows:
            below = grid.rows(rows[:1])[0]
            if is_rule(below):
                rows = rows[1:]
            elif is_second_header(profile, names, below):
                names, columns = _with_second_header(names, below, columns)
                # Qualtrics adds a third row, of its own names for the questions.
                extra = 2 if grid.rows(rows[1:2])[0][0].startswith('{"ImportId"') else 1
                what = "read as part of the header"
                notices.append(_rows_notice(grid, "second-header", what, rows[:extra], KEEP_ROWS))
                rows = rows[extra:]
    _require_rows(rows)
    if not options.keep_all_rows:
        rows, found = _cut_asides(grid, profile, names, rows)
        notices += found
        _require_rows(rows)
    check_widths(grid, header, rows, options)
    if keep_blank and len(blank := blank[(rows[0] < blank) & (blank < rows[-1])]):
        # A line with nothing on it is only spacing, unless the table has one column.
        is_row = grid.widths is None or grid.widths[blank] >= grid.widths[rows[0]]
        rows = np.union1d(rows, blank[np.broadcast_to(is_row, blank.shape)])

    unbroken = rows[-1] - rows[0] + 1 == len(rows)
    columns = [column.at(slice(rows[0], rows[-1] + 1) if unbroken else rows) for column in columns]
    kept = [
        (name, column)
        for name, column in zip(names, columns, strict=True)
        if name or not _is_empty(column)
    ]
    names = column_names([name for name, _ in kept], options)
    notices += _splitting_notices(grid, profile, names, options)
    return replace(
        grid,
        columns=tuple(replace(old, name=new) for (_, old), new in zip(kept, names, strict=True)),
        lines=grid.lines[rows],
        found=replace(
            grid.found, header_row=NO_HEADER if header is None else int(grid.lines[header])
        ),
        named=True,
        widths=None,
        notices=(*grid.notices, *notices),
    )


def _splitting_notices(
    grid: Grid, profile: Profile, names: list[str], options: ReadOptions
) -> list[Notice]:
    """Signs that the lines were not split where their author meant them to be."""
    if options.delimiter:
        return []
    if len(names) == 1 and (signs := [sign for sign in ",;|" if sign in names[0]]):
        message = (
            f"There is only one column, {excerpt(names[0])}, which looks like several joined by "
            f"{DELIMITERS[signs[0]]}. Split it with the spreadsheet’s Text to Columns, and save it."
        )
        return [Notice("one-column", message)]
    if grid.found.delimiter == " " and not profile.valued:
        remedy = reread("Read it as a single column", delimiter="\t")
        return [
            Notice("split-at-spaces", "The lines were split into columns at spaces.", (remedy,))
        ]
    return []


def _require_rows(rows: Indices) -> None:
    if not len(rows):
        raise UserError("There are no data rows: at most, there is a header.", code="no-rows")


def _is_empty(column: RawColumn) -> bool:
    return all(asides.is_blank(cells).all() for cells in (column.cells[:SAMPLE_ROWS], column.cells))


def _cut_top(
    grid: Grid, rows: Indices, options: ReadOptions
) -> tuple[int | None, Indices, Profile, list[Notice]]:
    """The header's row, the rows below it, what they look like, and what lay above."""
    if options.header_row not in (None, NO_HEADER):
        rows = rows[grid.lines[rows] >= options.header_row]
        if not len(rows) or grid.lines[rows[0]] != options.header_row:
            raise UserError(
                f"There are no column names on {grid.line_word} {options.header_row}.",
                reread("Find the header automatically", header_row=None),
                code="no-such-header",
            )
    profile = Profile.of(grid.rows(rows[:SAMPLE_ROWS]))
    if options.header_row == NO_HEADER:
        return None, rows, profile, []
    if options.header_row is not None:
        return int(rows[0]), rows[1:], profile, []

    header, start = find_header(profile, grid.lines[rows[:SAMPLE_ROWS]].tolist())
    _require_rows(rows[start:])
    notices = []
    titles = rows[: start if header is None else header]
    if len(titles):
        undo = _names_from(grid, int(titles[0]))
        notice = _rows_notice(grid, "titles", "left out above the table", titles, undo)
        # So many lines may be another table, and the one that was meant.
        many = len(titles) > min(MOST_TITLE_LINES, len(rows) - start + 2)
        notices.append(replace(notice, severity="warning") if many else notice)
    if header is None:
        message = (
            f"There seem to be no column names: {grid.place(rows[start])} looks like data and "
            "was kept as data. The columns are called “column 1”, “column 2” and so on."
        )
        notices.append(Notice("no-header", message, (_names_from(grid, int(rows[start])),)))
        return None, rows[start:], profile, notices
    if profile.values(profile.sample[header]):
        message = (
            f"The column names were taken from {grid.place(rows[header])}, although some of them "
            "are numbers. If it is data, the table has lost a row."
        )
        undo = reread("There are no column names", header_row=NO_HEADER)
        notices.append(Notice("numbers-as-names", message, (undo,)))
    return int(rows[header]), rows[start:], profile, notices


def _names_from(grid: Grid, row: int) -> Remedy:
    return reread(f"Take the names from {grid.place(row)}", header_row=int(grid.lines[row]))


def _with_second_header(
    names: Row, below: Row, columns: list[RawColumn]
) -> tuple[Row, list[RawColumn]]:
    if any(lower and not upper for upper, lower in zip(names, below, strict=True)):
        return joined_names(names, below), columns
    extras = [
        tidy_name(lower) if lower != upper and lower.strip("-–—") else ""
        for upper, lower in zip(names, below, strict=True)
    ]
    if max(map(len, extras)) > LONGEST_UNIT:
        return names, [replace(old, label=new) for old, new in zip(columns, extras, strict=True)]
    units = [extra[1:-1] if extra[:1] + extra[-1:] in ("()", "[]") else extra for extra in extras]
    return names, [replace(old, unit=new) for old, new in zip(columns, units, strict=True)]


def _cut_asides(
    grid: Grid, profile: Profile, names: Row, rows: Indices
) -> tuple[Indices, list[Notice]]:
    totals, notes = asides.closing_rows(grid, profile, rows)
    rows = rows[: len(rows) - len(totals) - len(notes)]
    within = asides.subtotals(grid, profile, rows)
    repeats = asides.repeated_headers(grid, names, rows) if any(names) else []
    if within or repeats:
        rows = rows[~np.isin(rows, within + repeats)]
    findings = (
        ("totals", "left out as a total or summary", within + totals),
        ("notes", "left out as a note below the table", notes),
        ("repeated-header", "left out as a repeat of the header", repeats),
    )
    return rows, [_rows_notice(grid, *finding, KEEP_ROWS) for finding in findings if finding[2]]


def _rows_notice(
    grid: Grid, code: str, what: str, rows: Sequence[int] | Indices, undo: Remedy
) -> Notice:
    one = len(rows) == 1
    lines = listed(str(grid.lines[row]) for row in rows)
    text = excerpt(", ".join(filter(None, grid.rows(np.array(rows[:1]))[0])))
    message = (
        f"{grid.line_word.capitalize()}{'' if one else 's'} {lines} "
        f"({'' if one else 'starting '}{text}) {'was' if one else 'were'} {what}."
    )
    return Notice(code, message, (undo,), "info")
