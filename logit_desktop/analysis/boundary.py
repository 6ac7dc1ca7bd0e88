"""A slice through a model along one or two predictors, as data for the boundary plots."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from logit_desktop.analysis.contours import Lines, contour_lines
from logit_desktop.analysis.preparation import Preparation
from logit_desktop.arrays import Indices, Matrix, Vector
from logit_desktop.model.decision import Rule
from logit_desktop.model.model import Model
from logit_desktop.model.predictors import AnyPredictor, CategoryPredictor
from logit_desktop.model.rows import Rows
from logit_desktop.model.scores import Scores
from logit_desktop.model.spec import Kind

MOST_POINTS = 2_000
GRID = 64
CURVE = 300
MOST_SPREAD_VALUES = 15
# As shares of the largest weight.
INVISIBLE_TURN, INVISIBLE_GROWTH = 0.002, 0.03


@dataclass(frozen=True)
class Axis:
    """A predictor laid along a plot's edge. A category's levels stand at 0, 1, 2 and so on."""

    predictor: AnyPredictor
    low: float
    high: float

    @classmethod
    def around(cls, predictor: AnyPredictor, extra: Vector, is_logged: bool) -> "Axis":
        """Wide enough for the training range and for some more values."""
        if isinstance(predictor, CategoryPredictor):
            return cls(predictor, -0.5, len(predictor.levels) - 0.5)
        values = np.concatenate([[predictor.lowest, predictor.highest], extra])
        low, high = float(np.nanmin(values)), float(np.nanmax(values))
        margin = 0.06 * (high - low) or 1.0
        # An axis stays clear of 0, where a logarithm has no value.
        return cls(
            predictor, max(low - margin, low / 2) if is_logged else low - margin, high + margin
        )

    def places(self, count: int) -> Vector:
        return np.linspace(self.low, self.high, count)

    def values_at(self, places: Vector) -> Vector:
        if isinstance(self.predictor, CategoryPredictor):
            return np.clip(np.round(places), 0, len(self.predictor.levels) - 1)
        return places

    def describe(self, place: float) -> str:
        value = float(self.values_at(np.array([place]))[0])
        return f"{self.predictor.name} = {self.predictor.value_text(value)}"


@dataclass(frozen=True)
class Slice:
    """Without `up`, the probability itself runs up the plot."""

    across: Axis
    up: Axis | None
    # The other predictors' values.
    held: dict[str, float]

    def score(self, model: Model, across: Vector, up: Vector | None = None) -> Scores:
        inputs = {name: np.full(len(across), value) for name, value in self.held.items()}
        inputs[self.across.predictor.name] = self.across.values_at(across)
        if self.up is not None and up is not None:
            inputs[self.up.predictor.name] = self.up.values_at(up)
        return model.score(inputs)

    def regions(self, model: Model) -> "Regions":
        assert self.up is not None
        across, up = self.across.places(GRID), self.up.places(GRID)
        scores = self.score(model, np.tile(across, GRID), np.repeat(up, GRID))
        fields = margins(model, scores).reshape(-1, GRID, GRID)
        answers = model.answer(scores)
        classes = len(model.classes)
        deciding = model.deciding_probabilities(scores)
        if model.kind is Kind.BINARY:
            deciding = scores.probabilities
        named = deciding[np.minimum(answers, classes - 1), np.arange(len(answers))]
        sureness = np.where(answers < classes, 2 * named - 1, 0.5)
        return Regions(
            answers.reshape(GRID, GRID),
            sureness.clip(0, 1).reshape(GRID, GRID),
            np.hstack([contour_lines(across, up, field, [0]) for field in fields]),
        )

    def curves(self, model: Model) -> tuple[Vector, Matrix]:
        """Places along the slice, and there the probabilities that the decision rests on."""
        places = self.across.places(CURVE)
        return places, model.deciding_probabilities(self.score(model, places))


@dataclass(frozen=True, eq=False)
class Regions:
    """What a model answers over a grid, whose rows run up the plot."""

    answers: Indices
    # 0 where the answer has an even chance or less, and 1 where the answer is certain.
    sureness: Matrix
    boundaries: Lines


def look_alike(one: Model, other: Model, pixels: int = 1) -> bool:
    """Whether two stages of training differ by less than so many pixels, as they soon do."""
    sizes = [float(np.abs(each.weights[:, 1:]).max()) for each in (one, other)]
    if one.decision != other.decision or not all(sizes):
        return False
    turn = np.abs(one.weights / sizes[0] - other.weights / sizes[1]).max()
    # Growing all weights alike only steepens the shading, unless an answer needs some z but 0.
    stays = one.kind is not Kind.ORDINAL and (one.decision.cutoff, one.decision.band) == (0.5, 0)
    growth = abs(sizes[1] / sizes[0] - 1)
    allowed = INVISIBLE_GROWTH if stays else INVISIBLE_TURN
    return bool(turn <= pixels * INVISIBLE_TURN and growth <= pixels * allowed)


def slice_through(
    model: Model,
    across: str,
    up: str | None,
    shown: Mapping[str, Vector],
    held: Mapping[str, float] | None = None,
) -> Slice:
    """`shown` has values that must fit on the axes. What `held` lacks is held at its typical."""
    by_name = model.encoder.by_name

    def axis(name: str) -> Axis:
        return Axis.around(
            by_name[name], shown.get(name, np.empty(0)), name in model.encoder.logged
        )

    others = {
        name: (held or {}).get(name, predictor.typical)
        for name, predictor in by_name.items()
        if name not in (across, up)
    }
    return Slice(axis(across), axis(up) if up else None, others)


def leading_predictors(model: Model) -> tuple[str, str | None]:
    """The two that move the answer most, amounts before groups, in the model's order."""
    encoder = model.encoder
    pull = dict.fromkeys(encoder.by_name, 0.0)
    for term, slopes in zip(encoder.terms, model.weights.T[1:], strict=True):
        for name in term.columns:
            each = encoder.by_name[name]
            spread = 1 if isinstance(each, CategoryPredictor) else each.sd / each.scale
            pull[name] += spread * float(np.abs(slopes).sum())
    groups = {
        each.name
        for each in encoder.predictors
        if isinstance(each, CategoryPredictor) or each.has_two_values
    }
    ranked = sorted(pull, key=lambda name: (name in groups, -pull[name]))
    chosen = [name for name in pull if name in ranked[:2]]
    return chosen[0], chosen[1] if len(chosen) > 1 else None


