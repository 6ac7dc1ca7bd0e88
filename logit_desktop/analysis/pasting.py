"""Cells copied from a spreadsheet, as edits of a table."""

import csv
import io
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from logit_desktop.analysis.table_edits import AddRows, ChangeKind, Edit, SetCell
from logit_desktop.arrays import Indices
from logit_desktop.data.columns import CategoryColumn, Column, TextColumn
from logit_desktop.data.table import Table
from logit_desktop.messages import UserError, counted, quoted

MOST_PASTED_CELLS = 5_000
MOST_NEW_VALUES = 100
# The csv module's limit for one cell, which no text within this one can pass.
MOST_PASTED_LETTERS = 131_072


def is_blank(table: Table) -> bool:
    return all(isinstance(each, TextColumn) and not any(each.values) for each in table.columns)


def pasted(
    table: Table, text: str, rows: range, places: range, order: Indices | None
) -> list[Edit]:
    """From the first selected cell on. One value fills the selection, and rows are added as needed.

    `rows` count down the table as it is sorted by `order`, and `places` along its columns.
    """
    _require_few(text.count("\n") - 1, len(text))
    lines = [line or [""] for line in csv.reader(io.StringIO(text, newline=""), delimiter="\t")]
    if not lines:
        raise UserError("There is nothing to paste. Copy some cells first.")
    columns = table.columns[places.start :]
    if len(lines) > 1 and _are_headings(lines[0], columns):
        lines = lines[1:]
    elif len(lines) == len(lines[0]) == 1:
        _require_few(len(rows) * len(places))
        lines = [lines[0] * len(places)] * len(rows)
    _require_few(sum(map(len, lines)))
    if (width := max(map(len, lines))) > len(columns):
        raise UserError(
            f"The copied cells are {width:,} columns wide, but from {quoted(columns[0].name)} on "
            f"the table has {counted(len(columns), 'column')}. Add columns, or paste further left."
        )
    lacking = rows.start + len(lines) - table.row_count
    edits: list[Edit] = [AddRows(lacking)] if lacking > 0 else []
    cells: dict[Column, list[SetCell]] = defaultdict(list)
    for place, line in enumerate(lines, rows.start):
        row = place if order is None or place >= len(order) else int(order[place])
        for column, cell in zip(columns, line, strict=False):
            cells[column].append(SetCell(column.name, row, cell))
    return edits + [edit for column in cells for edit in _filling(table, column, cells[column])]


def _filling(table: Table, column: Column, cells: list[SetCell]) -> Sequence[Edit]:
    """So many different values are names or IDs, and each would become a category."""
    known = column.levels if isinstance(column, CategoryColumn) else ()
    if len({each.text for each in cells}.difference(known)) <= MOST_NEW_VALUES:
        return cells
    if known:
        raise UserError(
            f"That would give the category {quoted(column.name)} over {MOST_NEW_VALUES} new "
            "values. If they are names or IDs, first change its Type to Text or ID."
        )
    # An empty column takes its type from the first value that it gets.
    first = next((each for each in cells if each.text.strip()), cells[0])
    if isinstance(replace(first, row=0).apply(table)[column.name], CategoryColumn):
        return [first, ChangeKind(column.name, "text"), *(c for c in cells if c is not first)]
    return cells


def _are_headings(line: Sequence[str], columns: Sequence[Column]) -> bool:
    """A whole column is copied with its name, which would push each value down a row."""
    return all(
        cell in (each.name, f"{each.name} ({each.unit})")
        for each, cell in zip(columns, line, strict=False)
    )


def _require_few(cells: int, letters: int = 0) -> None:
    if cells > MOST_PASTED_CELLS or letters > MOST_PASTED_LETTERS:
        raise UserError(
            f"At most {MOST_PASTED_CELLS:,} cells, with {MOST_PASTED_LETTERS:,} characters, can be "
            "pasted into a table. For more, choose Edit > Paste as a New Table.",
            code="too-large",
        )
