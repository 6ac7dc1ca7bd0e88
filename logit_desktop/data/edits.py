"""Changes to a table. Each gives a new Table that shares the columns it left alone."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from logit_desktop.arrays import Codes, Indices
from logit_desktop.data.columns import (
    CategoryColumn,
    Column,
    DateColumn,
    Kind,
    NumberColumn,
    ScaleColumn,
    TextColumn,
    natural_key,
    unreadable_cells,
)
from logit_desktop.data.levels import LevelFinder
from logit_desktop.data.names import default_name, distinct_names, tidy_name
from logit_desktop.data.table import Table
from logit_desktop.data.typed_number import read_typed_number
from logit_desktop.data.units import stated_unit, without_unit
from logit_desktop.messages import Cell, UserError, quoted

NO_ROW = -1


def empty_table(rows: int = 20, columns: int = 4, name: str = "New table") -> Table:
    return Table(name, tuple(_blank(default_name(at), rows) for at in range(columns)))


def set_cell(table: Table, cell: Cell, text: str) -> Table:
    """Put typed text into a cell. Nothing typed means missing."""
    column, text = table[cell.column], tidy_name(text)
    if not text:
        return mark_missing(table, [cell])
    if isinstance(column, TextColumn) and not any(column.values):
        column = _blank_for(column, text)
    if isinstance(column, CategoryColumn):
        column, code = _with_level(column, text)
        return _replaced(table, cell.column, _filled(column, [cell.row], code))
    value: object = text
    if isinstance(column, NumberColumn):
        value = _typed_amount(text, column)
    elif isinstance(column, DateColumn):
        from logit_desktop.data.cells.dates import read_typed_date  # polars is slow to import

        value = read_typed_date(text)
    return _replaced(table, cell.column, _filled(column, [cell.row], value))


def mark_missing(table: Table, cells: Iterable[Cell]) -> Table:
    rows: dict[str, list[int]] = defaultdict(list)
    for cell in cells:
        rows[cell.column].append(cell.row)
    for name, chosen in rows.items():
        table = mark_rows_missing(table, name, chosen)
    return table


def mark_rows_missing(table: Table, name: str, rows: list[int] | Indices) -> Table:
    if not len(rows):
        return table
    return _replaced(table, name, _filled(table[name], rows, _gap(table[name])))


def mark_unreadable_missing(table: Table, name: str) -> Table:
    return mark_missing(table, (Cell(name, row) for row in unreadable_cells(table[name])))


def rename_column(table: Table, name: str, new_name: str) -> Table:
    if tidy_name(new_name) == name:
        return table
    return _replaced(table, name, replace(table[name], name=_free_name(table, new_name)))


def set_unit(table: Table, name: str, unit: str) -> Table:
    """Cells that could not be read for having this unit in them become numbers."""
    column = replace(table[name], unit=tidy_name(unit))
    if isinstance(column, NumberColumn) and column.unreadable:
        numbers = {}
        for text in set(column.unreadable.values()):
            if (number := without_unit(text, column.unit)) != text:
                with suppress(UserError):
                    numbers[text] = read_typed_number(number)
        column = _corrected(column, numbers)
    return _replaced(table, name, column)


def change_kind(table: Table, name: str, kind: Kind) -> Table:
    """Read the column's cells again as another kind. Those that do not fit become unreadable."""
    from logit_desktop.data.cells.convert import converted  # polars is slow to import

    if table[name].kind == kind:
        return table
    return _replaced(table, name, converted(table, table[name], kind))


def rename_levels(table: Table, name: str, new_names: Mapping[str, str]) -> Table:
    """Levels that end up with one name are merged, and the name "" stands for missing.

    Among numbers, it is the unreadable cells that get new values.
    """
    if isinstance(numbers := table[name], NumberColumn) and numbers.unreadable:
        values = {old: _new_amount(old, new, numbers) for old, new in new_names.items()}
        return _replaced(table, name, _corrected(numbers, values))
    column = table[name].categories
    if gaps := tidy_name(new_names.get("", "")):
        others = {level: new for level, new in new_names.items() if level}
        column, code = _with_level(rename_levels(table, name, others)[name].categories, gaps)
        return _replaced(table, name, _filled(column, np.flatnonzero(table[name].missing), code))
    for level in filter(None, new_names):
        if level not in column.levels:
            raise UserError(f"{quoted(name)} has no value {quoted(level)}.", code="no-such-level")
    renamed = [tidy_name(new_names.get(level, level)) for level in column.levels]
    levels = _in_order(column, [level for level in dict.fromkeys(renamed) if level])
    return _replaced(table, name, _recoded(column, renamed, levels))


def add_rows(table: Table, count: int = 1, before: int | None = None) -> Table:
    at = table.row_count if before is None else before
    return _rows_of(table, np.insert(np.arange(table.row_count), at, np.full(count, NO_ROW)))


def remove_rows(table: Table, rows: Iterable[int]) -> Table:
    return _rows_of(table, np.delete(np.arange(table.row_count), np.fromiter(rows, np.intp)))


def add_column(table: Table, name: str | None = None, before: int | None = None) -> Table:
    columns = list(table.columns)
    if name is None:
        name = distinct_names([*(column.name for column in columns), default_name(len(columns))])[
            -1
        ]
    at = len(columns) if before is None else before
    columns.insert(at, _blank(_free_name(table, name), table.row_count))
    return replace(table, columns=tuple(columns))


def remove_columns(table: Table, names: Iterable[str]) -> Table:
    removed = {table[name] for name in names}
    kept = tuple(column for column in table.columns if column not in removed)
    if not kept:
        raise UserError("A table needs at least one column.", code="no-columns")
    return replace(table, columns=kept)


