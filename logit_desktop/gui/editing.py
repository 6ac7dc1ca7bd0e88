"""A notice's remedy as an edit of the table, and the edits as corrections for other files."""

from collections.abc import Iterable

from logit_desktop.analysis import table_edits
from logit_desktop.analysis.corrections import NO_CORRECTIONS, Corrections
from logit_desktop.analysis.table_edits import Edit
from logit_desktop.data.censored import HALF, WHOLE
from logit_desktop.data.options import AUTOMATIC
from logit_desktop.data.typed_number import BELOW
from logit_desktop.gui.work import Work
from logit_desktop.messages import Notice, Remedy

USE_LIMIT, AS_WRITTEN = "Use the limit", "Read as written"


def corrections_of(work: Work | None) -> Corrections:
    """A model that was opened from its file has no work, and so no corrections."""
    if work is None:
        return NO_CORRECTIONS
    options = work.reading.options if work.reading else AUTOMATIC
    return Corrections.of(work.edits, options, work.table.names)


def limit_choices(texts: Iterable[str]) -> dict[str, float]:
    """The buttons for these results, each with its share of a lower limit."""
    has_lower = any(text[0] in BELOW for text in texts)
    return {USE_LIMIT: WHOLE} | ({"Use half for <": HALF} if has_lower else {})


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
