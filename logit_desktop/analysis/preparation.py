"""Everything before training: which rows take part, in which role, and how they are encoded."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from logit_desktop.analysis.checks import check_predictors, leave_out, missing_notices
from logit_desktop.analysis.outcome import Outcome, read_outcome
from logit_desktop.arrays import Codes, Indices
from logit_desktop.data.columns import CategoryColumn, Column, NumberColumn, unreadable_cells
from logit_desktop.data.table import Table
from logit_desktop.data.unreadable import unreadable_notice
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import Notice, Remedy, UserError, counted, listed, quoted
from logit_desktop.model.encoder import Encoder, is_amount
from logit_desktop.model.predictors import CategoryPredictor
from logit_desktop.model.spec import Spec, Split
from logit_desktop.model.split import ROLE_WORDS, Role, split_rows

MOST_TERMS = 5_000
# 4 GB of design matrix.
MOST_CELLS = 500_000_000
# Squares and their sums must stay finite.
LARGEST_VALUE = 1e70


@dataclass(frozen=True, eq=False)
class Preparation:
    table: Table
    spec: Spec
    outcome: Outcome
    roles: Codes
    encoder: Encoder
    notices: tuple[Notice, ...]

    @cached_property
    def training_rows(self) -> Indices:
        return np.flatnonzero(self.roles == Role.TRAINING)

    @cached_property
    def test_rows(self) -> Indices:
        return np.flatnonzero(self.roles == Role.TEST)

    @property
    def role_column(self) -> CategoryColumn:
        return CategoryColumn(name="Used for", codes=self.roles, levels=ROLE_WORDS)

    @property
    def left_out_count(self) -> int:
        return self.table.row_count - len(self.training_rows) - len(self.test_rows)


def prepare(table: Table, spec: Spec) -> Job[Preparation]:
    yield Progress("Preparing the rows")
    _require_usable_columns(table, spec)
    spec.decision.check()
    gaps = np.zeros(table.row_count, np.int32)
    for name in (spec.outcome, *spec.predictors):
        gaps += table[name].missing
    outcome = read_outcome(table, spec, gaps == 0)
    roles = split_rows(outcome.actual, outcome.classes, spec)
    training = np.flatnonzero(roles == Role.TRAINING)
    yield Progress("Preparing the predictors")
    encoder = Encoder.learn(table, training, spec)
    _require_room(encoder, len(training), spec)
    notices = missing_notices(table, spec, gaps)
    notices += _leave_out_unseen_levels(table, encoder, roles)
    notices += _split_notices(spec, encoder, roles)
    yield Progress("Checking the predictors")
    notices += check_predictors(table, spec, outcome, encoder)
    return Preparation(table, spec, outcome, roles, encoder, tuple(notices))


def _require_usable_columns(table: Table, spec: Spec) -> None:
    if not spec.outcome:
        raise UserError(
            "No column can be the outcome yet. An outcome sorts the rows into a few classes, "
            "such as yes and no.",
            code="no-outcome",
        )
    if not spec.predictors:
        raise UserError("Choose at least one column to predict from.", code="no-predictors")
    if spec.outcome in spec.predictors:
        raise UserError(
            f"{quoted(spec.outcome)} is the outcome, so it cannot also be a predictor.",
            leave_out(spec, spec.outcome),
        )
    for name in (spec.outcome, *spec.predictors):
        column = table[name]
        require_readable(table, column)
        if name != spec.outcome and not is_amount(column, spec):
            levels = len(column.categories.levels)
            if levels > MOST_TERMS:
                raise UserError(
                    f"{quoted(name)} has {levels:,} different values, and a category can have "
                    f"{MOST_TERMS:,}. Leave it out.",
                    leave_out(spec, name),
                    code="too-large",
                )


def require_readable(table: Table, column: Column) -> None:
    if unreadable_cells(column):
        notice = unreadable_notice(table, column)
        raise UserError(notice.message, *notice.remedies, code=notice.code, cells=notice.cells)
    if isinstance(column, NumberColumn):
        too_large = np.abs(column.values) > LARGEST_VALUE
        if too_large.any():
            row = int(too_large.argmax())
            raise UserError(
                f"{quoted(column.name)} holds {column.text(row)} on {table.place(row)}, which is "
                "too large to calculate with. Correct it, or mark it as missing."
            )


def _require_room(encoder: Encoder, rows: int, spec: Spec) -> None:
    weights = len(encoder.terms) + 1
    if weights >= rows:
        problem, code = "It needs more rows than weights", "too-few-rows"
    elif weights > MOST_TERMS + 1:
        problem, code = f"The limit is {MOST_TERMS:,} terms", "too-large"
    elif weights * rows > MOST_CELLS:
        problem, code = f"Rows times weights can be {MOST_CELLS:,} at most", "too-large"
    else:
        return
    message = (
        f"This model has {counted(weights, 'weight')} to learn from "
        f"{counted(rows, 'training row')}. {problem}: use fewer predictors"
    )
    categories = [each for each in encoder.predictors if isinstance(each, CategoryPredictor)]
    widest = max(categories, key=lambda each: len(each.levels), default=None)
    if widest is None or len(widest.levels) < weights / 2:
        raise UserError(message + ".", code=code)
    raise UserError(
        f"{message}. {quoted(widest.name)} alone has {len(widest.levels):,} different values.",
        leave_out(spec, widest.name),
        code=code,
    )


_USE_ALL_ROWS = Remedy("Train on all rows", {"split": Split.NONE})


def _leave_out_unseen_levels(table: Table, encoder: Encoder, roles: Codes) -> list[Notice]:
    """Test rows with a level that training never saw cannot be scored. Changes `roles`."""
    test = np.flatnonzero(roles == Role.TEST)
    levels: dict[str, None] = {}
    for predictor in encoder.predictors:
        # A column with a single level is about to be dropped as constant.
        if isinstance(predictor, CategoryPredictor) and len(predictor.levels) > 1:
            column = table[predictor.name].categories
            is_known = np.isin(column.levels, predictor.levels)
            unseen = test[~is_known[column.codes[test]]]
            roles[unseen] = Role.LEFT_OUT
            for code in np.unique(column.codes[unseen]):
                levels[f"{predictor.name} = {column.levels[code]}"] = None
    if not levels:
        return []
    message = (
        f"No training row has {listed(map(quoted, levels))}, so the model cannot answer for "
        f"{counted(int((roles[test] == Role.LEFT_OUT).sum()), 'held-out row')}. "
        "The test figures leave such rows out."
    )
    return [Notice("unseen-level", message, (_USE_ALL_ROWS,))]


def _split_notices(spec: Spec, encoder: Encoder, roles: Codes) -> list[Notice]:
    notices = []
    if spec.split is Split.SHARE and spec.test_fraction and not (roles == Role.TEST).any():
        message = "There are too few rows to hold any out, so nothing tests the model."
        notices.append(Notice("no-test-rows", message))
    for name, wanted in spec.references.items():
        predictor = encoder.by_name.get(name)
        if isinstance(predictor, CategoryPredictor) and predictor.reference != wanted:
            message = (
                f"No training row has {quoted(f'{name} = {wanted}')}, so "
                f"{quoted(predictor.reference)} is the reference level instead."
            )
            notices.append(Notice("reference-absent", message))
    return notices
