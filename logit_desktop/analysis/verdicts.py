"""How a model of several classes reached its answer for one case, class by class."""

from dataclasses import dataclass

from logit_desktop.model.decision import Rule
from logit_desktop.model.model import Model
from logit_desktop.model.scores import Scores


@dataclass(frozen=True)
class Vote:
    """One class's yes/no model on one case."""

    position: int
    name: str
    own: float
    rescaled: float
    # Whichever of those two the rule in force looks at.
    deciding: float
    is_answer: bool
    # False for the models that come after the one that ended a cascade.
    was_asked: bool


@dataclass(frozen=True)
class Verdict:
    rule: Rule
    # In the order in which the rule takes them.
    votes: tuple[Vote, ...]
    answer: str

    @classmethod
    def of(cls, model: Model, scores: Scores, case: int = 0) -> "Verdict":
        one = scores.of_case(case)
        answer, rule = int(model.answer(one)[0]), model.rule
        order = list(range(len(model.classes)))
        asked = order
        if rule is Rule.CASCADE:
            order = model.decision.asking_order(model.classes)
            asked = order[: order.index(answer) + 1] if answer in order else order
        figures = one.own, one.probabilities, model.deciding_probabilities(one)
        own, rescaled, deciding = (each[:, 0].tolist() for each in figures)
        votes = (
            Vote(
                at,
                model.classes[at],
                own[at],
                rescaled[at],
                deciding[at],
                at == answer,
                at in asked,
            )
            for at in order
        )
        return cls(rule, tuple(votes), model.answers[answer])

    @property
    def winner(self) -> Vote | None:
        return next((vote for vote in self.votes if vote.is_answer), None)

    def remark(self, vote: Vote) -> str:
        if self.rule is Rule.HIGHEST:
            return "highest" if vote.is_answer else ""
        return "yes" if vote.is_answer else "no" if vote.was_asked else "not asked"
