"""Edits as plain data, so that they can be saved, and repeated on a file that is read again."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from logit_desktop.analysis.reconcile import (
    with_column_renamed,
    with_levels_renamed,
    with_rows_removed,
)
from logit_desktop.arrays import Indices
from logit_desktop.data import edits
from logit_desktop.data.columns import Column, Kind
from logit_desktop.data.names import tidy_name
from logit_desktop.data.table import Table
from logit_desktop.data.unreadable import excerpt, limit_corrections
from logit_desktop.messages import Cell, UserError, quoted
from logit_desktop.model.spec import Spec


class Edit:
    # Its name for Undo.
    label: ClassVar[str]
    # An edit that goes by row numbers cannot be repeated on a file whose rows have changed.
    is_by_row: ClassVar[bool] = False

    def apply(self, table: Table) -> Table:
        raise NotImplementedError

    def follow(self, spec: Spec) -> Spec:
        """What the set-up must do to keep up, as when a column is renamed."""
        return spec


@dataclass(frozen=True, eq=False)
class SetCell(Edit):
    label, is_by_row = "Edit Cell", True
    column: str
    row: int
    text: str

    def apply(self, table: Table) -> Table:
        _require_rows(table, np.array([self.row]))
        try:
            return edits.set_cell(table, Cell(self.column, self.row), self.text)
        except UserError as error:
            message = f"{excerpt(self.text)} cannot go in {quoted(self.column)}. {error}"
            raise UserError(message, code=error.notice.code) from error


@dataclass(frozen=True, eq=False)
class ClearCells(Edit):
    label, is_by_row = "Clear Cells", True
    # Each a column, and rows of it.
    blocks: tuple[tuple[str, Indices], ...]

    def apply(self, table: Table) -> Table:
        for name, rows in self.blocks:
            _require_rows(table, rows)
            table = edits.mark_rows_missing(table, name, rows)
        return table


@dataclass(frozen=True, eq=False)
class RenameColumn(Edit):
    label = "Rename Column"
    column: str
    name: str

    def apply(self, table: Table) -> Table:
        return edits.rename_column(table, self.column, self.name)

    def follow(self, spec: Spec) -> Spec:
        return with_column_renamed(spec, self.column, tidy_name(self.name))


@dataclass(frozen=True, eq=False)
class SetUnit(Edit):
    label = "Set Unit"
    column: str
    unit: str

    def apply(self, table: Table) -> Table:
        return edits.set_unit(table, self.column, self.unit)


@dataclass(frozen=True, eq=False)
class ChangeKind(Edit):
    label = "Change Type"
    column: str
    kind: Kind

    def apply(self, table: Table) -> Table:
        return edits.change_kind(table, self.column, self.kind)


@dataclass(frozen=True, eq=False)
class RenameLevels(Edit):
    label = "Rename Values"
    column: str
    names: dict[str, str]

    def apply(self, table: Table) -> Table:
        return edits.rename_levels(table, self.column, self.names)

    def follow(self, spec: Spec) -> Spec:
        tidied = {level: tidy_name(text) for level, text in self.names.items()}
        return with_levels_renamed(spec, self.column, tidied)


@dataclass(frozen=True, eq=False)
class AddRows(Edit):
    label, is_by_row = "Add Rows", True
    count: int

    def apply(self, table: Table) -> Table:
        return edits.add_rows(table, self.count)


@dataclass(frozen=True, eq=False)
class RemoveRows(Edit):
    label, is_by_row = "Remove Rows", True
    rows: Indices

    def apply(self, table: Table) -> Table:
        _require_rows(table, self.rows)
        return edits.remove_rows(table, self.rows)

    def follow(self, spec: Spec) -> Spec:
        return with_rows_removed(spec, self.rows)


@dataclass(frozen=True, eq=False)
class AddColumn(Edit):
    label = "Add Column"

    def apply(self, table: Table) -> Table:
        return edits.add_column(table)


@dataclass(frozen=True, eq=False)
class RemoveColumn(Edit):
    label = "Remove Column"
    column: str

    def apply(self, table: Table) -> Table:
        return edits.remove_columns(table, [self.column])


@dataclass(frozen=True, eq=False)
class UnreadableAsMissing(Edit):
    label = "Treat as Missing"
    column: str

    def apply(self, table: Table) -> Table:
        return edits.mark_unreadable_missing(table, self.column)


@dataclass(frozen=True, eq=False)
class CodesAsMissing(Edit):
    label = "Treat as Missing"
    column: str
    codes: tuple[str, ...]

    def apply(self, table: Table) -> Table:
        column = table[self.column].categories
        is_code = np.isin(column.codes, np.flatnonzero(np.isin(column.levels, self.codes)))
        return edits.mark_rows_missing(table, self.column, np.flatnonzero(is_code))


def using_limits(column: Column, share: float) -> RenameLevels:
    """Gives results such as <5 this share of their limit."""
    return RenameLevels(column.name, limit_corrections(column, share))


def _require_rows(table: Table, rows: Indices) -> None:
    if len(rows) and not 0 <= rows.min() <= rows.max() < table.row_count:
        raise UserError("The table has no such row.", code="no-such-row")
