"""The edits that the window offers, each with its name for Undo and its effect on the set-up."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from logit_desktop.analysis.reconcile import (
    with_column_renamed,
    with_levels_renamed,
    with_rows_removed,
)
from logit_desktop.arrays import Indices
from logit_desktop.data import edits
from logit_desktop.data.columns import Kind
from logit_desktop.data.names import tidy_name
from logit_desktop.data.table import Table
from logit_desktop.gui.work import Edit
from logit_desktop.messages import Cell, Notice, Remedy


def type_into(cell: Cell, text: str) -> Edit:
    return Edit("Edit Cell", partial(edits.set_cell, cell=cell, text=text), is_by_row=True)


def clear_cells(blocks: Sequence[tuple[str, Indices]]) -> Edit:
    def apply(table: Table) -> Table:
        cells = (Cell(name, row) for name, rows in blocks for row in rows.tolist())
        return edits.mark_missing(table, cells)

    return Edit("Clear Cells", apply, is_by_row=True)


def rename_column(name: str, typed: str) -> Edit:
    return Edit(
        "Rename Column",
        partial(edits.rename_column, name=name, new_name=typed),
        follow=partial(with_column_renamed, old=name, new=tidy_name(typed)),
    )


def set_unit(name: str, unit: str) -> Edit:
    return Edit("Set Unit", partial(edits.set_unit, name=name, unit=unit))


def change_kind(name: str, kind: Kind) -> Edit:
    return Edit("Change Type", partial(edits.change_kind, name=name, kind=kind))


def rename_levels(name: str, typed: Mapping[str, str]) -> Edit:
    new_names = {level: tidy_name(text) for level, text in typed.items()}
    return Edit(
        "Rename Values",
        partial(edits.rename_levels, name=name, new_names=new_names),
        follow=partial(with_levels_renamed, column=name, new_names=new_names),
    )


def add_rows(count: int) -> Edit:
    return Edit("Add Rows", partial(edits.add_rows, count=count), is_by_row=True)


def remove_rows(rows: Indices) -> Edit:
    follow = partial(with_rows_removed, removed=rows)
    return Edit("Remove Rows", partial(edits.remove_rows, rows=rows), is_by_row=True, follow=follow)


def add_column() -> Edit:
    return Edit("Add Column", edits.add_column)


def remove_column(name: str) -> Edit:
    return Edit("Remove Column", partial(edits.remove_columns, names=[name]))


def as_edit(notice: Notice, remedy: Remedy) -> Edit | None:
    """A remedy for one column, done in place: the column may have been renamed or typed in."""
    if not notice.cells:
        return None
    name = notice.cells[0].column
    if "unreadable_as_missing" in remedy.changes:
        return Edit(remedy.label, partial(edits.mark_unreadable_missing, name=name))
    if "kinds" in remedy.changes:
        return change_kind(name, remedy.changes["kinds"][name])
    if "column_missing_codes" in remedy.changes:
        codes = remedy.changes["column_missing_codes"][name]
        return Edit(remedy.label, partial(_codes_as_missing, name=name, codes=codes))
    return None


def _codes_as_missing(table: Table, name: str, codes: Sequence[str]) -> Table:
    column = table[name].categories
    rows = np.flatnonzero(np.isin(column.codes, np.flatnonzero(np.isin(column.levels, codes))))
    return edits.mark_missing(table, (Cell(name, row) for row in rows.tolist()))
