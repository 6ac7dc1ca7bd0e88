"""A trained model: all that a prediction needs, and no patient rows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from os import PathLike
from pathlib import Path

import msgspec
import numpy as np
from msgspec import Struct

from logit_desktop.arrays import Indices, Matrix, Vector
from logit_desktop.engine import Z_95, sigmoid
from logit_desktop.files import replacing
from logit_desktop.messages import DISCLAIMER, UserError
from logit_desktop.model.account import Account
from logit_desktop.model.decision import NOT_RECOGNIZED, UNDECIDED, Decision, Rule
from logit_desktop.model.encoder import Encoder, case_count
from logit_desktop.model.predictors import Inputs, NumberPredictor
from logit_desktop.model.scores import Scores
from logit_desktop.model.spec import Kind, Penalty
from logit_desktop.version import MODEL_FORMAT

FILE_VERSION = 1
NUDGE = 1e-5

Square = tuple[tuple[float, ...], ...]


class Equation(Struct, frozen=True):
    """One z. Its weights are for the normalized terms, with the intercept first."""

    # The class that it speaks for or, in an ordinal model, the threshold: "low|medium".
    event: str
    weights: tuple[float, ...]
    penalty: Penalty = Penalty.NONE
    # None unless training ended at the optimum of the cross-entropy, where alone it is valid.
    covariance: Square | None = None
    # Of a ridge, lasso or elastic net.
    strength: float | None = None
    lasso_share: float | None = None


@dataclass(frozen=True)
class Prediction:
    """What a model makes of one case."""

    # The class, "Undecided" or "Not recognized".
    prediction: str
    # Of the event; with more classes, of the predicted class (of the likeliest, if there is none).
    probability: float
    # For every class, summing to 1.
    probabilities: dict[str, float]
    # From each yes/no model, before rescaling.
    own_probabilities: dict[str, float]
    # 95 % limits of `probability`, where they are valid.
    interval: tuple[float, float] | None
    # By column: values that are unusual or outside the training range.
    cautions: dict[str, str]


class Model(Struct, frozen=True, dict=True, kw_only=True):
    kind: Kind
    outcome: str
    # A yes/no model has two, with the event last.
    classes: tuple[str, ...]
    # The outcome's levels that its first class stands for, if several. None in early files.
    rest: tuple[str, ...] | None = None
    noun: str
    training_rows: int
    decision: Decision
    encoder: Encoder
    equations: tuple[Equation, ...]
    # Where the classes were fitted together: of all the equations' weights, one after another.
    covariance: Square | None = None
    # By column, the step that its odds ratio is given for.
    per: dict[str, float] = msgspec.field(default_factory=dict)
    account: Account | None = None

    @property
    def events(self) -> tuple[str, ...]:
        """The classes that have a probability of their own: the rows of `Scores.own`."""
        return self.classes[1:] if self.kind is Kind.BINARY else self.classes

    @property
    def rule(self) -> Rule:
        """Only separate yes/no models can be asked in turn."""
        return self.decision.rule if self.kind is Kind.ONE_VS_ALL else Rule.HIGHEST

    @property
    def answers(self) -> tuple[str, ...]:
        """The classes, and then what the model says when it names none of them."""
        return (*self.classes, UNDECIDED if self.kind is Kind.BINARY else NOT_RECOGNIZED)

    @property
    def threshold(self) -> float | None:
        """The probability that an answer must reach, if the rule in force has one."""
        if self.kind is Kind.BINARY:
            return self.decision.cutoff
        return 0.5 if self.rule is Rule.CASCADE else None

    @cached_property
    def weights(self) -> Matrix:
        """A row per equation."""
        return np.array([equation.weights for equation in self.equations], dtype=np.float64)

    def with_weights(self, weights: Matrix) -> "Model":
        """Without the covariance and the figures, which described the former weights."""
        pairs = zip(self.equations, weights.tolist(), strict=True)
        equations = tuple(Equation(each.event, tuple(row)) for each, row in pairs)
        account = self.account and msgspec.structs.replace(
            self.account, statistics={}, estimates=(), validation=None
        )
        return msgspec.structs.replace(self, equations=equations, covariance=None, account=account)

    def score(self, inputs: Inputs) -> Scores:
        """The one place where cases meet weights."""
        return self._score_terms(self.encoder.evaluate(inputs), case_count(inputs))

    def score_design(self, design: Matrix) -> Scores:
        return self._score_terms(design.T, len(design))

    def _score_terms(self, terms: Iterable[Vector], cases: int) -> Scores:
        logits = np.repeat(self.weights[:, :1], cases, axis=1)
        # Term by term, not by a matrix product, whose last bit depends on a row's place in the
        # batch: a case must score the same alone, and equal cases must stay tied.
        with np.errstate(all="ignore"):
            for slopes, term in zip(self.weights.T[1:], terms, strict=True):
                logits += slopes[:, None] * term
        return Scores(self.kind, logits)

    def answer(self, scores: Scores) -> Indices:
        """Each case's position in `answers`."""
        if self.kind is Kind.BINARY:
            return self.decision.answer_yes_no(scores.own[0])
        if self.rule is Rule.CASCADE:
            return self.decision.answer_in_turn(scores.logits, self.classes)
        return np.asarray(scores.standing.argmax(axis=0))

    def deciding_probabilities(self, scores: Scores) -> Matrix:
        """For each equation, the probability that the rule in force looks at."""
        is_rescaled = self.kind is not Kind.BINARY and self.rule is Rule.HIGHEST
        return scores.probabilities if is_rescaled else scores.own

    def predict(self, case: Mapping[str, object]) -> Prediction:
        """Answer for one case, given as raw values by column name."""
        inputs = self.encoder.read_case(case)
        return self.prediction_for(inputs, self.score(inputs))

    def prediction_for(self, inputs: Inputs, scores: Scores) -> Prediction:
        """Of one case that has been read and scored."""
        if not np.isfinite(scores.logits).all():
            raise UserError("A value is too large to calculate with. Check what was typed.")
        answer = int(self.answer(scores)[0])
        shares = scores.probabilities[:, 0].tolist()
        is_yes_no, interval = self.kind is Kind.BINARY, None
        meant = 1 if is_yes_no else answer if answer < len(shares) else shares.index(max(shares))
        # One-vs-all's limits are for its own probabilities, and not for the rescaled one.
        if self.kind is not Kind.ONE_VS_ALL and (limits := self.limits(inputs)):
            lower, upper = (float(each[0 if is_yes_no else meant, 0]) for each in limits)
            interval = lower, upper
        return Prediction(
            prediction=self.answers[answer],
            probability=shares[meant],
            probabilities=dict(zip(self.classes, shares, strict=True)),
            own_probabilities=dict(zip(self.events, scores.own[:, 0].tolist(), strict=True)),
            interval=interval,
            cautions={
                each.name: caution
                for each in self.encoder.predictors
                if isinstance(each, NumberPredictor)
                and (caution := each.caution(float(inputs[each.name][0])))
            },
        )

    def limits(self, inputs: Inputs) -> tuple[Matrix, Matrix] | None:
        """The 95 % limits of each of `Scores.own`: its log odds ± z · SE, as probabilities."""
        if self._covariances is None:
            return None
        design, count = self.encoder.design(inputs), len(self.equations)
        scores = self.score_design(design)
        terms = np.column_stack([np.ones(len(design)), design])
        # Scaled down, so that the squares of wild values stay finite.
        sizes = np.abs(terms).max(axis=1)
        terms /= sizes[:, None]
        if self.kind.is_joint:
            # The delta method. slopes[class, equation, case] is how the log odds move with a z.
            nudges = NUDGE * np.eye(count)[:, :, None]
            moves = [
                Scores(self.kind, scores.logits + by).odds
                - Scores(self.kind, scores.logits - by).odds
                for by in nudges
            ]
            slopes = np.stack(moves, axis=1) / (2 * NUDGE)
            gradients = np.einsum("ken,nt->knet", slopes, terms).reshape(
                len(slopes), len(terms), -1
            )
        else:
            gradients = np.broadcast_to(terms, (count, *terms.shape))
        variances = ((gradients @ self._covariances) * gradients).sum(axis=-1)
        reach = Z_95 * sizes * np.sqrt(variances.clip(0))
        return sigmoid(scores.odds - reach), sigmoid(scores.odds + reach)

    @cached_property
    def _covariances(self) -> Matrix | None:
        blocks = [self.covariance] if self.kind.is_joint else [e.covariance for e in self.equations]
        return None if None in blocks else np.array(blocks)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model as readable JSON. A failure leaves any previous file whole."""
        with replacing(Path(path)) as file:
            file.write(msgspec.json.format(self.file_content()) + b"\n")

    def file_content(self) -> bytes:
        """A model file with no layout, as a project keeps it."""
        document = {
            "format": MODEL_FORMAT,
            "version": FILE_VERSION,
            "notice": DISCLAIMER,
            "model": self,
        }
        return msgspec.json.encode(document)


def equation_names(kind: Kind, classes: tuple[str, ...]) -> tuple[str, ...]:
    if kind is Kind.ORDINAL:
        return tuple(f"{lower}|{upper}" for lower, upper in pairwise(classes))
    return classes if kind is Kind.ONE_VS_ALL else classes[1:]
