"""A table, out of a project and into it."""

from typing import Any

import numpy as np

from logit_desktop.analysis.review import review
from logit_desktop.data import limits
from logit_desktop.data.columns import (
    CategoryColumn,
    Column,
    DateColumn,
    NumberColumn,
    ScaleColumn,
    TextColumn,
    unreadable_cells,
)
from logit_desktop.data.options import ReadOptions
from logit_desktop.data.table import Table
from logit_desktop.jobs import Job, Progress
from logit_desktop.storage import stored
from logit_desktop.storage.members import AnyArray, Packer, Unpacker, require

_ARRAY_TYPES: dict[stored.ColumnKind, stored.ArrayType] = {
    "number": "float64",
    "category": "int32",
    "text": "text",
    "date": "seconds",
}


def pack_table(packer: Packer, table: Table) -> stored.Table:
    # Edits can take a table past what may be opened again.
    limits.check_shape(table.row_count, len(table.columns))
    return stored.Table(
        name=table.name,
        columns=tuple(_pack_column(packer, column) for column in table.columns),
        lines=None if table.lines is None else packer.array(table.lines, "int64"),
        line_word=table.line_word,
        read_with=packer.stored(table.read_with, stored.ReadOptions),
    )


def _pack_column(packer: Packer, column: Column) -> stored.Column:
    values: AnyArray
    if isinstance(column, CategoryColumn):
        values, levels = column.codes, column.levels
    else:
        assert isinstance(column, ScaleColumn | TextColumn)
        values, levels = column.values, ()
    unreadable = None
    if cells := unreadable_cells(column):
        unreadable = stored.Unreadable(
            rows=packer.array(np.fromiter(cells, np.int64), "int64"),
            texts=packer.array(np.fromiter(cells.values(), object), "text"),
        )
    return stored.Column(
        kind=column.kind,
        name=column.name,
        label=column.label,
        unit=column.unit,
        values=packer.array(values, _ARRAY_TYPES[column.kind]),
        levels=levels,
        unreadable=unreadable,
    )


def unpack_table(unpacker: Unpacker, table: stored.Table) -> Job[Table]:
    rows, count = table.columns[0].values.shape[0], len(table.columns)
    require(len({column.name for column in table.columns}) == count, "two columns share a name")
    lines = None if table.lines is None else unpacker.array(table.lines, "int64", rows)
    columns: list[Column] = []
    for each in table.columns:
        yield Progress("Looking at the columns", len(columns) / count)
        columns.append(_unpack_column(unpacker, each, rows))
        if len(columns) == 1:
            # Columns may share one member, so the file's size does not bound the table's.
            limits.check_shape(rows, count)
        # Reviews are remembered, so the window's thread finds them ready.
        review(columns[-1])
    options = unpacker.live(table.read_with, ReadOptions)
    return Table(table.name, tuple(columns), lines, table.line_word, options)


def _unpack_column(unpacker: Unpacker, column: stored.Column, rows: int) -> Column:
    # It raises for half of a surrogate pair, which no export could write.
    "".join((column.name, column.label, column.unit, *column.levels)).encode()
    values = unpacker.array(column.values, _ARRAY_TYPES[column.kind], rows)
    naming: dict[str, Any] = {"name": column.name, "label": column.label, "unit": column.unit}
    if column.kind == "text":
        return TextColumn(**naming, values=values)
    if column.kind == "category":
        levels = column.levels
        is_known = values.min(initial=-1) == -1 and values.max(initial=-1) < len(levels)
        require(is_known, "a category has unknown values")
        return CategoryColumn(**naming, codes=values, levels=levels)
    unreadable = {}
    if cells := column.unreadable:
        places = unpacker.array(cells.rows, "int64", None)
        is_inside = ((places >= 0) & (places < rows)).all()
        require(is_inside and np.isnan(values[places]).all(), "a marked cell is out of place")
        texts = unpacker.array(cells.texts, "text", len(places))
        unreadable = dict(zip(places.tolist(), texts.tolist(), strict=True))
    if column.kind == "date":
        return DateColumn(**naming, values=values, unreadable=unreadable)
    require(not np.isinf(values).any(), "a number is infinite")
    return NumberColumn(**naming, values=values, unreadable=unreadable)
