"""Some of a table's rows, each standing for one person or for a count of them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from logit_desktop.arrays import Indices, Mask, Vector


@dataclass(frozen=True, eq=False)
class Rows:
    indices: Indices
    # Whole numbers above 0. None where every row is one person, which is the fast path.
    people: Vector | None = None

    @classmethod
    def counted(cls, indices: Indices, people: Vector) -> "Rows":
        """Rows of nobody are dropped."""
        present = np.flatnonzero(people > 0)
        people = people[present].astype(np.float64, copy=False)
        return cls(indices[present], None if (people == 1).all() else people)

    def __len__(self) -> int:
        return len(self.indices)

    @cached_property
    def count(self) -> int:
        """How many people there are."""
        return len(self.indices) if self.people is None else int(self.people.sum())

    @property
    def headcounts(self) -> Vector:
        return np.ones(len(self.indices)) if self.people is None else self.people

    def part(self, chosen: Mask | Indices) -> "Rows":
        # Picking by a mask stumbles at every change between True and False.
        chosen = np.flatnonzero(chosen) if chosen.dtype == bool else chosen
        return Rows(self.indices[chosen], None if self.people is None else self.people[chosen])
