"""A Spec from the choices that a script spells out, on top of the proposed one."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from typing import Any, TypedDict, TypeVar

import numpy as np

from logit_desktop.analysis.cutoff_rules import check_cutoff_rule
from logit_desktop.analysis.proposal import propose, with_classes, with_counts
from logit_desktop.analysis.validation.scheme import FOLDS, with_groups, with_proposed_scheme
from logit_desktop.data.levels import LevelFinder
from logit_desktop.data.names import spelled_as
from logit_desktop.data.table import Table
from logit_desktop.engine import Cost
from logit_desktop.messages import UserError, listed, quoted
from logit_desktop.model.conditions import Condition
from logit_desktop.model.decision import Decision, Rule
from logit_desktop.model.learning import is_amount
from logit_desktop.model.spec import (
    Coding,
    CutoffRule,
    Gaps,
    Intervals,
    Kind,
    Normalization,
    Penalty,
    Shape,
    Spec,
    Split,
)

Option = TypeVar("Option", bound=StrEnum)


class Choices(TypedDict, total=False):
    """Named as the command line's flags are."""

    kind: str
    levels: Iterable[object]
    predictors: Iterable[str]
    categorical: Iterable[str]
    reference: Mapping[str, object]
    coding: str
    squares: Iterable[str]
    splines: Iterable[str]
    knots: int
    logs: Iterable[str]
    # Each as "age:smoke" or as a pair.
    interactions: Iterable[str | tuple[str, str]]
    normalize: str
    normalize_column: Mapping[str, str]
    select: str
    weights: str
    where: Iterable[str]
    leave_out: Iterable[int]
    gaps: str
    test_fraction: float
    test_per_class: int
    test_latest: str
    groups: str
    folds: int
    repeats: int
    bootstrap: int
    seed: int
    optimizer: str
    cost: str
    learning_rate: float
    steps: int
    start: str
    settings: Mapping[str, float | str]
    penalty: str
    strength: float
    mix: float
    intervals: str
    per: Mapping[str, float]
    cutoff: float
    # "youden", "sensitivity=0.9" or "cost=5".
    choose_cutoff: str
    undecided: float
    rule: str


class Selection(StrEnum):
    NONE = "none"
    BACKWARD = "backward"


_AS_THEY_ARE = ("knots", "test_fraction", "test_per_class", "seed", "optimizer", "strength", "mix")
_OPTIONS: dict[str, type[StrEnum]] = {
    "coding": Coding,
    "gaps": Gaps,
    "cost": Cost,
    "penalty": Penalty,
    "intervals": Intervals,
}
_RIVALS = (
    *(("test_per_class", other) for other in ("test_fraction", "test_latest", "groups")),
    ("test_latest", "groups"),
    ("cutoff", "choose_cutoff"),
)
_SHAPES = {"squares": Shape.SQUARE, "splines": Shape.SPLINE, "logs": Shape.LOG}


def spec_from(table: Table, outcome: str, event: object, choices: Choices) -> Spec:
    if unknown := choices.keys() - Choices.__annotations__.keys():
        raise TypeError(f"fit() has no argument {listed(map(repr, sorted(unknown)))}")
    asked: dict[str, Any] = _given(**choices)
    spec = _with_target(table, propose(table, _column(table, outcome)), event, asked)
    if "weights" in asked:
        spec = with_counts(spec, _column(table, asked["weights"]))
    spec = _with_scheme(table, spec, asked)
    settings = _given(
        rate=asked.get("learning_rate"), steps=asked.get("steps"), start=asked.get("start")
    )
    rule = _option(Rule, asked.get("rule"))
    changes = {
        **{name: asked[name] for name in _AS_THEY_ARE if name in asked},
        **{name: _option(options, asked.get(name)) for name, options in _OPTIONS.items()},
        **_about_predictors(table, asked),
        **_about_rows(table, asked),
        "settings": {**asked.get("settings", {}), **settings},
        "decision": Decision(
            **_given(cutoff=asked.get("cutoff"), band=asked.get("undecided"), rule=rule)
        ),
    }
    if "choose_cutoff" in asked:
        changes["cutoff_rule"], changes["cutoff_target"] = cutoff_rule(asked["choose_cutoff"])
    spec = replace(spec, **_given(**changes))
    check_cutoff_rule(spec)
    _refuse_idle_choices(table, spec, asked)
    return spec


