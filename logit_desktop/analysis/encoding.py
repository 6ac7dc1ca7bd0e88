"""A table's rows through an encoder or a model, a run at a time, so that none is copied whole."""

import numpy as np

from logit_desktop.arrays import Indices, Mask, Matrix
from logit_desktop.data.table import Table
from logit_desktop.model.encoder import Encoder, case_count
from logit_desktop.model.model import Model
from logit_desktop.model.predictors import Inputs
from logit_desktop.model.scores import Scores
from logit_desktop.stats.passes import each_run


def design_of(encoder: Encoder, table: Table, rows: Indices) -> Matrix:
    design = np.empty((len(rows), len(encoder.terms)), order="F")

    def fill(run: slice) -> None:
        for place, column in enumerate(encoder.evaluate(encoder.read_rows(table, rows[run]))):
            design[run, place] = column

    each_run(fill, len(rows))
    return design


def scores_of(model: Model, table: Table, rows: Indices) -> Scores:
    def score(run: slice) -> Matrix:
        return model.score(model.encoder.read_rows(table, rows[run])).logits

    return Scores(model.kind, np.concatenate(each_run(score, len(rows)), axis=1))


def scored(model: Model, inputs: Inputs) -> Scores:
    """For values that have been read already."""

    def score(run: slice) -> Matrix:
        return model.score({name: values[run] for name, values in inputs.items()}).logits

    return Scores(model.kind, np.concatenate(each_run(score, case_count(inputs)), axis=1))


def usable_scores(model: Model, table: Table, rows: Indices) -> tuple[Scores, Mask]:
    """The scores of those rows that the model can answer for, and which they are."""

    def score(run: slice) -> tuple[Matrix, Mask]:
        inputs = model.encoder.read_rows(table, rows[run])
        logits = model.score(inputs).logits
        is_usable = model.encoder.usable_rows(inputs) & np.isfinite(logits).all(axis=0)
        return logits.compress(is_usable, axis=1), is_usable

    logits, usable = zip(*each_run(score, len(rows)), strict=True)
    return Scores(model.kind, np.concatenate(logits, axis=1)), np.concatenate(usable)
