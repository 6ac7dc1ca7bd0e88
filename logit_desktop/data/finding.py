"""Finding a value in a table."""

from contextlib import suppress

import numpy as np

from logit_desktop.arrays import Indices, Mask
from logit_desktop.data.columns import (
    CategoryColumn,
    Column,
    NumberColumn,
    level_key,
    unreadable_cells,
)
from logit_desktop.data.names import tidy_name
from logit_desktop.data.table import Table
from logit_desktop.data.typed_number import read_typed_number
from logit_desktop.messages import Cell, UserError


def find_value(
    table: Table, text: str, after: Cell | None = None, order: Indices | None = None
) -> Cell | None:
    """The next cell, row by row and around the end, that equals a number or contains a text.

    `order` is the order of the rows on screen, where the table is shown sorted.
    """
    if not level_key(text) or not table.row_count:
        return None
    rows = np.arange(table.row_count) if order is None else order
    width = len(table.columns)
    start = 0
    if after is not None:
        shown_at = int(np.argmax(rows == after.row))
        start = shown_at * width + table.columns.index(table[after.column]) + 1
    places = np.concatenate(
        [
            np.flatnonzero(_holds(column, text)[rows]) * width + position
            for position, column in enumerate(table.columns)
        ]
    )
    if not len(places):
        return None
    shown_at, position = divmod(
        int(places[((places - start) % (len(rows) * width)).argmin()]), width
    )
    return Cell(table.columns[position].name, int(rows[shown_at]))


def _holds(column: Column, text: str) -> Mask:
    key = level_key(text)
    found = np.zeros(len(column), bool)
    if isinstance(column, NumberColumn):
        with suppress(UserError):
            found = column.values == read_typed_number(text)
    elif isinstance(column, CategoryColumn):
        found = np.array([*(key in level_key(level) for level in column.levels), False])[
            column.codes
        ]
    else:
        from logit_desktop.data.grid import column_texts  # polars is slow to import

        holds = (
            column_texts(column)
            .str.to_lowercase()
            .str.contains(tidy_name(text).lower(), literal=True)
        )
        found = holds.fill_null(False).to_numpy(writable=True)
    found[[row for row, cell in unreadable_cells(column).items() if key in level_key(cell)]] = True
    return found