def _with_target(table: Table, spec: Spec, event: object, asked: dict[str, Any]) -> Spec:
    finder = LevelFinder(table[spec.outcome].categories.levels)
    classes = tuple(finder.require(level, spec.outcome) for level in asked.get("levels", ()))
    # The first of two named levels is the reference, which makes the second the event.
    spec = with_classes(table, replace(spec, event=classes[-1] if classes else ""), classes)
    kind = _option(Kind, asked.get("kind"))
    if event is not None:
        if kind not in (None, Kind.BINARY):
            raise UserError(f"A {kind} model speaks for every class, so it takes no event.")
        return replace(spec, kind=Kind.BINARY, event=finder.require(event, spec.outcome))
    if kind is Kind.BINARY and spec.kind is not Kind.BINARY:
        raise UserError(f"{quoted(spec.outcome)} has over two classes, so name one as the event.")
    return replace(spec, kind=kind or spec.kind)


def _with_scheme(table: Table, spec: Spec, asked: dict[str, Any]) -> Spec:
    """Folds and resamples use all rows, unless a hold-out is asked for as well."""
    for one, other in _RIVALS:
        if one in asked and other in asked:
            names = (name.replace("_", "-") for name in (one, other))
            raise UserError(f"Choose one of {listed(names)}, not both.")
    if "groups" in asked:
        spec = with_groups(spec, _column(table, asked["groups"]))
    if "test_per_class" in asked:
        split = Split.PER_CLASS
    elif "test_latest" in asked:
        split, spec = Split.BY_DATE, replace(spec, dates=_column(table, asked["test_latest"]))
    elif asked.get("test_fraction", 0) != 0:
        split = Split.BY_GROUP if spec.groups else Split.SHARE
    elif asked.keys() & {"test_fraction", "folds", "repeats", "bootstrap"}:
        split = Split.NONE
    else:
        return with_proposed_scheme(table, spec)
    return replace(
        spec,
        split=split,
        folds=asked.get("folds", FOLDS if "repeats" in asked else 0),
        repeats=asked.get("repeats", spec.repeats),
        resamples=asked.get("bootstrap", 0),
    )


def cutoff_rule(text: str) -> tuple[CutoffRule, float]:
    name, _, value = text.partition("=")
    with suppress(ValueError):
        rule = CutoffRule(name)
        return rule, float(value or "1" if rule is CutoffRule.YOUDEN else value)
    raise UserError(f"{quoted(text)} is not “youden”, or like “sensitivity=0.9” or “cost=5”.")


def _about_predictors(table: Table, asked: dict[str, Any]) -> dict[str, Any]:
    def by_column(name: str) -> dict[str, Any]:
        return {_column(table, column): value for column, value in asked.get(name, {}).items()}

    shapes: dict[str, Shape] = {}
    for flag, shape in _SHAPES.items():
        for name in _columns(table, asked.get(flag, ())):
            if shapes.setdefault(name, shape) is not shape:
                raise UserError(
                    f"{quoted(name)} can have one shape only: a square, a spline or a log."
                )
    pairs = (_pair(table, each) for each in _several(asked.get("interactions", ())))
    return {
        "predictors": _columns(table, asked["predictors"]) if "predictors" in asked else None,
        "categorical": _columns(table, asked.get("categorical", ())),
        "references": {
            name: LevelFinder(table[name].categories.levels).require(level, name)
            for name, level in by_column("reference").items()
        },
        "shapes": shapes,
        "interactions": tuple({frozenset(pair): pair for pair in pairs}.values()),
        "normalization": _option(Normalization, asked.get("normalize")),
        "column_normalization": {
            name: _option(Normalization, how) for name, how in by_column("normalize_column").items()
        },
        "select_backward": _option(Selection, asked.get("select")) is Selection.BACKWARD,
        "per": by_column("per"),
    }