def margins(model: Model, scores: Scores) -> Matrix:
    """Smooth fields, above 0 inside an answer's region, whose zero lines are the boundaries.

    There is one for each class. A yes/no model has one for each edge of its band.
    """
    logits, decision = scores.logits, model.decision
    if model.kind is Kind.BINARY:
        edges = np.unique([decision.cutoff - decision.band, decision.cutoff + decision.band])
        return np.asarray(logits - np.log(edges / (1 - edges))[:, None])
    if model.rule is Rule.HIGHEST:
        logits = scores.standing
        second, first = np.sort(logits, axis=0)[-2:]
        return np.asarray(logits - np.where(logits == first, second, first))
    fields = np.empty_like(logits)
    not_yet_taken = np.full(logits.shape[1], np.inf)
    for position in decision.asking_order(model.classes):
        fields[position] = np.minimum(logits[position], not_yet_taken)
        not_yet_taken = np.minimum(not_yet_taken, -logits[position])
    return fields


def sample_of(count: int) -> Indices:
    """As many of `count` rows as can be drawn without delay; always the same ones."""
    return np.sort(np.random.default_rng(0).choice(count, min(count, MOST_POINTS), replace=False))


@dataclass(frozen=True, eq=False)
class Points:
    """Rows to draw: all of them, or a sample of `total`."""

    rows: Indices
    total: int
    actual: Indices
    inputs: Mapping[str, Vector]

    @classmethod
    def of(cls, preparation: Preparation, rows: Rows) -> "Points":
        drawn = rows.indices[sample_of(len(rows))]
        actual = preparation.outcome.actual[drawn].astype(np.intp)
        inputs = preparation.encoder.read_rows(preparation.table, drawn)
        return cls(drawn, len(rows), actual, inputs)

    def places(self, axis: Axis) -> Vector:
        """Rows on one level, or one of a few numbers, are spread so as not to hide each other."""
        values, reach = axis.predictor.filled(self.inputs[axis.predictor.name]), 0.25
        if not isinstance(axis.predictor, CategoryPredictor):
            distinct = np.unique(values)
            if not 1 < len(distinct) <= min(MOST_SPREAD_VALUES, len(values) / 5):
                return values
            reach = min(0.3 * np.diff(distinct).min(), 0.04 * (axis.high - axis.low))
        seed = list(self.inputs).index(axis.predictor.name)
        return values + np.random.default_rng(seed).uniform(-reach, reach, len(values))