def _typed_amount(text: str, column: NumberColumn) -> float:
    """The unit may be typed too, but a unit such as 1000 is never cut off a number."""
    with suppress(UserError):
        return read_typed_number(text)
    return read_typed_number(without_unit(text, stated_unit(column.name, column.unit)))


def _new_amount(old: str, new: str, column: NumberColumn) -> float:
    try:
        return _typed_amount(tidy_name(new), column) if tidy_name(new) else np.nan
    except UserError as error:
        message = f"{quoted(new)} cannot take the place of {quoted(old)}. {error}"
        raise UserError(message, code=error.notice.code) from None


def _corrected(column: NumberColumn, numbers: Mapping[str, float]) -> NumberColumn:
    """With a number for each unreadable cell that has one of these texts."""
    rows = [row for row, text in column.unreadable.items() if text in numbers]
    corrected = _filled(column, rows, [numbers[column.unreadable[row]] for row in rows])
    assert isinstance(corrected, NumberColumn)
    return corrected


def _replaced(table: Table, name: str, new: Column) -> Table:
    return replace(table, columns=tuple(new if old.name == name else old for old in table.columns))


def _free_name(table: Table, typed: str) -> str:
    name = tidy_name(typed)
    if not name:
        raise UserError("Type a name for the column.", code="column-name")
    if name in table:
        raise UserError(
            f"There is a column {quoted(name)} already. Type another name.", code="column-name"
        )
    return name


def _blank(name: str, rows: int) -> TextColumn:
    return TextColumn(name=name, values=np.full(rows, "", object))


def _blank_for(blank: TextColumn, text: str) -> Column:
    """An empty column of the kind that its first value has."""
    from logit_desktop.data.cells.dates import DATE, no_moments  # polars is slow to import

    rows = len(blank)
    column: Column
    if re.fullmatch(r"0\d+|\d{16,}", text):
        return blank
    if re.match(DATE, text):
        column = DateColumn(name=blank.name, values=no_moments(rows))
    elif re.fullmatch(r"[-+−]?[.,]?\d[\d., ]*([eE][-+]?\d+)?%?", text):
        column = NumberColumn(name=blank.name, values=np.full(rows, np.nan))
    else:
        column = CategoryColumn(name=blank.name, codes=np.full(rows, -1, np.int32), levels=())
    return replace(column, label=blank.label, unit=blank.unit)


def _gap(column: Column) -> object:
    return {"number": np.nan, "date": "NaT", "category": -1, "text": ""}[column.kind]


def _filled(column: Column, rows: list[int] | Indices, value: Any) -> Column:
    if isinstance(column, CategoryColumn):
        codes = column.codes.copy()
        codes[rows] = value
        vacated = np.unique(column.codes[rows])
        return _without_unused(replace(column, codes=codes), vacated[vacated >= 0].tolist())
    assert isinstance(column, ScaleColumn | TextColumn)
    values = column.values.copy()
    values[rows] = value
    changes: dict[str, Any] = {"values": values}
    if unreadable := unreadable_cells(column):
        settled = set(rows)
        changes["unreadable"] = {
            row: text for row, text in unreadable.items() if row not in settled
        }
    return replace(column, **changes)


def _rows_of(table: Table, rows: Indices) -> Table:
    """The table with these rows, in this order, and an empty row for each NO_ROW."""
    lines = None if table.lines is None else np.append(table.lines, 0)[rows]
    columns = tuple(_column_rows(column, rows) for column in table.columns)
    return replace(table, columns=columns, lines=lines)


def _column_rows(column: Column, rows: Indices) -> Column:
    if isinstance(column, CategoryColumn):
        codes = np.append(column.codes, np.int32(-1))[rows]
        return _without_unused(replace(column, codes=codes), range(len(column.levels)))
    assert isinstance(column, ScaleColumn | TextColumn)
    gap = np.array([_gap(column)], column.values.dtype)
    changes: dict[str, Any] = {"values": np.append(column.values, gap)[rows]}
    if unreadable := unreadable_cells(column):
        moved = np.flatnonzero(np.isin(rows, list(unreadable))).tolist()
        changes["unreadable"] = {row: unreadable[int(rows[row])] for row in moved}
    return replace(column, **changes)


def _with_level(column: CategoryColumn, text: str) -> tuple[CategoryColumn, int]:
    if (level := LevelFinder(column.levels).find(text)) is not None:
        return column, column.levels.index(level)
    levels = _in_order(column, [*column.levels, text])
    return _recoded(column, column.levels, levels), levels.index(text)


def _in_order(column: CategoryColumn, levels: list[str]) -> list[str]:
    """Sorted, unless the column has an order of its own, such as that of its codes."""
    is_sorted = list(column.levels) == sorted(column.levels, key=natural_key)
    return sorted(levels, key=natural_key) if is_sorted else levels


def _without_unused(column: CategoryColumn, suspects: Iterable[int]) -> CategoryColumn:
    unused = {column.levels[code] for code in suspects if not column.counts[code]}
    if not unused:
        return column
    return _recoded(column, column.levels, [name for name in column.levels if name not in unused])


def _recoded(column: CategoryColumn, becomes: Iterable[str], levels: list[str]) -> CategoryColumn:
    """Each old level `becomes` one of the new `levels`, or else missing."""
    code_of = {level: code for code, level in enumerate(levels)}
    new_codes: Codes = np.array([*(code_of.get(level, -1) for level in becomes), -1], np.int32)
    return replace(column, codes=new_codes[column.codes], levels=tuple(levels))
