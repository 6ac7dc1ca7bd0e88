"""A report goes to other people, so what could point to one patient stays out of it."""

from dataclasses import replace

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.privacy import FEWEST_SHARING
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.digits import DASH
from logit_desktop.messages import Notice, listed, quoted
from logit_desktop.report.document.cleaning import CLEANED

# These speak only of columns, counts and the model's own levels. A notice with any other code may
# quote a cell or a line, so one that is added to the app is withheld until it is listed here.
_AS_SHOWN = frozenset(
    """
    collinear columns-left-out curved digit-codes edited empty-columns few-events gaps-filled
    gives-outcome-away may-be-codes may-be-counts merged-cells no-spline no-test-rows
    not-at-optimum not-proportional overlap percent rare-levels reference-absent resamples-failed
    rows-left-out selection separation shrunk skipped-columns small-test split-at-spaces
    ticks uneven-follow-up units-in-cells usual-reference validation-stopped
    """.split()  # noqa: SIM905
)
_REWORDED = {
    "case-matters": "Values that differ only in their capitals were kept as separate groups",
    "day-numbers": "A column of numbers looks like dates",
    "decimal-point": "A point that could separate thousands was read as a decimal point",
    "declared-missing": "Values that the file declares to be missing were read as missing",
    "encoding": "The file's text was not in UTF-8, and its encoding was guessed",
    "influential": "The model rests heavily on one or a few rows, by Cook's distance",
    "joined-lines": "Lines that quotation marks join were read as one row",
    "likely-mistake": "One or a few values lie so far from the mean that they may be mistakes",
    "merged-spellings": "Spellings of the same word were merged",
    "missing-code": "A value that looks like a code for “missing” was taken as a real value",
    "missing-spellings": "Words or signs that stand for no value were read as missing",
    "no-header": "The file had no column names, and its first row was kept as data",
    "notes": "Notes below the table were left out",
    "one-column": "The file was read as a single column",
    "numbers-as-names": "Some column names are numbers, so the first row may have been data",
    "repeated-header": "Repeats of the column names were left out",
    "row-names": "The first column was read as the rows' names",
    "second-header": "A second line of column names was not read as data",
    "sheet": "One sheet of several was read",
    "short-years": "The century of two-digit years was guessed",
    "similar-levels": "Values that differ only in punctuation were kept as separate groups",
    "thousands": "A mark that could separate thousands was read as in the file's other numbers",
    "titles": "Lines above the table were left out",
    "totals": "Rows of totals were left out",
    "unreadable": "Some cells could not be read",
    "unseen-level": "Rows with a level that the rows trained on lacked were not tested",
}


def notice_texts(analysis: Analysis) -> list[str]:
    """Warnings first."""
    notices = sorted(analysis.notices, key=lambda each: each.severity == "info")
    return list(dict.fromkeys(_shareable(each) for each in notices if each.code != CLEANED))


def _shareable(notice: Notice) -> str:
    if notice.code in _AS_SHOWN:
        return notice.message
    gist = _REWORDED.get(notice.code, f"A notice of the kind {quoted(notice.code)} was raised")
    # An influential row is marked in the outcome's column, which has nothing to do with it.
    cells = () if notice.code == "influential" else notice.cells
    columns = listed(dict.fromkeys(quoted(cell.column) for cell in cells))
    return f"{gist} (in {columns})." if columns else f"{gist}."


def without_small_groups(found: ResultTable, sizes: list[int]) -> ResultTable:
    """For the baseline table, in which the quartiles of a few people are their own cells."""
    words = found.word_columns
    small = {words + at for at, size in enumerate(sizes) if size < FEWEST_SHARING}
    if not small:
        return found
    first, *rest = found.rows
    rows = (tuple(DASH if at in small else cell for at, cell in enumerate(row)) for row in rest)
    note = f"{found.note} A group of under {FEWEST_SHARING} is not described, for its privacy."
    return replace(found, rows=(first, *rows), note=note)
