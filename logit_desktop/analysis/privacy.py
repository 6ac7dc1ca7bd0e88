"""Models and reports go to other people, so what could point to one patient stays out of them."""

import numpy as np

from logit_desktop.analysis.review import review
from logit_desktop.data.columns import Column
from logit_desktop.data.names import name_words
from logit_desktop.data.table import Table
from logit_desktop.model.conditions import FOR_LEVELS, Condition
from logit_desktop.model.spec import Spec

# What fewer people share is as good as a name.
FEWEST_SHARING = 5
# A few hospitals may have IDs too.
MOST_KINDS = 30
_PERSONS = {"patient", "subject", "participant", "person", "student", "customer", "name", "surname"}


def condition_text(table: Table, spec: Spec, condition: Condition) -> str:
    """Without its value, where that picks out a patient and not a kind of patient."""
    column = table[condition.column]
    flaw = review(column).flaw
    is_naming = bool(flaw and flaw.tag in ("ID", "text", "many values"))
    if condition.sign in FOR_LEVELS and not is_naming:
        sharing = np.count_nonzero(Condition(condition.column, "=", condition.value).holds(table))
        is_rare = sharing < FEWEST_SHARING and not spec.counts
        is_naming = is_rare or review(column).class_count is None or _is_of_persons(column, spec)
    return f"{condition.column} {condition.sign} [withheld]" if is_naming else str(condition)


def names_patients(column: Column, spec: Spec, levels: int, people: int) -> bool:
    """Whether a category's levels are patients, however many rows each of them has."""
    return levels > min(MOST_KINDS, max(people / FEWEST_SHARING, 3)) and _is_of_persons(
        column, spec
    )


def _is_of_persons(column: Column, spec: Spec) -> bool:
    flaw, words = review(column).flaw, set(name_words(column.name))
    is_named_so = bool(words) and words <= _PERSONS
    return is_named_so or column.name == spec.groups or bool(flaw and flaw.tag == "ID")
