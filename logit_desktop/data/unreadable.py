"""Cells such as "<0.5" in a column of numbers, which the user must correct or mark missing."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from logit_desktop.data.censored import HALF, limit_in
from logit_desktop.data.columns import FEW_LEVELS, Column, Kind, unreadable_cells
from logit_desktop.data.options import ReadOptions, reread
from logit_desktop.data.table import Table
from logit_desktop.data.typed_number import read_typed_number
from logit_desktop.data.units import stated_unit
from logit_desktop.digits import exact
from logit_desktop.messages import Cell, Notice, Remedy, UserError, counted, listed, quoted

SAMPLE_ROWS = 500
MOST_NAMED = 5
MOST_EXAMPLES = 3
MOST_CORRECTED = 500
MOST_MARKED = 10_000
LONGEST_EXCERPT = 40
WHY_LIMITS_COUNT = "since leaving out extreme results biases the model."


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
    advice = (
        f"Correct {'it or mark it' if one else 'them or mark them'} as missing before using this "
        "column."
    )
    if has_limits(column):
        advice = f"Give {'it' if one else 'them'} a number, {WHY_LIMITS_COUNT}"
    elif len(rows) > MOST_NAMED and column.kind == "number":
        advice = "Correct them all at once on the Data page, or mark them as missing."
    return Notice(
        "unreadable",
        f"{quoted(column.name)} holds {column.kind}s, but {counted(len(rows), 'cell')} cannot be "
        f"read as {f'a {column.kind}' if one else f'{column.kind}s'}: "
        f"{examples(table, column, rows)}. {advice}",
        tuple(remedies),
        cells=cells_at(column, rows),
    )


def examples(table: Table, column: Column, rows: Sequence[int]) -> str:
    if len(rows) <= MOST_NAMED:
        return named_cells(table, column, rows)
    firsts: dict[str, int] = {}
    for row in rows[:SAMPLE_ROWS]:
        firsts.setdefault(column.text(row), row)
    return named_cells(table, column, rows, list(firsts.values())[:MOST_EXAMPLES])


def proposed_corrections(column: Column) -> list[tuple[str, int, str]]:
    """The commonest unreadable texts, each with its count and what might take its place.

    As is customary, that is half of a lower limit such as <5, and an upper limit itself.
    """
    halves = limit_corrections(column, HALF)
    return [(text, count, halves.get(text, _about(text))) for text, count in _commonest(column)]


def has_limits(column: Column) -> bool:
    """Judged by its first unreadable cells, so that the window can ask at any time."""
    if column.kind != "number":
        return False
    unit = stated_unit(column.name, column.unit)
    texts = set(islice(unreadable_cells(column).values(), SAMPLE_ROWS))
    return any(limit_in(text, unit) for text in texts)


def limit_corrections(column: Column, share: float) -> dict[str, str]:
    """The number for each result such as <5, taking this share of a lower limit."""
    unit = stated_unit(column.name, column.unit)
    limits = {text: limit_in(text, unit) for text in set(unreadable_cells(column).values())}
    return {text: exact(limit.number(share)) for text, limit in sorted(limits.items()) if limit}


def _commonest(column: Column) -> list[tuple[str, int]]:
    return Counter(unreadable_cells(column).values()).most_common(MOST_CORRECTED)


def _about(text: str) -> str:
    with suppress(UserError):
        if parts := re.fullmatch(r"[~≈]=? ?(.+)", text):
            return exact(read_typed_number(parts[1]))
    return text


def as_kind(options: ReadOptions, name: str, kind: Kind) -> Remedy:
    label = "Read as a category" if kind == "category" else f"Read as {kind}s"
    return reread(label, kinds={**options.kinds, name: kind})


def named_cells(
    table: Table, column: Column, rows: Sequence[int], chosen: Sequence[int] = ()
) -> str:
    """The `chosen` cells or the first few, each with its place: “<0.5” on line 18."""
    chosen = chosen or rows[:MOST_NAMED]
    named = [f"{excerpt(column.text(row))} on {table.place(row)}" for row in chosen]
    if len(rows) > len(chosen):
        named.append(f"{len(rows) - len(chosen):,} more")
    return listed(named, most=len(named))


def cells_at(column: Column, rows: Sequence[int]) -> tuple[Cell, ...]:
    return tuple(Cell(column.name, row) for row in rows[:MOST_MARKED])


def excerpt(text: str) -> str:
    """A cell or a line in quotes, cut short enough for a message."""
    text = " ".join(text.split())
    return quoted(text if len(text) <= LONGEST_EXCERPT else text[: LONGEST_EXCERPT - 1] + "…")
