"""Which of a table's rows take part, and why the others do not."""

from dataclasses import dataclass

import numpy as np

from logit_desktop.analysis.checks import leave_out
from logit_desktop.analysis.gaps import gap_notices
from logit_desktop.analysis.outcome import Outcome, read_outcome
from logit_desktop.analysis.privacy import names_patients
from logit_desktop.arrays import Codes, Mask, Vector
from logit_desktop.data.columns import Column, NumberColumn, ScaleColumn, unreadable_cells
from logit_desktop.data.table import Table
from logit_desktop.data.unreadable import cells_at, named_cells, unreadable_notice
from logit_desktop.messages import Notice, Remedy, UserError, counted, quoted
from logit_desktop.model.learning import is_amount
from logit_desktop.model.rows import Rows
from logit_desktop.model.spec import Gaps, Shape, Spec, Split, with_shape

MOST_LEVELS = 5_000
# Squares, products and their sums must stay finite.
LARGEST_VALUE = 1e35
MOST_PEOPLE = 10**9 - 1


@dataclass(frozen=True, eq=False)
class Cohort:
    table: Table
    spec: Spec
    outcome: Outcome
    rows: Rows
    # In turn, each reason that took rows away, with how many.
    losses: tuple[tuple[str, int], ...]
    notices: tuple[Notice, ...]
    # Each row's group, where groups must stay together.
    groups: Codes | None = None


def select_cohort(table: Table, spec: Spec) -> Cohort:
    _require_roles(spec)
    _require_split_columns(table, spec)
    wanted, losses = np.ones(table.row_count, bool), []

    def keep(reason: str, kept: Mask) -> None:
        lost = int(np.count_nonzero(wanted & ~kept))
        losses.extend([(reason, lost)] if lost else [])
        np.logical_and(wanted, kept, out=wanted)

    for condition in spec.conditions:
        require_readable(table, table[condition.column], wanted)
        keep(f"Not {condition}", condition.holds(table))
        if not wanted.any():
            remedy = Remedy("Remove the filter", {"conditions": ()})
            raise UserError(f"No row is left by the filter {quoted(str(condition))}.", remedy)
    if spec.excluded:
        keep("Left out by hand", ~np.isin(np.arange(table.row_count), spec.excluded))
    placing = [name for name in (spec.dates, spec.groups) if name]
    for name in filter(None, (spec.outcome, spec.counts, *placing, *spec.predictors)):
        require_readable(table, table[name], wanted)
    people = read_people(table, spec.counts, wanted) if spec.counts else None
    if people is not None:
        keep("A count of 0", people != 0)
    notices = []
    for name in placing:
        if unplaced := int(np.count_nonzero(wanted & table[name].missing)):
            keep(f"No value in {name}", ~table[name].missing)
            message = (
                f"Left out, as the split goes by {quoted(name)}: {counted(unplaced, 'row')} "
                "with no value there."
            )
            notices.append(Notice("rows-left-out", message))
    notices += gap_notices(table, spec, wanted)
    needed = (spec.outcome, spec.counts, *(spec.predictors if spec.gaps is Gaps.LEAVE_OUT else ()))
    complete = np.ones(table.row_count, bool)
    for name in filter(None, needed):
        complete &= ~table[name].missing
    outcome = read_outcome(table, spec, wanted, complete, people)
    keep("A missing value", complete)
    keep("A class that takes no part", outcome.actual >= 0)
    indices = np.flatnonzero(wanted)
    rows = Rows(indices) if people is None else Rows.counted(indices, people[indices])
    for name in spec.predictors:
        _require_codable(table, table[name], spec, wanted, rows)
    groups = table[spec.groups].categories.codes if spec.groups else None
    return Cohort(table, spec, outcome, rows, tuple(losses), tuple(notices), groups)


def require_readable(table: Table, column: Column, wanted: Mask | None = None) -> None:
    if any(wanted is None or wanted[row] for row in unreadable_cells(column)):
        notice = unreadable_notice(table, column)
        raise UserError(notice.message, *notice.remedies, code=notice.code, cells=notice.cells)
    if isinstance(column, NumberColumn) and max(map(abs, column.extent or [0])) > LARGEST_VALUE:
        too_large = np.abs(column.values) > LARGEST_VALUE
        advice = "is too large to calculate with. Correct it, or mark it as missing."
        _refuse(table, column, too_large if wanted is None else too_large & wanted, advice)


