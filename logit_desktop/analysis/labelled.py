"""The rows of another table that a trained model can answer for, with their known classes."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from logit_desktop.analysis.cohort import read_people, require_readable
from logit_desktop.analysis.outcome import rest_of
from logit_desktop.analysis.scoring import matched_names, with_columns
from logit_desktop.arrays import Indices, Vector
from logit_desktop.data.levels import LevelFinder
from logit_desktop.data.table import Table
from logit_desktop.messages import Notice, UserError, counted, listed, quoted
from logit_desktop.model.model import Model
from logit_desktop.model.predictors import Inputs, NumberPredictor
from logit_desktop.model.spec import Kind


@dataclass(frozen=True, eq=False)
class LabelledRows:
    indices: Indices
    inputs: Inputs
    # Each row's position among the model's classes.
    actual: Indices
    # If the model was trained on counts and the table has that column, it counts here too.
    people: Vector
    notices: tuple[Notice, ...]


def labelled_rows(model: Model, table: Table) -> LabelledRows:
    names = [*model.encoder.by_name, model.outcome]
    # By the file's own spellings, which a refusal's remedies must use.
    for spelling in matched_names(names, table.names, table.name).values():
        require_readable(table, table[spelling])
    table = with_columns(table, names)
    column = table[model.outcome].categories
    positions = _positions(model, column.levels)
    actual = np.array([*positions, -1])[column.codes]
    inputs = model.encoder.read_rows(table)
    is_usable = (actual >= 0) & model.encoder.usable_rows(inputs)
    usable, notices = np.flatnonzero(is_usable), []
    if not len(usable):
        raise UserError(
            f"No row of {quoted(table.name)} can be used. Each needs a value that the model knows "
            f"in every column, and {listed(map(quoted, model.classes))} are the classes."
        )
    if left_out := table.row_count - len(usable):
        lacking = Counter({model.outcome: int(np.count_nonzero(actual < 0))})
        for name, values in inputs.items():
            lacking[name] = int(np.count_nonzero(~model.encoder.is_usable(name, values)))
        where = listed(f"{quoted(name)} ({count:,})" for name, count in (+lacking).most_common())
        rows = counted(left_out, "new row")
        message = f"Left out, for a missing or unknown value: {rows}. See {where}."
        notices.append(Notice("rows-left-out", message))
    if unknown := [
        quoted(name) for name, at in zip(column.levels, positions, strict=True) if at < 0
    ]:
        message = f"The model has no class for {listed(unknown)} in {quoted(model.outcome)}."
        notices.append(Notice("unknown-class", f"{message} Those rows are left out."))
    people = np.ones(len(usable))
    if model.account and (counts := model.account.counts_column) and counts in table:
        people = np.nan_to_num(read_people(table, counts, is_usable)[usable])
        message = f"As in training, {quoted(counts)} says how many people each row stands for."
        notices.append(Notice("counts", message, severity="info"))
    if not people.any():
        raise UserError(f"{quoted(table.name)} has nobody that the model can answer for.")
    if model.account and (conditions := model.account.conditions):
        message = f"The model learned only from rows where {listed(conditions)}. Here all count."
        notices.append(Notice("was-filtered", message))
    if left_out:
        inputs = {name: values[usable] for name, values in inputs.items()}
    if _are_training_rows(model, inputs, people):
        message = "These seem to be the very rows that the model learned from, so they flatter it."
        notices.append(Notice("same-rows", message))
    return LabelledRows(usable, inputs, actual[usable], people, tuple(notices))


def _positions(model: Model, levels: tuple[str, ...]) -> list[int]:
    """Each level's place among the model's classes, or −1."""
    classes, rest = model.classes, model.rest
    finder = LevelFinder(classes)
    if rest is None:
        # Early files do not say. A table that has "not cured" itself has no need of the others.
        is_pooled = model.kind is Kind.BINARY and classes[0] == rest_of(classes[1])
        is_pooled &= classes[0] not in map(finder.find, levels)
        rest = levels if is_pooled else ()
    pooled = LevelFinder(rest)
    return [
        classes.index(found) if (found := finder.find(level)) else 0 if pooled.find(level) else -1
        for level in levels
    ]


def _are_training_rows(model: Model, inputs: Inputs, people: Vector) -> bool:
    """As many people, with the same means."""
    numbers = [each for each in model.encoder.predictors if isinstance(each, NumberPredictor)]
    return int(people.sum()) == model.training_rows and all(
        abs(np.average(inputs[each.name], weights=people) - each.mean) <= 1e-9 * each.sd
        for each in numbers
        if not each.had_gaps
    )
