"""R's `write.table` starts each line with a row name, and gives that column no cell in the header.

A stray delimiter in every line has the same shape, so more than the shape is asked for.
"""

from dataclasses import replace

import polars as pl

from logit_desktop.arrays import Indices
from logit_desktop.data.grid import Grid
from logit_desktop.data.layout.asides import is_blank
from logit_desktop.data.layout.profile import SAMPLE_ROWS, Profile
from logit_desktop.data.names import is_identifier_name
from logit_desktop.messages import Notice, quoted

ROW_NAMES = "row ID"


def with_row_names(grid: Grid, rows: Indices) -> Grid:
    """The grid with its header moved one column to the right, if the lines have row names."""
    if not _has_row_names(grid, rows):
        return grid
    assert grid.widths is not None
    names = [ROW_NAMES, *grid.rows(rows[:1])[0]]
    columns = tuple(
        replace(column, cells=column.cells.clone().scatter(int(rows[0]), name or None))
        for column, name in zip(grid.columns, names, strict=False)
    )
    widths = grid.widths.copy()
    widths[rows[0]] += 1
    message = (
        "The header has one cell fewer than the other lines, as when R writes row names. The first "
        f"column was called {quoted(ROW_NAMES)}, and {quoted(names[1])} is the second."
    )
    notice = Notice("row-names", message, severity="info" if grid.starts_quoted else "warning")
    return replace(grid, columns=columns, widths=widths, notices=(*grid.notices, notice))


def _has_row_names(grid: Grid, rows: Indices) -> bool:
    if grid.widths is None or len(rows) < 2:
        return False
    width, body = int(grid.widths[rows[0]]), rows[1:]
    if grid.widths[body[0]] != width + 1 or (grid.widths[body] != width + 1).any():
        return False
    if is_blank(grid.columns[width].cells).all():
        return False  # a delimiter ends each line
    first = grid.columns[0].cells.gather(body)
    if first.has_nulls() or first.n_unique() < len(first):
        return False
    profile = Profile.of(grid.rows(body[:SAMPLE_ROWS]))
    if profile.words_for_values(profile.sample[0]):
        return False  # a title, above the real header
    numbers = first.cast(pl.Int64, strict=False)
    counts_up = not numbers.has_nulls() and numbers.is_sorted()
    if grid.starts_quoted:
        return width > 1 or counts_up
    # Without quotes, a comma may be a decimal one, and the numbers may be those of the patients.
    first_name = grid.rows(rows[:1])[0][0]
    is_doubtful = grid.found.delimiter == "," or width == 1 or is_identifier_name(first_name)
    return counts_up and not is_doubtful
