"""A table's rows through an encoder or a model, a run at a time, so that none is copied whole."""

from collections.abc import Callable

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
    return _in_runs(
        model, len(rows), lambda r: model.score(model.encoder.read_rows(table, rows[r]))
    )


def scored(model: Model, inputs: Inputs) -> Scores:
    """For values that have been read already."""

    def score(run: slice) -> Scores:
        return model.score({name: values[run] for name, values in inputs.items()})

    return _in_runs(model, case_count(inputs), score)


def scores_of_design(model: Model, design: Matrix) -> Scores:
    """For rows that have been encoded already."""
    return _in_runs(model, len(design), lambda run: model.score_design(design[run]))


def _in_runs(model: Model, rows: int, score: Callable[[slice], Scores]) -> Scores:
    logits = np.empty((len(model.equations), rows))

    def fill(run: slice) -> None:
        logits[:, run] = score(run).logits

    each_run(fill, rows)
    return Scores(model.kind, logits)


def usable_scores(model: Model, table: Table, rows: Indices) -> tuple[Scores, Mask]:
    """The scores of those rows that the model can answer for, and which they are."""

    def score(run: slice) -> tuple[Matrix, Mask]:
        inputs = model.encoder.read_rows(table, rows[run])
        logits = model.score(inputs).logits
        is_usable = model.encoder.usable_rows(inputs) & np.isfinite(logits).all(axis=0)
        return logits.compress(is_usable, axis=1), is_usable

    logits, usable = zip(*each_run(score, len(rows)), strict=True)
    return Scores(model.kind, np.concatenate(logits, axis=1)), np.concatenate(usable)
