"""Everything before training: which rows train and which test, and how they are encoded."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from logit_desktop.analysis.checks import check_predictors, check_size, leave_out
from logit_desktop.analysis.cohort import Cohort, select_cohort
from logit_desktop.analysis.outcome import Outcome
from logit_desktop.analysis.validation.scheme import check_scheme, small_test_notices
from logit_desktop.data.columns import CategoryColumn
from logit_desktop.data.table import Table
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import Notice, Remedy, UserError, counted, listed, quoted
from logit_desktop.model.encoder import Encoder
from logit_desktop.model.groups import Groups
from logit_desktop.model.learning import learn_encoder
from logit_desktop.model.predictors import CategoryPredictor, NumberPredictor
from logit_desktop.model.rows import Rows
from logit_desktop.model.spec import Kind, Penalty, Shape, Spec, Split
from logit_desktop.model.split import split_rows
from logit_desktop.model.terms import Spline

MOST_WEIGHTS = 5_000
# 4 GB of design matrix.
MOST_CELLS = 500_000_000
# By whether a row has people in training (1) and in the test (2).
ROLES = ("left out", "training", "test", "both")
_USE_ALL_ROWS = Remedy("Train on all rows", {"split": Split.NONE})


@dataclass(frozen=True, eq=False)
class Preparation:
    cohort: Cohort
    training: Rows
    test: Rows
    encoder: Encoder
    notices: tuple[Notice, ...]

    @property
    def table(self) -> Table:
        return self.cohort.table

    @property
    def spec(self) -> Spec:
        return self.cohort.spec

    @property
    def outcome(self) -> Outcome:
        return self.cohort.outcome

    @cached_property
    def roles(self) -> CategoryColumn:
        codes = np.zeros(self.table.row_count, np.int32)
        codes[self.training.indices] = 1
        codes[self.test.indices] += 2
        return CategoryColumn(name="Used for", codes=codes, levels=ROLES)

    @property
    def left_out_count(self) -> int:
        if self.cohort.rows.people is None:
            return self.table.row_count - len(self.training) - len(self.test)
        return int(self.roles.counts[0])


def prepare(table: Table, spec: Spec) -> Job[Preparation]:
    yield Progress("Preparing the rows")
    spec.decision.check()
    check_scheme(spec)
    cohort = select_cohort(table, spec)
    actual = cohort.outcome.actual.take(cohort.rows.indices)
    classes = cohort.outcome.classes
    keys = table[spec.dates].categories.codes if spec.split is Split.BY_DATE else cohort.groups
    training, test = split_rows(cohort.rows, actual, classes, spec, keys)
    if cohort.groups is not None and (spec.folds or spec.resamples):
        # Too few groups are refused now, and not once training is over.
        Groups(training, cohort.groups)
    tested = np.bincount(cohort.outcome.actual[test.indices], test.headcounts, len(classes))
    yield Progress("Preparing the predictors")
    preparation = prepare_rows(cohort, training, test)
    yield Progress("Checking the predictors")
    encoder = preparation.encoder
    notices = (
        *cohort.notices,
        *preparation.notices,
        *_unmet_choices(preparation),
        *check_predictors(table, spec, cohort.outcome, training, encoder),
        *check_size(spec, cohort.outcome, training, encoder),
        *small_test_notices(spec, classes, tested),
    )
    return replace(preparation, notices=notices)


def prepare_rows(cohort: Cohort, training: Rows, test: Rows) -> Preparation:
    """Learn from some of a cohort's rows, as a split or a resample does."""
    table = cohort.table
    encoder = learn_encoder(table, training, cohort.spec)
    _require_room(cohort, encoder, training)
    # Test rows with a level that training never saw cannot be scored.
    is_seen, levels = np.ones(len(test), bool), list[str]()
    for predictor in encoder.predictors:
        # A column with a single level is about to be dropped as constant.
        if isinstance(predictor, CategoryPredictor) and len(predictor.levels) > 1:
            column = table[predictor.name].categories
            is_known = np.append(np.isin(column.levels, predictor.levels), True)
            codes = column.codes[test.indices]
            is_seen &= is_known[codes]
            levels += [
                f"{column.name} = {column.levels[c]}" for c in np.unique(codes[~is_known[codes]])
            ]
    if not levels:
        return Preparation(cohort, training, test, encoder, ())
    message = (
        f"No training row has {listed(map(quoted, levels))}, so the model cannot answer for "
        f"{counted(test.part(~is_seen).count, 'held-out row')}. The test leaves such rows out."
    )
    notice = Notice("unseen-level", message, (_USE_ALL_ROWS,))
    return Preparation(cohort, training, test.part(is_seen), encoder, (notice,))


def _require_room(cohort: Cohort, encoder: Encoder, training: Rows) -> None:
    spec, weights = cohort.spec, len(encoder.terms) + 1
    together = weights * (len(cohort.outcome.classes) - 1 if spec.kind is Kind.MULTINOMIAL else 1)
    remedies = []
    if weights >= training.count and not spec.penalty.shrinks:
        problem, code = "It needs more rows than weights, or a penalty", "too-few-rows"
        remedies.append(Remedy("Use the lasso", {"penalty": Penalty.LASSO}))
    elif together > MOST_WEIGHTS:
        problem, code, weights = f"The limit is {MOST_WEIGHTS:,} weights", "too-large", together
    elif weights * len(training) > MOST_CELLS:
        problem, code = f"Rows times weights can be {MOST_CELLS:,} at most", "too-large"
    else:
        return
    message = (
        f"This model has {counted(weights, 'weight')} to learn from "
        f"{counted(training.count, 'training row')}. {problem}. Use fewer predictors."
    )
    categories = [each for each in encoder.predictors if isinstance(each, CategoryPredictor)]
    widest = max(categories, key=lambda each: len(each.levels), default=None)
    if widest is not None and len(widest.levels) >= len(encoder.terms) / 2:
        message += f" {quoted(widest.name)} alone has {len(widest.levels):,} different values."
        remedies.insert(0, leave_out(spec, widest.name))
    raise UserError(message, *remedies, code=code)


def _unmet_choices(preparation: Preparation) -> list[Notice]:
    spec, encoder, notices = preparation.spec, preparation.encoder, []
    is_shared = spec.split not in (Split.PER_CLASS, Split.NONE)
    if is_shared and spec.test_fraction and not len(preparation.test):
        message = "There are too few rows to hold any out, so nothing tests the model."
        notices.append(Notice("no-test-rows", message))
    curved = {term.column for term in encoder.terms if isinstance(term, Spline)}
    for name, predictor in encoder.by_name.items():
        if isinstance(predictor, NumberPredictor):
            if spec.shape_of(name) is Shape.SPLINE and name not in curved:
                message = f"{quoted(name)} has too few different values for a spline's knots."
                notices.append(Notice("no-spline", f"{message} It enters as a straight line."))
        elif (wanted := spec.references.get(name)) and wanted != predictor.reference:
            message = (
                f"No training row has {quoted(f'{name} = {wanted}')}, so "
                f"{quoted(predictor.reference)} is the reference level instead."
            )
            notices.append(Notice("reference-absent", message))
    return notices
