"""A notice's remedy as an edit of the table."""

from logit_desktop.analysis import table_edits
from logit_desktop.analysis.table_edits import Edit
from logit_desktop.messages import Notice, Remedy


def as_edit(notice: Notice, remedy: Remedy) -> Edit | None:
    """A remedy for one column, done in place: the column may have been renamed or typed in."""
    if not notice.cells:
        return None
    name, changes = notice.cells[0].column, remedy.changes
    if "unreadable_as_missing" in changes:
        return table_edits.UnreadableAsMissing(name)
    if name in changes.get("kinds", ()):
        return table_edits.ChangeKind(name, changes["kinds"][name])
    if name in changes.get("column_missing_codes", ()):
        return table_edits.CodesAsMissing(name, tuple(changes["column_missing_codes"][name]))
    return None
