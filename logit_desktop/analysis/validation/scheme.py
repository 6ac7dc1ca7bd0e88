"""The ways to test a model, as changes to the Spec, and which of them suits a table."""

from dataclasses import replace
from enum import StrEnum
from typing import Any

import numpy as np

from logit_desktop.analysis.review import review
from logit_desktop.arrays import Indices
from logit_desktop.data.columns import DateColumn, NumberColumn
from logit_desktop.data.table import Table
from logit_desktop.messages import Notice, Remedy, UserError, counted
from logit_desktop.model.spec import Kind, Spec, Split, without

FOLDS, MOST_FOLDS, MOST_REPEATS = 10, 100, 100
RESAMPLES, MOST_RESAMPLES = 200, 100_000
# Of the rarest class. With fewer, a hold-out tests little and costs much.
FEWEST_HELD_OUT = 100


class Scheme(StrEnum):
    SHARE = "share"
    PER_CLASS = "per-class"
    BY_DATE = "by-date"
    BY_GROUP = "by-group"
    CROSS_VALIDATION = "cross-validation"
    BOOTSTRAP = "bootstrap"
    NONE = "none"

    @classmethod
    def of(cls, spec: Spec) -> "Scheme":
        if spec.split is not Split.NONE:
            return cls(spec.split.value)
        return cls.CROSS_VALIDATION if spec.folds else cls.BOOTSTRAP if spec.resamples else cls.NONE

    @property
    def refits(self) -> bool:
        return self in (Scheme.CROSS_VALIDATION, Scheme.BOOTSTRAP)

    @property
    def changes(self) -> dict[str, Any]:
        changes = {
            "split": Split.NONE if self.refits else Split(self.value),
            "folds": FOLDS if self is Scheme.CROSS_VALIDATION else 0,
            "resamples": RESAMPLES if self is Scheme.BOOTSTRAP else 0,
            "dates": "",
        }
        return changes if self.refits or self is Scheme.BY_GROUP else changes | {"groups": ""}


CROSS_VALIDATE = Remedy("Use all rows and validate", Scheme.CROSS_VALIDATION.changes)


def with_scheme(table: Table, spec: Spec, scheme: Scheme) -> Spec:
    spec = replace(spec, **scheme.changes)
    dates = (each.name for each in table.columns if isinstance(each, DateColumn))
    return replace(spec, dates=next(dates, "")) if scheme is Scheme.BY_DATE else spec


def with_groups(spec: Spec, groups: str) -> Spec:
    return replace(spec, groups=groups, predictors=without(spec.predictors, groups))


def with_proposed_scheme(table: Table, spec: Spec) -> Spec:
    """All rows with cross-validation, unless a hold-out would be large enough to trust."""
    if spec.outcome not in table or not review(table[spec.outcome]).can_be_outcome:
        return spec
    is_small = _rarest_count(table, spec) * Spec.test_fraction < FEWEST_HELD_OUT
    held_out = Scheme.BY_GROUP if spec.groups else Scheme.SHARE
    return with_scheme(table, spec, Scheme.CROSS_VALIDATION if is_small else held_out)


def keeping_up(table: Table, before: Spec, spec: Spec) -> Spec:
    """A scheme that is still the proposed one follows a change in what is predicted."""
    names = ("outcome", "kind", "classes", "event", "counts")
    is_same_question = all(getattr(before, name) == getattr(spec, name) for name in names)
    if is_same_question or with_proposed_scheme(table, before) != before:
        return spec
    return with_proposed_scheme(table, spec)


def check_scheme(spec: Spec) -> None:
    if spec.folds and not 2 <= spec.folds <= MOST_FOLDS:
        raise UserError(f"Cross-validation takes from 2 to {MOST_FOLDS} folds.")
    if not 1 <= spec.repeats <= MOST_REPEATS:
        raise UserError(f"Cross-validation can be repeated from 1 to {MOST_REPEATS} times.")
    if not 0 <= spec.resamples <= MOST_RESAMPLES:
        raise UserError(f"The bootstrap takes from 1 to {MOST_RESAMPLES:,} resamples.")


def small_test_notices(spec: Spec, classes: tuple[str, ...], counts: Indices) -> list[Notice]:
    """`counts` are the held-out people of each class."""
    rarest = int(counts.argmin())
    if not counts.any() or counts[rarest] >= FEWEST_HELD_OUT:
        return []
    message = (
        f"The test rows have {counted(int(counts[rarest]), spec.noun)} with {spec.outcome} = "
        f"{classes[rarest]}, where {FEWEST_HELD_OUT} are needed, so the test figures are rough."
    )
    return [Notice("small-test", message, (CROSS_VALIDATE,))]


def _rarest_count(table: Table, spec: Spec) -> float:
    column = table[spec.outcome].categories
    counts = column.counts
    if spec.counts in table and isinstance(people := table[spec.counts], NumberColumn):
        counts = np.bincount(column.codes + 1, np.nan_to_num(people.values), len(counts) + 1)[1:]
    by_level = {
        level: count
        for level, count in zip(column.levels, counts.tolist(), strict=True)
        if count and (level in spec.classes or not spec.classes)
    }
    if spec.kind is Kind.BINARY and spec.event in by_level:
        return float(min(by_level.pop(spec.event), sum(by_level.values())))
    return float(min(by_level.values(), default=0))
