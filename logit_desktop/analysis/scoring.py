"""A model's columns in a new file, and its answers as columns to set beside them."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from logit_desktop.arrays import Mask
from logit_desktop.data.columns import CategoryColumn, Column, Kind, NumberColumn
from logit_desktop.data.names import spelled_as
from logit_desktop.data.options import ReadOptions
from logit_desktop.data.table import Table
from logit_desktop.messages import UserError, listed, quoted
from logit_desktop.model.decision import Rule
from logit_desktop.model.model import Model
from logit_desktop.model.predictors import Inputs, NumberPredictor


def expected_kinds(model: Model) -> dict[str, Kind]:
    """How to read the model's columns, however few or odd a new file's values are."""
    return {
        each.name: "number" if isinstance(each, NumberPredictor) else "category"
        for each in model.encoder.predictors
    }


def options_for(model: Model, options: ReadOptions) -> ReadOptions:
    return replace(options, kinds={**expected_kinds(model), **options.kinds})


def matched_names(names: Collection[str], present: Collection[str], file: str) -> dict[str, str]:
    """For each of the model's names, the file's spelling of it. Those that it lacks are refused."""
    spellings = {name: spelled_as(present, name) for name in names}
    absent = [
        quoted(name)
        for name, spelling in spellings.items()
        if spelling not in present or (spelling != name and spelling in names)
    ]
    if absent:
        raise UserError(
            f"The model needs the column{'s' * (len(absent) > 1)} {listed(absent, most=20)}, "
            f"which {quoted(file)} does not have. "
            f"It has {listed(map(quoted, present), most=12)}.",
            code="no-such-column",
        )
    return spellings


def with_columns(table: Table, names: Collection[str]) -> Table:
    """The table with these columns spelled as the model spells them, or a refusal."""
    matched = matched_names(names, table.names, table.name)
    renamed = {spelling: name for name, spelling in matched.items() if spelling != name}
    columns = (
        replace(each, name=renamed[each.name]) if each.name in renamed else each
        for each in table.columns
    )
    return replace(table, columns=tuple(columns))


def answer_columns(model: Model, inputs: Inputs, usable: Mask) -> list[Column]:
    """The first is a probability, which is missing wherever a row has no answer."""
    scores = model.score(inputs)
    failed = ~(usable & np.isfinite(scores.logits).all(axis=0))
    scores.logits[:, failed] = 0
    is_yes_no = len(model.events) == 1
    names = ["probability"] if is_yes_no else [f"probability_{name}" for name in model.classes]
    shown = dict(zip(names, scores.risks, strict=True))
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
    return [*numbers[: len(names)], prediction, *numbers[len(names) :]]