def _about_rows(table: Table, asked: dict[str, Any]) -> dict[str, Any]:
    wanted = list(asked.get("leave_out", ()))
    lines = np.arange(1, table.row_count + 1) if table.lines is None else table.lines
    excluded = np.flatnonzero(np.isin(lines, wanted))
    if absent := sorted(set(wanted) - set(lines[excluded].tolist())):
        raise UserError(f"There is no row of data on {table.line_word} {listed(map(str, absent))}.")
    return {
        "conditions": tuple(
            Condition.read(text, table) for text in _several(asked.get("where", ()))
        ),
        "excluded": tuple(excluded.tolist()),
    }


def _refuse_idle_choices(table: Table, spec: Spec, asked: dict[str, Any]) -> None:
    """A choice that would change nothing is a slip, and its author should hear of it."""
    amounts = {name for name in spec.predictors if is_amount(table[name], spec)}
    for names, allowed, need in (
        ((*spec.shapes, *spec.column_normalization, *spec.per), amounts, "a predictor of numbers"),
        (spec.references, set(spec.predictors) - amounts, "a categorical predictor"),
        ([name for pair in spec.interactions for name in pair], spec.predictors, "a predictor"),
    ):
        if strays := [quoted(name) for name in names if name not in allowed]:
            raise UserError(f"{strays[0]} is given an option that only {need} can have.")
    if curved := [quoted(name) for name in spec.per if name in spec.shapes]:
        raise UserError(f"{curved[0]} is not a straight line, so its odds ratio takes no step.")
    if "strength" in asked and not spec.penalty.shrinks:
        raise UserError("Only ridge, the lasso and the elastic net have a strength.")
    if "mix" in asked and spec.penalty is not Penalty.ELASTIC_NET:
        raise UserError("Only the elastic net has a mix.")
    if spec.decision.rule is Rule.CASCADE and spec.kind is not Kind.ONE_VS_ALL:
        raise UserError("Only one-vs-all has models that a cascade can ask in turn.")
    if not all(0 < step < np.inf for step in spec.per.values()):
        raise UserError("An odds ratio's step must be a number above 0.")


def _given(**choices: Any) -> dict[str, Any]:
    return {name: value for name, value in choices.items() if value is not None}


def _several(things: Any) -> list[Any]:
    return [things] if isinstance(things, str) else list(things)


def _column(table: Table, name: str) -> str:
    """As the table spells it: "died" finds "DIED", unless another column would do as well."""
    return table[spelled_as(table.names, name)].name


def _columns(table: Table, names: Iterable[str]) -> tuple[str, ...]:
    return tuple({_column(table, name): None for name in _several(names)})


def _pair(table: Table, asked: str | tuple[str, str]) -> tuple[str, str]:
    if isinstance(asked, str):
        splits = [(asked[:at], asked[at + 1 :]) for at, sign in enumerate(asked) if sign == ":"]
        if not splits:
            raise UserError(f"{quoted(asked)} is not an interaction such as “age:smoke”.")
        asked = next((each for each in splits if each[0] in table), splits[0])
    one, other = (_column(table, name) for name in asked)
    if one == other:
        raise UserError(f"{quoted(one)} cannot interact with itself. Add its square instead.")
    return one, other


def _option(options: type[Option], name: str | None) -> Option | None:
    if name is not None and name not in list(options):
        raise UserError(f"{quoted(name)} is not one of {listed(map(quoted, options))}.")
    return None if name is None else options(name)
