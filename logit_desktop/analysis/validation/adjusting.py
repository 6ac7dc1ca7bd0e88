"""New models from a trained one: shrunk by its validated slope, or recalibrated to other rows."""

import numpy as np

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.layout import Layout
from logit_desktop.analysis.performance import Performance
from logit_desktop.engine import Run, StopReason, separation_in, sigmoid
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import Notice, UserError, quoted
from logit_desktop.model.model import Model
from logit_desktop.model.spec import Kind
from logit_desktop.stats.calibration import calibration

_WITHDRAWN = (
    "Its intervals no longer hold, and are withdrawn. Any cut-off stays at the same risk, so "
    "some answers change."
)


def shrinkage(analysis: Analysis) -> float | None:
    """The resampled calibration slope, if it says that a yes/no model's risks are too extreme.

    Test rows have no say, since they would then no longer be a test.
    """
    validation = analysis.validation
    for each in reversed(validation.resamplings if validation else []):
        if each.evidence and (slope := each.evidence.overall.calibration_slope):
            return slope.estimate if 0 < slope.estimate < 1 else None
    return None


def shrink(analysis: Analysis) -> Job[Model]:
    """Multiply the slopes, and move the intercept so that the training rows' mean risk is right."""
    factor, training = shrinkage(analysis), analysis.training
    if factor is None:
        raise UserError(
            "Shrinking needs a yes/no model whose bootstrap or cross-validation gives a "
            "calibration slope between 0 and 1."
        )
    yield Progress("Shrinking the weights")
    risks = sigmoid(factor * training.scores.logits[0])
    shift = calibration(risks, training.actual == 1, training.rows.people).intercept
    assert shift is not None
    weights = factor * analysis.model.weights
    weights[0, 0] += shift.estimate
    return analysis.model.with_weights(weights)


def recalibrate(model: Model, performance: Performance) -> Job[Model]:
    """Fit the same kind of model to these rows, with the model's own z as the only predictor."""
    logits, is_multinomial = performance.scores.logits, model.kind is Kind.MULTINOMIAL
    if not performance.class_counts.all():
        raise UserError("Recalibration needs rows of every class.")
    layout = Layout(model.kind, model.classes, len(logits) if is_multinomial else 1)
    weights = []
    for place, name in enumerate(layout.runs):
        # An ordinal model's equations differ only in their intercepts, so the first serves for all.
        used = slice(None) if is_multinomial else slice(place, place + 1)
        features = np.asfortranarray(logits[used].T)
        objective = layout.objective(name, features, performance.actual, performance.rows.people)
        run = Run(objective)
        while run.advance():
            yield Progress("Recalibrating")
        found = run.last.step.weights
        if run.reason is not StopReason.CONVERGED or separation_in(objective, found):
            raise UserError(
                "The model tells a class of these rows from the rest without fail, so there is "
                "no best way to recalibrate it. That takes more rows."
            )
        for block in layout.blocks(name):
            intercept, *slopes = block.take(found)
            if not is_multinomial and slopes[0] <= 0:
                raise UserError(
                    "The model ranks these rows no better than chance, which recalibration cannot "
                    "mend. Train a new model on them."
                )
            weights.append(np.array(slopes) @ model.weights[used])
            weights[-1][0] += intercept
    return model.with_weights(np.array(weights))


def shrunk_notice(factor: float) -> Notice:
    message = f"This model's weights were shrunk to {factor:.2f} of their size. {_WITHDRAWN}"
    return Notice("shrunk", message, severity="info")


def recalibrated_notice(table_name: str) -> Notice:
    message = (
        f"This model was recalibrated to {quoted(table_name)}, so those rows can no longer test "
        f"it. {_WITHDRAWN}"
    )
    return Notice("recalibrated", message, severity="info")
