"""Where each of a model's equations lies among the weights that a run finds."""

from dataclasses import dataclass

import numpy as np

from logit_desktop.arrays import Indices, Matrix, Vector
from logit_desktop.engine import (
    AnyObjective,
    Cost,
    ElasticNet,
    Firth,
    MultinomialObjective,
    Objective,
    OrdinalObjective,
)
from logit_desktop.model.model import equation_names
from logit_desktop.model.spec import Kind

# The name of the one run that fits all classes together.
ALL_CLASSES = ""


@dataclass(frozen=True, eq=False)
class Block:
    """An equation's weights are `signs` × the run's weights at `places`."""

    event: str
    places: Indices
    signs: Vector

    def take(self, weights: Vector) -> Vector:
        return self.signs * weights[self.places]

    def direction(self, combination: Vector, size: int) -> Vector:
        """A combination of the equation's weights, as one of the run's."""
        direction = np.zeros(size)
        direction[self.places] = self.signs * combination
        return direction


@dataclass(frozen=True)
class Layout:
    kind: Kind
    classes: tuple[str, ...]
    term_count: int

    @property
    def runs(self) -> tuple[str, ...]:
        """What is trained: each yes/no model's event, or all classes together."""
        return (ALL_CLASSES,) if self.kind.is_joint else equation_names(self.kind, self.classes)

    def blocks(self, run: str) -> list[Block]:
        size = self.term_count + 1
        places, signs = np.arange(size), np.ones(size)
        names = equation_names(self.kind, self.classes)
        if self.kind is Kind.MULTINOMIAL:
            return [Block(name, places + at * size, signs) for at, name in enumerate(names)]
        if self.kind is Kind.ORDINAL:
            # The log odds of being above a threshold are the shared sum less that threshold.
            slopes, signs[0] = places[:-1] + len(names), -1
            return [Block(name, np.append(at, slopes), signs) for at, name in enumerate(names)]
        return [Block(run, places, signs)]

    def places_of(self, run: str, terms: list[int]) -> list[int]:
        """All of the run's weights that belong to these terms."""
        return sorted({int(block.places[term + 1]) for block in self.blocks(run) for term in terms})

    def objective(
        self,
        run: str,
        features: Matrix,
        actual: Indices,
        people: Vector | None = None,
        cost: Cost = Cost.CROSS_ENTROPY,
        penalty: Firth | ElasticNet | None = None,
    ) -> AnyObjective:
        """`actual` has each row's position among the classes."""
        if self.kind is Kind.MULTINOMIAL:
            return MultinomialObjective(features, actual, len(self.classes), people, penalty)
        if self.kind is Kind.ORDINAL:
            return OrdinalObjective(features, actual, len(self.classes), people, penalty)
        is_event = (actual == self.classes.index(run)).astype(np.float64)
        return Objective(features, is_event, cost, people, penalty)
