"""The outcome column as the classes of a model."""

from dataclasses import dataclass

import numpy as np

from logit_desktop.analysis.proposal import likeliest_order, present_levels, with_classes
from logit_desktop.analysis.review import MOST_CLASSES, review
from logit_desktop.arrays import Codes, Mask, Vector
from logit_desktop.data.columns import NumberColumn
from logit_desktop.data.levels import LevelFinder
from logit_desktop.data.table import Table
from logit_desktop.messages import Remedy, UserError, counted, listed, quoted
from logit_desktop.model.spec import Kind, Spec, without
from logit_desktop.model.split import FEWEST_PER_CLASS


@dataclass(frozen=True, eq=False)
class Outcome:
    # A yes/no model has two, with the event last.
    classes: tuple[str, ...]
    # Each row's position in `classes`, or −1 if it takes no part.
    actual: Codes
    # The levels that together make up the first class, where it has several.
    rest: tuple[str, ...] = ()


def rest_of(event: str) -> str:
    """The name of all other classes together."""
    return f"not {event}"


def read_outcome(
    table: Table, spec: Spec, wanted: Mask, complete: Mask, people: Vector | None
) -> Outcome:
    """Of the `wanted` rows, the `complete` ones have every value that the model needs."""
    column = table[spec.outcome]
    name = quoted(spec.outcome)
    if review(column).class_count is None:
        raise UserError(
            f"{name} has over {MOST_CLASSES} different values, so it cannot be the outcome. "
            "Choose a column that sorts the rows into a few classes, such as yes and no.",
            code="not-classes",
        )
    categories = column.categories
    finder = LevelFinder(present_levels(categories))
    named = [finder.require(level, spec.outcome) for level in spec.classes]
    levels = tuple(dict.fromkeys(named)) or present_levels(categories)
    if len(levels) < 2:
        only = f"only one class, {quoted(levels[0])}" if levels else "no values"
        raise UserError(
            f"The outcome {name} has {only}, so there is nothing to tell apart. "
            "Choose another outcome, or include rows of a second class.",
            code="one-class",
        )
    if spec.kind is Kind.ORDINAL and not spec.classes and not isinstance(column, NumberColumn):
        order = likeliest_order(levels)
        raise UserError(
            f"An ordinal model needs the order of the classes of {name}, from lowest to highest.",
            Remedy(f"Use {' < '.join(order)}", {"classes": order}),
            code="no-order",
        )
    classes, places = levels, list(range(len(levels)))
    others: tuple[str, ...] = ()
    if spec.kind is Kind.BINARY:
        event = LevelFinder(levels).require(spec.event or levels[-1], spec.outcome)
        others = without(levels, event)
        classes = (others[0] if len(others) == 1 else rest_of(event), event)
        places = [int(level == event) for level in levels]
    # The extra entry at the end is where a missing cell's code of −1 lands.
    class_of_code = np.full(len(categories.levels) + 1, -1, dtype=np.int32)
    class_of_code[[categories.levels.index(level) for level in levels]] = places
    actual = np.where(wanted & complete, class_of_code[categories.codes], -1)
    outcome = Outcome(classes, actual, others if len(others) > 1 else ())
    taking_part = outcome.actual >= 0
    headcounts = None if people is None else people[taking_part]
    counts = np.bincount(outcome.actual[taking_part], headcounts, len(classes)).astype(int).tolist()
    _require_rows(table, spec, outcome, counts, some_incomplete=not complete[wanted].all())
    return outcome


def _require_rows(
    table: Table, spec: Spec, outcome: Outcome, counts: list[int], some_incomplete: bool
) -> None:
    rare = {
        name: n for name, n in zip(outcome.classes, counts, strict=True) if n < FEWEST_PER_CLASS
    }
    if not rare:
        return
    message = (
        f"In {quoted(spec.outcome)}, "
        f"{listed(f'{quoted(name)} has {counted(n, spec.noun)}' for name, n in rare.items())}"
        f"{' with no missing value' if some_incomplete else ''}. "
        f"Each class needs at least {FEWEST_PER_CLASS}. "
    )
    rest = without(outcome.classes, *rare)
    if len(rest) < 2:
        advice = (
            "leave out the predictors with gaps" if some_incomplete else "choose another outcome"
        )
        raise UserError(f"{message}Add rows, or {advice}.", code="too-few-rows")
    mended = with_classes(table, spec, rest)
    raise UserError(
        message + "If that is a typing slip, correct it; otherwise leave the class out.",
        Remedy(
            f"Leave out {listed(rare, most=2)}",
            {"classes": rest, "kind": mended.kind, "event": mended.event},
        ),
        code="too-few-rows",
    )
