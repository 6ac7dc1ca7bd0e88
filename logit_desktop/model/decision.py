"""How probabilities become an answer."""

from enum import StrEnum

import numpy as np
from msgspec import Struct

from logit_desktop.arrays import Indices, Matrix, Vector
from logit_desktop.messages import UserError

UNDECIDED = "Undecided"
NOT_RECOGNIZED = "Not recognized"


class Rule(StrEnum):
    HIGHEST = "highest"
    CASCADE = "cascade"


class Decision(Struct, frozen=True):
    """A yes/no model uses the cut-off and its band; one-vs-all uses the rule and its order.

    An answer is a position among the classes. One past the last class stands for no answer.
    """

    cutoff: float = 0.5
    band: float = 0.0
    rule: Rule = Rule.HIGHEST
    order: tuple[str, ...] = ()

    def check(self) -> None:
        if not 0 < self.cutoff < 1:
            raise UserError("The cut-off must lie between 0 and 1.")
        if not 0 <= self.band < min(self.cutoff, 1 - self.cutoff):
            raise UserError(
                "The undecided band must stay between 0 and 1 on both sides of the cut-off. "
                "Make it narrower."
            )

    def asking_order(self, classes: tuple[str, ...]) -> list[int]:
        """The classes as the cascade asks them; any that `order` does not name come last."""
        names = dict.fromkeys(name for name in (*self.order, *classes) if name in classes)
        return [classes.index(name) for name in names]

    def answer_yes_no(self, risks: Vector) -> Indices:
        is_event = risks >= self.cutoff + self.band
        is_undecided = ~is_event & (risks >= self.cutoff - self.band)
        return (is_event + np.int8(2) * is_undecided).astype(np.intp)

    def answer_in_turn(self, logits: Matrix, classes: tuple[str, ...]) -> Indices:
        """The cascade. `logits` has one row per class."""
        answers = np.full(logits.shape[1], len(classes), dtype=np.intp)
        for position in reversed(self.asking_order(classes)):
            answers[logits[position] > 0] = position
        return answers
