"""The rows of another table that a trained model can answer for, with their known classes."""

from dataclasses import dataclass

import numpy as np

from logit_desktop.analysis.cohort import require_readable
from logit_desktop.analysis.outcome import rest_of
from logit_desktop.analysis.scoring import with_columns
from logit_desktop.arrays import Indices
from logit_desktop.data.levels import LevelFinder
from logit_desktop.data.table import Table
from logit_desktop.messages import Notice, UserError, counted, listed, quoted
from logit_desktop.model.model import Model
from logit_desktop.model.predictors import Inputs
from logit_desktop.model.spec import Kind


@dataclass(frozen=True, eq=False)
class LabelledRows:
    indices: Indices
    inputs: Inputs
    # Each row's position among the model's classes.
    actual: Indices
    notices: tuple[Notice, ...]


def labelled_rows(model: Model, table: Table) -> LabelledRows:
    names = [*model.encoder.by_name, model.outcome]
    table = with_columns(table, names)
    for name in names:
        require_readable(table, table[name])
    column, finder = table[model.outcome].categories, LevelFinder(model.classes)
    takes_the_rest = model.kind is Kind.BINARY and model.classes[0] == rest_of(model.classes[1])
    positions = [
        model.classes.index(found) if (found := finder.find(level)) else 0 if takes_the_rest else -1
        for level in column.levels
    ]
    actual = np.array([*positions, -1])[column.codes]
    inputs = model.encoder.read_rows(table)
    usable = np.flatnonzero((actual >= 0) & model.encoder.usable_rows(inputs))
    if not len(usable):
        raise UserError(
            f"No row of {quoted(table.name)} can be used. Each needs a value that the model knows "
            f"in every column, and {listed(map(quoted, model.classes))} are the classes."
        )
    left_out = table.row_count - len(usable)
    message = f"Left out, for a missing or unknown value: {counted(left_out, 'new row')}."
    return LabelledRows(
        usable,
        {name: values[usable] for name, values in inputs.items()},
        actual[usable],
        (Notice("rows-left-out", message),) if left_out else (),
    )
