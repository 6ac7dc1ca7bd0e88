"""Cells such as "<0.5" in a column of numbers, which the user must correct or mark missing."""

from collections.abc import Sequence

from logit_desktop.data.columns import FEW_LEVELS, Column, Kind, unreadable_cells
from logit_desktop.data.options import ReadOptions, reread
from logit_desktop.data.table import Table
from logit_desktop.messages import Cell, Notice, Remedy, counted, listed, quoted

SAMPLE_ROWS = 500
MOST_NAMED = 5
MOST_MARKED = 10_000
LONGEST_EXCERPT = 40


def unreadable_notice(table: Table, column: Column | str) -> Notice:
    if isinstance(column, str):
        column = table[column]
    rows = sorted(unreadable_cells(column))
    one = len(rows) == 1
    options = table.read_with
    remedies = [
        reread(
            f"Mark {'it' if one else 'them'} as missing",
            unreadable_as_missing=(*options.unreadable_as_missing, column.name),
        )
    ]
    # Stages such as 1, 2, 3 and 4a are not measurements at all.
    if column.kind == "number" and column.name not in options.kinds:
        sample = range(0, len(column), len(column) // SAMPLE_ROWS + 1)
        if len(set(map(column.text, sample))) <= FEW_LEVELS:
            remedies.append(as_kind(options, column.name, "category"))
    return Notice(
        "unreadable",
        f"{quoted(column.name)} holds {column.kind}s, but {counted(len(rows), 'cell')} cannot be "
        f"read as {f'a {column.kind}' if one else f'{column.kind}s'}: "
        f"{named_cells(table, column, rows)}. Correct "
        f"{'it or mark it' if one else 'them or mark them'} as missing before using this column.",
        tuple(remedies),
        cells=cells_at(column, rows),
    )


def as_kind(options: ReadOptions, name: str, kind: Kind) -> Remedy:
    label = "Read as a category" if kind == "category" else f"Read as {kind}s"
    return reread(label, kinds={**options.kinds, name: kind})


def named_cells(table: Table, column: Column, rows: Sequence[int]) -> str:
    """The first few cells, each with its place: “<0.5” on line 18."""
    named = [f"{excerpt(column.text(row))} on {table.place(row)}" for row in rows[:MOST_NAMED]]
    if len(rows) > MOST_NAMED:
        named.append(f"{len(rows) - MOST_NAMED:,} more")
    return listed(named, most=len(named))


def cells_at(column: Column, rows: Sequence[int]) -> tuple[Cell, ...]:
    return tuple(Cell(column.name, row) for row in rows[:MOST_MARKED])


def excerpt(text: str) -> str:
    """A cell or a line in quotes, cut short enough for a message."""
    text = " ".join(text.split())
    return quoted(text if len(text) <= LONGEST_EXCERPT else text[: LONGEST_EXCERPT - 1] + "…")
