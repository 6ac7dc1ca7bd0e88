"""Online update: a trained model learns from new rows, without the old ones."""

from dataclasses import dataclass

import numpy as np
from msgspec import structs

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.boundary import Points, sample_of
from logit_desktop.analysis.encoding import scored
from logit_desktop.analysis.labelled import labelled_rows
from logit_desktop.analysis.layout import ALL_CLASSES, Layout
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.analysis.validation.evidence import overall_log_loss
from logit_desktop.arrays import Indices, Matrix, Vector
from logit_desktop.data.table import Table
from logit_desktop.digits import percent, rounded
from logit_desktop.engine import online_update
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import Notice, UserError
from logit_desktop.model.encoder import Encoder
from logit_desktop.model.model import Model
from logit_desktop.model.predictors import Inputs, NumberPredictor
from logit_desktop.model.spec import Kind, Normalization
from logit_desktop.model.terms import INTERCEPT

RATE = 0.01
PASSES = 1
MOST_PASSES = 1000
MOST_PEOPLE = 10_000_000
FRAMES = 100
# Classes that were fitted together are updated for this many rows at a time.
JOINT_BATCH = 10
WITHDRAWN = Notice(
    "updated",
    "This model was updated with new rows. Its intervals no longer hold, and are withdrawn. "
    "For intervals, train on the old and new rows together.",
    severity="info",
)

# Rows to compare the two models on: their values, classes and counts.
Judged = tuple[Inputs, Indices, Vector | None]


@dataclass(frozen=True, eq=False)
class Update:
    before: Model
    # From the start to the updated model, each with how many row updates it has had.
    stages: list[tuple[int, Model]]
    points: Points
    comparison: list[ResultTable]
    notices: tuple[Notice, ...]

    @property
    def after(self) -> Model:
        return self.stages[-1][1]


def update(
    model: Model,
    table: Table,
    rate: float = RATE,
    passes: int = PASSES,
    earlier: Analysis | None = None,
) -> Job[Update]:
    """The rows are shuffled, always alike, since a file sorted by outcome would tilt the model."""
    if not 1 <= passes <= MOST_PASSES:
        raise UserError(f"The passes must be from 1 to {MOST_PASSES:,}.")
    yield Progress("Reading the new rows")
    labelled = labelled_rows(model, table)
    if labelled.people.sum() > MOST_PEOPLE:
        raise UserError(f"An update takes {MOST_PEOPLE:,} people at most. Train anew instead.")
    persons = np.repeat(np.arange(len(labelled.people)), labelled.people.astype(np.intp))
    inputs = {name: values[persons] for name, values in labelled.inputs.items()}
    actual = labelled.actual[persons]
    count = len(actual)
    encoder = _standardized(model.encoder, inputs)
    original = model.encoder.to_original_units @ model.weights.T
    weights = np.linalg.solve(encoder.to_original_units, original).T.astype(np.float64)
    features = encoder.design(inputs)
    layout = Layout(model.kind, model.classes, len(encoder.terms))
    rows_seen = model.training_rows + count
    base = structs.replace(model, encoder=encoder, training_rows=rows_seen)
    stages, random = [(0, base.with_weights(weights))], np.random.default_rng(0)
    for number in range(passes):
        for rows in np.array_split(random.permutation(count), min(count, FRAMES // passes + 1)):
            yield Progress("Updating", number / passes)
            weights = _stepped(layout, weights, features[rows], actual[rows], rate)
            stages.append((stages[-1][0] + len(rows), base.with_weights(weights)))
    judged: dict[str, Judged] = {
        "The new rows (which it then learned from)": (inputs, actual, None)
    }
    if earlier and earlier.test:
        test_inputs = model.encoder.read_rows(earlier.table, earlier.test.rows.indices)
        judged["The earlier test rows"] = test_inputs, earlier.test.actual, earlier.test.rows.people
    after, sample = stages[-1][1], sample_of(count)
    points = Points(sample, count, actual[sample], {n: v[sample] for n, v in inputs.items()})
    comparison = [_accuracy_table(model, after, judged), _weight_table(model, after)]
    notices = (*labelled.notices, *_divergence(model, after, inputs, actual))
    return Update(model, stages, points, comparison, notices)


def _stepped(
    layout: Layout, weights: Matrix, features: Matrix, actual: Indices, rate: float
) -> Matrix:
    """Each equation's weights after one update for each of these rows."""
    if not layout.kind.is_joint:
        outcomes = ((actual == layout.classes.index(run)).astype(np.float64) for run in layout.runs)
        runs = (
            online_update(w, features, y, rate=rate) for w, y in zip(weights, outcomes, strict=True)
        )
        return np.array([list(steps)[-1].weights for steps in runs])
    blocks = layout.blocks(ALL_CLASSES)
    joint = np.zeros(int(blocks[-1].places.max()) + 1)
    for block, each in zip(blocks, weights, strict=True):
        joint[block.places] = block.signs * each
    thresholds = len(blocks) if layout.kind is Kind.ORDINAL else 0
    for first in range(0, len(actual), JOINT_BATCH):
        rows = slice(first, first + JOINT_BATCH)
        objective = layout.objective(ALL_CLASSES, features[rows], actual[rows])
        stepped = joint - rate * len(actual[rows]) * objective.cost_and_gradient(joint)[1]
        # A step that would put thresholds out of order is not taken.
        if np.isfinite(stepped).all() and (np.diff(stepped[:thresholds]) > 0).all():
            joint = stepped
    return np.array([block.take(joint) for block in blocks])


def _standardized(encoder: Encoder, inputs: Inputs) -> Encoder:
    """One rate suits every weight only on this scale. The ranges take in the new rows."""
    predictors = tuple(
        structs.replace(
            each,
            normalization=Normalization.GAUSSIAN,
            center=each.mean,
            scale=each.sd or 1.0,
            lowest=min(each.lowest, float(each.filled(inputs[each.name]).min())),
            highest=max(each.highest, float(each.filled(inputs[each.name]).max())),
        )
        if isinstance(each, NumberPredictor)
        else each
        for each in encoder.predictors
    )
    return structs.replace(encoder, predictors=predictors)


def _accuracy_table(before: Model, after: Model, judged: dict[str, Judged]) -> ResultTable:
    rows = tuple(
        (
            name,
            *(
                percent(np.average(m.answer(scored(m, x)) == y, weights=n), 1)
                for m in (before, after)
            ),
        )
        for name, (x, y, n) in judged.items()
    )
    return ResultTable("Accuracy", ("", "Before", "After"), rows)


def _weight_table(before: Model, after: Model) -> ResultTable:
    names = [INTERCEPT, *(term.name for term in before.encoder.terms)]
    if before.kind is not Kind.BINARY:
        names = [
            f"{event}: {name}"
            for event in (each.event for each in before.equations)
            for name in names
        ]
    old, new = ((m.weights @ m.encoder.to_original_units.T).ravel() for m in (before, after))
    rows = tuple(
        zip(names, (rounded(w, 4) for w in old), (rounded(w, 4) for w in new), strict=True)
    )
    return ResultTable("Weights in original units", ("Term", "Before", "After"), rows)


def _divergence(before: Model, after: Model, inputs: Inputs, actual: Indices) -> list[Notice]:
    old, new = (overall_log_loss(scored(each, inputs), actual, None) for each in (before, after))
    message = "The update fits even the new rows worse than before. Lower the learning rate."
    return [] if new <= 1.05 * old else [Notice("diverged", message)]
