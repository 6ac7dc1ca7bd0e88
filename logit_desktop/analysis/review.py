"""What each column is good for: an outcome, a predictor, or neither, and why."""

import re
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from logit_desktop.arrays import Vector
from logit_desktop.data.columns import CategoryColumn, Column, DateColumn, NumberColumn, TextColumn
from logit_desktop.data.names import name_words
from logit_desktop.data.suspects import holds_day_numbers
from logit_desktop.data.table import Table

MOST_CLASSES = 30
MOST_PROPOSED_LEVELS = 50
MOST_CODES = 9
# With fewer rows, ordinary values are often all different, or run 1, 2, 3 by chance.
ROWS_TO_JUDGE = 20
FIRST_ROWS = 20 * MOST_CLASSES

_ID_ENDINGS = {"id", "mrn", "uuid", "identifier", "rowid", "rownames", "seqn"}
_SERIAL_WORDS = {"no", "nr", "num", "number", "code", "key", "index", "row", "record", "unnamed"}
_SERIAL_WORDS |= {"patient", "pt", "subject", "participant", "case", "student", "customer"}
_SPAN = "(time|days?|weeks?|months?|years?|length|duration)"
_FOLLOW_UP_NAME = re.compile(
    f"({_SPAN} (of )?)?(follow ?up|survival)( (in )?{_SPAN})*|(fu|os|surv) ?{_SPAN}"
    f"|{_SPAN} (to|until) (death|event|relapse|recurrence)( (in )?{_SPAN})?"
)


@dataclass(frozen=True)
class Objection:
    """Why a column is not proposed as a predictor: a word or two, and a sentence."""

    tag: str
    reason: str


FOLLOW_UP = Objection(
    "follow-up", "How long someone was followed is known only afterwards, and betrays the outcome."
)


@dataclass(frozen=True)
class Review:
    # What is wrong with the column whatever table it stands in.
    flaw: Objection | None
    value_count: int
    # The number of different values, if there are few enough for them to be classes.
    class_count: int | None
    may_be_codes: bool

    @property
    def can_be_outcome(self) -> bool:
        return self.class_count is not None and self.class_count >= 2


_reviews: WeakKeyDictionary[Column, Review] = WeakKeyDictionary()
_fullest: WeakKeyDictionary[Table, int] = WeakKeyDictionary()


def review(column: Column) -> Review:
    """Remembered for each column, so that the window can ask again at no cost."""
    if column not in _reviews:
        count, present = _class_count(column), len(column) - int(np.count_nonzero(column.missing))
        flaw = _flaw(column, present, count)
        _reviews[column] = Review(flaw, present, count, _may_be_codes(column, count))
    return _reviews[column]


def objection(table: Table, column: Column) -> Objection | None:
    # Against the fullest column, since a table that is being typed has blank rows to spare.
    if table not in _fullest:
        _fullest[table] = max(review(each).value_count for each in table.columns)
    if 0 < review(column).value_count < _fullest[table] / 2:
        return Objection("mostly empty", "Using it would leave out over half of the rows.")
    return review(column).flaw or (FOLLOW_UP if _is_follow_up(table, column) else None)


def _is_follow_up(table: Table, column: Column) -> bool:
    if not isinstance(column, NumberColumn) or review(column).class_count == 2:
        return False
    words = " ".join(name_words(column.name))
    if words == "time":
        return any(name.casefold() in ("status", "event") for name in table.names)
    return bool(_FOLLOW_UP_NAME.fullmatch(words))


def _class_count(column: Column) -> int | None:
    if isinstance(column, DateColumn):
        return None
    if isinstance(column, NumberColumn):
        # The first rows mostly have too many already, which spares sorting them all.
        count = _distinct_count(column.values[:FIRST_ROWS])
        count = count if count > MOST_CLASSES else _distinct_count(column.values)
    elif isinstance(column, TextColumn) and len(set(column.values[:FIRST_ROWS])) > MOST_CLASSES + 1:
        return None
    else:
        count = int(np.count_nonzero(column.categories.counts))
    return count if count <= MOST_CLASSES else None


def _distinct_count(values: Vector) -> int:
    # Gaps are sorted last, and are never greater than their neighbour.
    ordered = np.sort(values)
    return int(np.count_nonzero(ordered[1:] > ordered[:-1]) + np.isfinite(ordered[:1]).sum())


def _flaw(column: Column, present: int, class_count: int | None) -> Objection | None:
    if not present:
        return Objection("empty", "It has no values.")
    if isinstance(column, DateColumn) or holds_day_numbers(column):
        return Objection("date", "A date says when something happened, and is no measurement.")
    if _is_identifier(column, class_count):
        return Objection("ID", "It names the rows, and says nothing about a new one.")
    if class_count == 1:
        return Objection("constant", "It has the same value in every row.")
    if isinstance(column, NumberColumn):
        return None
    if not isinstance(column, CategoryColumn):
        return Objection("text", "Nearly every row has a different text.")
    levels = np.count_nonzero(column.counts)
    if levels > MOST_PROPOSED_LEVELS or levels > max(present / 2, 3):
        return Objection("many values", f"It has {levels:,} values, each needing its own weight.")
    return None


def _is_identifier(column: Column, class_count: int | None) -> bool:
    words = name_words(column.name)
    if class_count == 2:
        return False
    if words and (words[-1] in _ID_ENDINGS or words[0] == "id"):
        return True
    if isinstance(column, TextColumn):
        return not any(" " in text for text in column.values[:ROWS_TO_JUDGE])
    if not isinstance(column, NumberColumn):
        return False
    is_named_so = bool(_SERIAL_WORDS.intersection(words)) or "".join(words).endswith("id")

    def numbers_rows(values: Vector) -> bool:
        values = values[~np.isnan(values)]
        # A few numbers may be lacking, where rows were struck out.
        steps = np.diff(values)
        is_steady = (steps > 0).all() and np.count_nonzero(steps != 1) <= len(steps) / 10
        counts_up = bool(np.isin(values[:1], (0, 1)).all() and is_steady)
        return _are_whole(values) and (
            (counts_up and words != ["x"])
            or (is_named_so and _distinct_count(values) == len(values))
        )

    return (
        numbers_rows(column.values[:FIRST_ROWS])
        and int(np.count_nonzero(~column.missing)) >= ROWS_TO_JUDGE
        and numbers_rows(column.values)
    )


def _may_be_codes(column: Column, class_count: int | None) -> bool:
    if not isinstance(column, NumberColumn) or not 3 <= (class_count or 0) <= MOST_CODES:
        return False
    values = column.values[~column.missing]
    return len(values) >= ROWS_TO_JUDGE and _are_whole(values) and 0 <= values.min() <= 1


def _are_whole(values: Vector) -> bool:
    return bool((values == np.round(values)).all())
