"""Carrying a set-up over to a table that has been edited or read again."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

import numpy as np
from msgspec import structs

from logit_desktop.analysis.proposal import present_levels, propose, with_classes
from logit_desktop.analysis.review import objection, review
from logit_desktop.arrays import Indices
from logit_desktop.data.table import Table
from logit_desktop.model.spec import Kind, Spec

Value = TypeVar("Value")


def reconciled(before: Table, table: Table, spec: Spec) -> Spec:
    """Keep every choice that still has a meaning, and take in columns that have become usable."""
    if spec.outcome not in table:
        fresh = propose(table)
        if not any(name in table for name in spec.predictors):
            return fresh
        # Another outcome is the user's to choose: a guess would quietly change the question.
        spec = replace(spec, outcome="", classes=(), event="")

    def is_predictor(name: str) -> bool:
        was_unusable = name in before and objection(before, before[name]) is not None
        is_usable = objection(table, table[name]) is None
        if name in spec.predictors:
            return is_usable or was_unusable
        return name not in (spec.outcome, spec.counts, spec.groups) and was_unusable and is_usable

    def known(choices: Mapping[str, Value]) -> dict[str, Value]:
        return {name: value for name, value in choices.items() if name in table}

    spec = replace(
        spec,
        predictors=tuple(each.name for each in table.columns if is_predictor(each.name)),
        categorical=tuple(name for name in spec.categorical if name in table),
        dates=spec.dates if spec.dates in table else "",
        groups=spec.groups if spec.groups in table else "",
        shapes=known(spec.shapes),
        per=known(spec.per),
        interactions=tuple(pair for pair in spec.interactions if all(n in table for n in pair)),
        references=known(spec.references),
        column_normalization=known(spec.column_normalization),
    )
    return _with_present_classes(before, table, spec) if spec.outcome else spec


def _with_present_classes(before: Table, table: Table, spec: Spec) -> Spec:
    column = table[spec.outcome]
    if not review(column).can_be_outcome:
        return spec
    levels = present_levels(column.categories)
    classes = tuple(level for level in spec.classes if level in levels)
    count_before = review(before[spec.outcome]).class_count if spec.outcome in before else 0
    was_one_against_rest = spec.kind is Kind.BINARY and (len(spec.classes) or count_before or 0) > 2
    if was_one_against_rest and spec.event in levels:
        return replace(spec, classes=classes)
    return with_classes(table, spec, classes if len(classes) > 1 else ())


def with_column_renamed(spec: Spec, old: str, new: str) -> Spec:
    def name(column: str) -> str:
        return new if column == old else column

    def keyed(choices: Mapping[str, Value]) -> dict[str, Value]:
        return {name(column): value for column, value in choices.items()}

    return replace(
        spec,
        outcome=name(spec.outcome),
        predictors=tuple(map(name, spec.predictors)),
        categorical=tuple(map(name, spec.categorical)),
        shapes=keyed(spec.shapes),
        per=keyed(spec.per),
        interactions=tuple((name(one), name(other)) for one, other in spec.interactions),
        counts=name(spec.counts),
        dates=name(spec.dates),
        groups=name(spec.groups),
        conditions=tuple(replace(each, column=name(each.column)) for each in spec.conditions),
        references=keyed(spec.references),
        column_normalization=keyed(spec.column_normalization),
    )


def with_rows_removed(spec: Spec, removed: Indices) -> Spec:
    """Rows that are left out by hand go by their positions, which now shift."""
    kept = np.setdiff1d(np.array(spec.excluded, np.intp), removed)
    return replace(
        spec, excluded=tuple((kept - np.searchsorted(np.unique(removed), kept)).tolist())
    )


def with_levels_renamed(spec: Spec, column: str, new_names: Mapping[str, str]) -> Spec:
    def name(level: str) -> str:
        return new_names.get(level, level)

    def names(levels: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, map(name, levels))))

    conditions = (
        replace(c, value=name(c.value)) if c.column == column else c for c in spec.conditions
    )
    spec = replace(spec, conditions=tuple(conditions))
    if column in spec.references:
        spec = replace(spec, references={**spec.references, column: name(spec.references[column])})
    if column != spec.outcome:
        return spec
    decision = structs.replace(spec.decision, order=names(spec.decision.order))
    return replace(
        spec, event=spec.event and name(spec.event), classes=names(spec.classes), decision=decision
    )
