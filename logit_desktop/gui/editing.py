"""The edits that the window offers."""

from logit_desktop.analysis import table_edits
from logit_desktop.analysis.table_edits import Edit
from logit_desktop.messages import Cell, Notice, Remedy

rename_column = table_edits.RenameColumn
set_unit = table_edits.SetUnit
change_kind = table_edits.ChangeKind
rename_levels = table_edits.RenameLevels
add_rows = table_edits.AddRows
add_column = table_edits.AddColumn


def type_into(cell: Cell, text: str) -> Edit:
    return table_edits.SetCell(cell.column, cell.row, text)


def as_edit(notice: Notice, remedy: Remedy) -> Edit | None:
    """A remedy for one column, done in place: the column may have been renamed or typed in."""
    if not notice.cells:
        return None
    name, changes = notice.cells[0].column, remedy.changes
    if "unreadable_as_missing" in changes:
        return table_edits.UnreadableAsMissing(name)
    if name in changes.get("kinds", ()):
        return change_kind(name, changes["kinds"][name])
    if name in changes.get("column_missing_codes", ()):
        return table_edits.CodesAsMissing(name, tuple(changes["column_missing_codes"][name]))
    return None
