"""The door for Python programs, which the command line also goes through."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from enum import StrEnum
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from logit_desktop.analysis.analysis import Analysis, train
from logit_desktop.analysis.proposal import propose, unproposed_notices, with_classes
from logit_desktop.analysis.scoring import expected_kinds, score_table
from logit_desktop.data.levels import LevelFinder
from logit_desktop.data.options import AUTOMATIC, ReadOptions
from logit_desktop.data.table import Table
from logit_desktop.engine import Cost
from logit_desktop.files import refuse_to_overwrite
from logit_desktop.jobs import finish
from logit_desktop.messages import Notice, UserError, counted, listed, quoted
from logit_desktop.model.decision import Decision, Rule
from logit_desktop.model.encoder import is_amount
from logit_desktop.model.model import Model
from logit_desktop.model.spec import Coding, Kind, Normalization, Penalty, Spec, Split
from logit_desktop.storage.model_file import load_model

__all__ = ["fit", "load_model", "predict_file"]

Choice = TypeVar("Choice", bound=StrEnum)


def fit(
    data: str | PathLike[str],
    outcome: str,
    event: object = None,
    *,
    predictors: Iterable[str] | None = None,
    categorical: Iterable[str] = (),
    reference: Mapping[str, object] | None = None,
    coding: str | None = None,
    kind: str | None = None,
    levels: Iterable[object] = (),
    normalize: str | None = None,
    normalize_column: Mapping[str, str] | None = None,
    squares: Iterable[str] = (),
    test_fraction: float | None = None,
    test_per_class: int | None = None,
    seed: int | None = None,
    optimizer: str | None = None,
    cost: str | None = None,
    learning_rate: float | None = None,
    steps: int | None = None,
    start: str | None = None,
    settings: Mapping[str, float | str] | None = None,
    penalty: str | None = None,
    cutoff: float | None = None,
    undecided: float | None = None,
    rule: str | None = None,
    reading: ReadOptions = AUTOMATIC,
) -> Analysis:
    """Train a model on a file. Whatever is not given is what the window would propose."""
    from logit_desktop.data.reading import read_table

    if test_fraction is not None and test_per_class is not None:
        raise UserError("Hold out either a share of the rows or some of each class, not both.")
    read = finish(read_table(Path(data), reading))
    table = read.table
    spec = _with_target(table, propose(table, outcome), event, levels, kind)
    changes = _given(
        predictors=None if predictors is None else _columns(table, predictors),
        categorical=_columns(table, categorical),
        references={
            name: LevelFinder(table[name].categories.levels).require(level, name)
            for name, level in (reference or {}).items()
        },
        coding=_choice(Coding, coding),
        normalization=_choice(Normalization, normalize),
        column_normalization={
            table[name].name: _choice(Normalization, how)
            for name, how in (normalize_column or {}).items()
        },
        squares=_columns(table, squares),
        split=None if test_per_class is None else Split.PER_CLASS,
        test_fraction=test_fraction,
        test_per_class=test_per_class,
        seed=seed,
        optimizer=optimizer,
        cost=_choice(Cost, cost),
        settings={**(settings or {}), **_given(rate=learning_rate, steps=steps, start=start)},
        penalty=_choice(Penalty, penalty),
        decision=Decision(**_given(cutoff=cutoff, band=undecided, rule=_choice(Rule, rule))),
    )
    spec = replace(spec, **changes)
    _refuse_idle_choices(table, spec)
    analysis = finish(train(table, spec))
    passed_over = unproposed_notices(table, spec) if predictors is None else []
    return replace(analysis, earlier_notices=(*read.notices, *passed_over))


def predict_file(
    model: Model,
    data: str | PathLike[str],
    out: str | PathLike[str] | BinaryIO,
    reading: ReadOptions = AUTOMATIC,
) -> tuple[Notice, ...]:
    """Write a file's rows and columns as they are, with the model's answers beside them."""
    from logit_desktop.data.export import write_scored
    from logit_desktop.data.reading import read_table

    destination = Path(out) if isinstance(out, str | PathLike) else out
    if isinstance(destination, Path):
        refuse_to_overwrite(destination, Path(data))
    options = replace(reading, kinds={**expected_kinds(model), **reading.kinds})
    read = finish(read_table(Path(data), options, keep_written=True))
    assert read.written is not None
    added = score_table(model, read.table)
    write_scored(read.written, added, destination)
    notices = [each for each in read.notices if each.code != "unreadable"]
    if unscored := int(added[0].missing.sum()):
        message = f"No prediction for {counted(unscored, 'row')}. The last column says why."
        notices.append(Notice("rows-left-out", message))
    if taken := [quoted(column.name) for column in added if column.name in read.table]:
        message = f"The file already has {listed(taken)}, so the new columns' names are numbered."
        notices.append(Notice("names-taken", message))
    return tuple(notices)


def _with_target(
    table: Table, spec: Spec, event: object, levels: Iterable[object], kind: str | None
) -> Spec:
    finder = LevelFinder(table[spec.outcome].categories.levels)
    classes = tuple(finder.require(level, spec.outcome) for level in levels)
    # The first of two named levels is the reference, which makes the second the event.
    spec = with_classes(table, replace(spec, event=classes[-1] if classes else ""), classes)
    wanted = _choice(Kind, kind)
    if event is not None:
        if wanted is Kind.ONE_VS_ALL:
            raise UserError("One-vs-all has a model for every class, so it takes no event.")
        return replace(spec, kind=Kind.BINARY, event=finder.require(event, spec.outcome))
    if wanted is Kind.BINARY and spec.kind is not Kind.BINARY:
        raise UserError(f"{quoted(spec.outcome)} has over two classes, so name one as the event.")
    return replace(spec, kind=wanted or spec.kind)


def _refuse_idle_choices(table: Table, spec: Spec) -> None:
    """A choice that would change nothing is a slip, and its author should hear of it."""
    for name in (*spec.squares, *spec.column_normalization):
        if name not in spec.predictors or not is_amount(table[name], spec):
            raise UserError(
                f"{quoted(name)} can be squared or normalized only as a predictor of numbers."
            )
    for name in spec.references:
        if name not in spec.predictors or is_amount(table[name], spec):
            raise UserError(
                f"{quoted(name)} can have a reference level only as a categorical predictor."
            )


def _given(**choices: Any) -> dict[str, Any]:
    return {name: value for name, value in choices.items() if value is not None}


def _columns(table: Table, names: Iterable[str]) -> tuple[str, ...]:
    return tuple(
        {table[name].name: None for name in ([names] if isinstance(names, str) else names)}
    )


def _choice(choices: type[Choice], name: str | None) -> Choice | None:
    if name is not None and name not in list(choices):
        raise UserError(f"{quoted(name)} is not one of {listed(map(quoted, choices))}.")
    return None if name is None else choices(name)
