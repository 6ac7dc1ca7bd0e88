"""From each equation's z to the probabilities of the classes, for every kind of model."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from logit_desktop.arrays import Matrix
from logit_desktop.engine import sigmoid
from logit_desktop.model.spec import Kind


@dataclass(frozen=True, eq=False)
class Scores:
    """What a model makes of many cases. Every matrix has a column per case."""

    kind: Kind
    # A row per equation. Multinomial: each later class against the first. Ordinal: being above
    # each class but the last.
    logits: Matrix

    def of_case(self, case: int) -> "Scores":
        return Scores(self.kind, self.logits[:, case : case + 1])

    @cached_property
    def own(self) -> Matrix:
        """Each yes/no model's own probability. Classes that were fitted together have only one."""
        return self.probabilities if self.kind.is_joint else sigmoid(self.logits)

    @cached_property
    def probabilities(self) -> Matrix:
        """A row per class, summing to 1 for each case."""
        if self.kind is Kind.BINARY:
            return np.concatenate([sigmoid(-self.logits), self.own])
        shares = np.exp(self._log_shares - self._log_shares.max(axis=0))
        return np.asarray(shares / sum(shares))

    @property
    def risks(self) -> Matrix:
        """The `probabilities` of the events: of every class, but a yes/no model's first."""
        return self.own if self.kind is Kind.BINARY else self.probabilities

    @cached_property
    def odds(self) -> Matrix:
        """The log odds of `own`. They rank cases as it does, with no ties where it rounds to 1."""
        if not self.kind.is_joint:
            return self.logits
        shares = self._log_shares
        rests = [np.logaddexp.reduce(np.delete(shares, at, axis=0)) for at in range(len(shares))]
        return np.asarray(shares - np.array(rests))

    @cached_property
    def standing(self) -> Matrix:
        """A row per class, highest for the likeliest."""
        return self._log_shares if self.kind.is_joint else self.logits

    @cached_property
    def _log_shares(self) -> Matrix:
        """Logarithms, up to a constant: a case far from every class makes each probability 0."""
        logits = self.logits
        if self.kind is Kind.MULTINOMIAL:
            return np.concatenate([np.zeros((1, logits.shape[1])), logits])
        if self.kind is not Kind.ORDINAL:
            return _log_sigmoid(logits)
        # σ(a) − σ(b) = σ(a) σ(−b) (1 − e^(b − a)), which loses no digits in either tail.
        widths = np.log(-np.expm1(np.minimum(logits[1:] - logits[:-1], -1e-300)))
        above, below = _log_sigmoid(logits), _log_sigmoid(-logits)
        return np.concatenate([below[:1], above[:-1] + below[1:] + widths, above[-1:]])


def _log_sigmoid(logits: Matrix) -> Matrix:
    return np.asarray(np.minimum(logits, 0) - np.log1p(np.exp(-np.abs(logits))))