def _refuse(table: Table, column: Column, is_bad: Mask, problem: str, *remedies: Remedy) -> None:
    if is_bad.any():
        rows = np.flatnonzero(is_bad).tolist()
        more = f" The same goes for {len(rows) - 1:,} more." if len(rows) > 1 else ""
        message = (
            f"In {quoted(column.name)}, {named_cells(table, column, rows[:1])} {problem}{more}"
        )
        raise UserError(message, *remedies, cells=cells_at(column, rows))


def _require_roles(spec: Spec) -> None:
    if not spec.outcome:
        raise UserError(
            "Choose the outcome: a column that sorts the rows into a few classes, such as yes "
            "and no.",
            code="no-outcome",
        )
    if not spec.predictors:
        raise UserError("Choose at least one column to predict from.", code="no-predictors")
    roles = {spec.groups: "names the groups", spec.counts: "counts the rows"}
    for name, role in {**roles, spec.outcome: "is the outcome"}.items():
        if name in spec.predictors:
            message = f"{quoted(name)} {role}, so it cannot also be a predictor."
            raise UserError(message, leave_out(spec, name))
    if spec.counts == spec.outcome:
        remedy = Remedy("Count each row once", {"counts": ""})
        raise UserError(f"{quoted(spec.counts)} cannot be both the outcome and the counts.", remedy)


def _require_split_columns(table: Table, spec: Spec) -> None:
    if spec.split is Split.BY_GROUP and not spec.groups:
        raise UserError("Choose the column that names the groups, such as patients or hospitals.")
    if spec.groups == spec.outcome:
        raise UserError(f"{quoted(spec.groups)} cannot be both the outcome and the groups.")
    if spec.split is Split.BY_DATE:
        if not spec.dates:
            raise UserError("Choose the column that says which rows are the latest.")
        if not isinstance(table[spec.dates], ScaleColumn):
            raise UserError(f"{quoted(spec.dates)} holds no dates or numbers to order the rows by.")


def read_people(table: Table, name: str, wanted: Mask) -> Vector:
    column, remedy = table[name], Remedy("Count each row once", {"counts": ""})
    if not isinstance(column, NumberColumn):
        raise UserError(f"{quoted(name)} holds no numbers, so it cannot count the rows.", remedy)
    people = column.values
    is_bad = wanted & ~column.missing & ((people < 0) | (people != np.round(people)))
    problem = "is not a count of people, which is a whole number, 0 or more."
    _refuse(table, column, is_bad, problem, remedy)
    if np.nansum(people[wanted]) > MOST_PEOPLE:
        raise UserError(f"The counts in {quoted(name)} add up to over {MOST_PEOPLE:,}.", remedy)
    return people


def _require_codable(table: Table, column: Column, spec: Spec, wanted: Mask, rows: Rows) -> None:
    name = column.name
    if not (isinstance(column, NumberColumn) and is_amount(column, spec)):
        if (levels := len(column.categories.levels)) > MOST_LEVELS:
            raise UserError(
                f"{quoted(name)} has {levels:,} different values, and a category can have "
                f"{MOST_LEVELS:,}. Leave it out.",
                leave_out(spec, name),
                code="too-large",
            )
        # The model file lists every level, so these would be the patients' names.
        codes, most = column.categories.codes, max(rows.count / 2, 3)
        if levels > 3:
            levels = int(np.count_nonzero(np.bincount(codes.take(rows.indices) + 1)[1:]))
        if levels > most:
            raise UserError(
                f"Most rows have a value of their own in {quoted(name)}, so it names them and "
                "cannot predict a new one. Leave it out, or merge its values into a few groups.",
                leave_out(spec, name),
                code="names-rows",
            )
        if names_patients(column, spec, levels, rows.count):
            raise UserError(
                f"{quoted(name)} seems to say who each {spec.noun} is, and the model would list "
                f"all {levels:,} of them. Leave it out or, if they are something else, rename it.",
                leave_out(spec, name),
                code="names-rows",
            )
    elif spec.shape_of(name) is Shape.LOG:
        spline = Remedy("Use a spline", {"shapes": with_shape(spec.shapes, Shape.SPLINE, name)})
        problem = "has no logarithm, as it is not above 0. Choose another shape."
        _refuse(table, column, wanted & (column.values <= 0), problem, spline)
