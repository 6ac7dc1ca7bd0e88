"""A model's answers for every row of a table, as columns to set beside the table's own."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from logit_desktop.arrays import Mask
from logit_desktop.data.columns import CategoryColumn, Column, Kind, NumberColumn, TextColumn
from logit_desktop.data.names import spelled_as
from logit_desktop.data.table import Table
from logit_desktop.data.unreadable import named_cells
from logit_desktop.messages import Notice, UserError, listed, quoted
from logit_desktop.model.decision import Rule
from logit_desktop.model.encoder import Encoder
from logit_desktop.model.model import Model
from logit_desktop.model.predictors import MISTAKEN_SDS, Inputs, NumberPredictor


def expected_kinds(model: Model) -> dict[str, Kind]:
    """How to read the model's columns, however few or odd a new file's values are."""
    return {
        each.name: "number" if isinstance(each, NumberPredictor) else "category"
        for each in model.encoder.predictors
    }


def with_columns(table: Table, names: Collection[str]) -> Table:
    """The table with these columns spelled as the model spells them, or a refusal."""
    spellings = {spelled_as(table.names, name): name for name in names if name not in table}
    columns = (
        replace(each, name=spellings[each.name])
        if each.name in spellings and each.name not in names
        else each
        for each in table.columns
    )
    table = replace(table, columns=tuple(columns))
    if absent := [quoted(name) for name in names if name not in table]:
        raise UserError(
            f"The model needs the column{'s' * (len(absent) > 1)} {listed(absent, most=20)}, "
            f"which {quoted(table.name)} does not have.",
            code="no-such-column",
        )
    return table


def score_table(model: Model, table: Table) -> list[Column]:
    """A row that cannot be scored gets empty cells, and its reason in a column `problem`."""
    table = with_columns(table, model.encoder.by_name)
    inputs = model.encoder.read_rows(table)
    scores = model.score(inputs)
    failed = ~(model.encoder.usable_rows(inputs) & np.isfinite(scores.logits).all(axis=0))
    scores.logits[:, failed] = 0
    is_yes_no = len(model.events) == 1
    names = ["probability"] if is_yes_no else [f"probability_{name}" for name in model.classes]
    shown = dict(zip(names, scores.probabilities[-len(names) :], strict=True))
    if model.rule is Rule.CASCADE:
        # The cascade decides on these, so without them its answers could not be followed.
        own = zip(model.classes, scores.own, strict=True)
        shown |= {f"own_probability_{name}": values for name, values in own}
    numbers: list[Column] = [
        NumberColumn(name=name, values=np.where(failed, np.nan, values))
        for name, values in shown.items()
    ]
    codes = np.where(failed, -1, model.answer(scores)).astype(np.int32)
    prediction = CategoryColumn(name="prediction", codes=codes, levels=model.answers)
    columns = [*numbers[: len(names)], prediction, *numbers[len(names) :]]
    return [*columns, _problems(table, model.encoder, inputs, failed)] if failed.any() else columns


def mistake_notices(model: Model, table: Table) -> list[Notice]:
    """The values that the form would flag as likely mistakes."""
    table, notices = with_columns(table, model.encoder.by_name), []
    for each in model.encoder.predictors:
        column = table[each.name]
        if isinstance(each, NumberPredictor) and isinstance(column, NumberColumn):
            is_outside = (column.values < each.lowest) | (column.values > each.highest)
            is_far = np.abs(column.values - each.mean) > MISTAKEN_SDS * each.sd
            if rows := np.flatnonzero(is_outside & is_far).tolist():
                message = (
                    f"Likely a mistake in {quoted(each.name)}, which was {each.range_text} in "
                    f"training: {named_cells(table, column, rows)}."
                )
                notices.append(Notice("likely-mistake", message))
    return notices


def _problems(table: Table, encoder: Encoder, inputs: Inputs, failed: Mask) -> Column:
    reasons: dict[int, list[str]] = {row: [] for row in np.flatnonzero(failed).tolist()}
    for name, values in inputs.items():
        column = table[name]
        expected = "a number" if isinstance(column, NumberColumn) else "a value seen in training"
        expected += " above 0" if name in encoder.logged else ""
        for row in np.flatnonzero(~encoder.is_usable(name, values)).tolist():
            text = column.text(row)
            reason = f"{name}: {quoted(text)} is not {expected}" if text else f"{name} is missing"
            reasons[row].append(reason)
    texts = np.full(table.row_count, "", dtype=object)
    texts[list(reasons)] = ["; ".join(each) or "a value is too large" for each in reasons.values()]
    return TextColumn(name="problem", values=texts)
