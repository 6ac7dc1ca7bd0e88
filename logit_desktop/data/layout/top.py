"""What a grid's first rows settle: the columns' names, and where the data start."""

from dataclasses import dataclass, replace

import numpy as np

from logit_desktop.arrays import Indices
from logit_desktop.data.grid import Grid, RawColumn
from logit_desktop.data.layout.header import find_header, is_second_header, joined_names
from logit_desktop.data.layout.left_out import LeftOut
from logit_desktop.data.layout.profile import SAMPLE_ROWS, Profile, Row, is_rule
from logit_desktop.data.layout.row_names import with_row_names
from logit_desktop.data.names import tidy_name
from logit_desktop.data.options import NO_HEADER, ReadOptions, reread
from logit_desktop.messages import Notice, Remedy, UserError

LONGEST_UNIT = 15
MOST_TITLE_LINES = 10


@dataclass(frozen=True, eq=False)
class Top:
    """`grid` has the first rows, with any units and labels. `rows` are those below the header."""

    grid: Grid
    header: int | None
    names: Row
    rows: Indices
    profile: Profile
    notices: tuple[Notice, ...]


def read_top(grid: Grid, rows: Indices, options: ReadOptions) -> Top:
    """`rows` are those that are not blank."""
    require_rows(rows)
    grid = replace(grid, notices=())
    if options.header_row in (None, grid.lines[rows[0]]):
        grid = with_row_names(grid, rows)
    header, rows, profile, notices = _cut_top(grid, rows, options)
    names = [""] * len(grid.columns)
    if header is not None:
        names = grid.rows(np.array([header]))[0]
        if len(rows) > 1 and not options.keep_all_rows:
            below = grid.rows(rows[:1])[0]
            if is_rule(below):
                rows = rows[1:]
            elif is_second_header(profile, names, below):
                names, columns = _with_second_header(names, below, list(grid.columns))
                grid = replace(grid, columns=tuple(columns))
                # Qualtrics adds a third row, of its own names for the questions.
                extra = 2 if grid.rows(rows[1:2])[0][0].startswith('{"ImportId"') else 1
                second = LeftOut("second-header", "read as part of the header")
                notices.append(second.add(grid, rows[:extra]).notice())
                rows = rows[extra:]
    require_rows(rows)
    return Top(grid, header, names, rows, profile, (*grid.notices, *notices))


def require_rows(rows: Indices) -> None:
    if not len(rows):
        raise UserError("There are no data rows: at most, there is a header.", code="no-rows")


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
    require_rows(rows[start:])
    notices = []
    titles = rows[: start if header is None else header]
    if len(titles):
        undo = _names_from(grid, int(titles[0]))
        notice = LeftOut("titles", "left out above the table").add(grid, titles).notice(undo)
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
