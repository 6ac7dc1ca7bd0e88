"""A trained model: all that a prediction needs, and no patient rows."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path

import msgspec
import numpy as np
from msgspec import Struct

from logit_desktop.arrays import Indices, Matrix
from logit_desktop.engine import sigmoid
from logit_desktop.files import replacing
from logit_desktop.messages import DISCLAIMER, UserError
from logit_desktop.model.decision import NOT_RECOGNIZED, UNDECIDED, Decision, Rule
from logit_desktop.model.encoder import Encoder, case_count
from logit_desktop.model.predictors import Inputs, NumberPredictor
from logit_desktop.model.spec import Kind, Penalty
from logit_desktop.stats.inference import wald_interval

FILE_FORMAT = "logit-desktop-model"
FILE_VERSION = 1


class Equation(Struct, frozen=True):
    """One yes/no model. Its weights are for the normalized terms, with the intercept first."""

    event: str
    weights: tuple[float, ...]
    penalty: Penalty = Penalty.NONE
    # None unless training ended at the optimum of the cross-entropy, where alone it is valid.
    covariance: tuple[tuple[float, ...], ...] | None = None


@dataclass(frozen=True, eq=False)
class Scores:
    """What a model makes of many cases. Matrices have a row per equation and a column per case."""

    logits: Matrix

    @cached_property
    def own(self) -> Matrix:
        """Each equation's own probability."""
        return sigmoid(self.logits)

    @cached_property
    def probabilities(self) -> Matrix:
        """A row per class, summing to 1 for each case."""
        if len(self.logits) == 1:
            return np.concatenate([sigmoid(-self.logits), self.own])
        # Through logarithms, because a case far from every class makes each probability 0.
        log_own = np.minimum(self.logits, 0) - np.log1p(np.exp(-np.abs(self.logits)))
        shares = np.exp(log_own - log_own.max(axis=0))
        return np.asarray(shares / sum(shares))


@dataclass(frozen=True)
class Prediction:
    """What a model makes of one case."""

    # The class, "Undecided" or "Not recognized".
    prediction: str
    # Of the event; with one-vs-all, of the predicted class (of the likeliest, if there is none).
    probability: float
    # For every class, summing to 1.
    probabilities: dict[str, float]
    # From each yes/no model, before rescaling.
    own_probabilities: dict[str, float]
    # 95 % limits of a yes/no model's probability, where they are valid.
    interval: tuple[float, float] | None
    # By column: values that are unusual or outside the training range.
    cautions: dict[str, str]


class Model(Struct, frozen=True, dict=True, kw_only=True):
    kind: Kind
    outcome: str
    # A yes/no model has two, with the event last.
    classes: tuple[str, ...]
    noun: str
    training_rows: int
    decision: Decision
    encoder: Encoder
    equations: tuple[Equation, ...]

    @property
    def answers(self) -> tuple[str, ...]:
        """The classes, and then what the model says when it names none of them."""
        return (*self.classes, UNDECIDED if self.kind is Kind.BINARY else NOT_RECOGNIZED)

    @property
    def threshold(self) -> float | None:
        """The probability that an answer must reach, if the rule in force has one."""
        if self.kind is Kind.BINARY:
            return self.decision.cutoff
        return 0.5 if self.decision.rule is Rule.CASCADE else None

    @cached_property
    def weights(self) -> Matrix:
        """A row per equation."""
        return np.array([equation.weights for equation in self.equations], dtype=np.float64)

    def score(self, inputs: Inputs) -> Scores:
        """The one place where cases meet weights."""
        logits = np.repeat(self.weights[:, :1], case_count(inputs), axis=1)
        # Term by term, not by a matrix product, whose last bit depends on a row's place in the
        # batch: a case must score the same alone, and equal cases must stay tied.
        with np.errstate(over="ignore", invalid="ignore"):
            for slopes, term in zip(self.weights.T[1:], self.encoder.evaluate(inputs), strict=True):
                logits += slopes[:, None] * term
        return Scores(logits)

    def answer(self, scores: Scores) -> Indices:
        """Each case's position in `answers`."""
        if self.kind is Kind.BINARY:
            return self.decision.answer_yes_no(scores.own[0])
        return self.decision.answer_among(scores.logits, self.classes)

    def deciding_probabilities(self, scores: Scores) -> Matrix:
        """For each equation, the probability that the rule in force looks at."""
        is_rescaled = self.kind is not Kind.BINARY and self.decision.rule is Rule.HIGHEST
        return scores.probabilities if is_rescaled else scores.own

    def predict(self, case: Mapping[str, object]) -> Prediction:
        """Answer for one case, given as raw values by column name."""
        inputs = self.encoder.read_case(case)
        scores = self.score(inputs)
        if not np.isfinite(scores.logits).all():
            raise UserError("A value is too large to calculate with. Check what was typed.")
        answer = int(self.answer(scores)[0])
        shares = scores.probabilities[:, 0].tolist()
        if self.kind is Kind.BINARY:
            probability, interval = shares[1], self._interval(inputs, scores)
        else:
            probability, interval = shares[answer] if answer < len(shares) else max(shares), None
        events = (equation.event for equation in self.equations)
        return Prediction(
            prediction=self.answers[answer],
            probability=probability,
            probabilities=dict(zip(self.classes, shares, strict=True)),
            own_probabilities=dict(zip(events, scores.own[:, 0].tolist(), strict=True)),
            interval=interval,
            cautions={
                each.name: caution
                for each in self.encoder.predictors
                if isinstance(each, NumberPredictor)
                and (caution := each.caution(float(inputs[each.name][0])))
            },
        )

    @cached_property
    def _covariance(self) -> Matrix | None:
        covariance = self.equations[0].covariance
        return None if covariance is None else np.array(covariance)

    def _interval(self, inputs: Inputs, scores: Scores) -> tuple[float, float] | None:
        if self._covariance is None:
            return None
        terms = np.append(1.0, self.encoder.design(inputs))
        size = float(np.abs(terms).max())
        se = size * math.sqrt(max((terms / size) @ self._covariance @ (terms / size), 0))
        lower, upper = sigmoid(np.array(wald_interval(float(scores.logits[0, 0]), se))).tolist()
        return lower, upper

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model as readable JSON. A failure leaves any previous file whole."""
        document = {
            "format": FILE_FORMAT,
            "version": FILE_VERSION,
            "notice": DISCLAIMER,
            "model": self,
        }
        with replacing(Path(path)) as file:
            file.write(msgspec.json.format(msgspec.json.encode(document)) + b"\n")
