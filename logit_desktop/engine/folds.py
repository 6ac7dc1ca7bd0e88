"""One likelihood under several sets of row counts, as cross-validation needs."""

import numpy as np

from logit_desktop.arrays import Indices, Matrix, Vector
from logit_desktop.engine.base import AnyObjective
from logit_desktop.engine.blocks import WORKING_VALUES, Block
from logit_desktop.engine.costs import odds_of
from logit_desktop.engine.objective import Objective


class Folds:
    """`counts` has a line for each member. Without it, the likelihood is the only member."""

    def __init__(self, likelihood: AnyObjective, counts: Matrix | None = None) -> None:
        self.whole, rows = likelihood, likelihood.rows
        self.members, self._together = [likelihood], None
        if counts is not None:
            self.members = [likelihood.on(rows.recounted(line)) for line in counts]
            if isinstance(likelihood, Objective):
                self._together = rows.recounted(counts.T)
        self._people = np.array([member.rows.people for member in self.members])

    def costs_and_gradients(self, which: Indices, stack: Matrix) -> tuple[Vector, Matrix]:
        """Of these members, each at its own line of weights."""
        if self._together is None:
            members = (self.members[place] for place in which)
            found = map(AnyObjective.cost_and_gradient, members, stack)
            costs, gradients = zip(*found, strict=True)
            return np.array(costs), np.array(gradients)

        def totals(block: Block) -> list[Matrix]:
            parts = block.parts(WORKING_VALUES // 4 // len(stack))
            return [np.sum([_yes_no_totals(part, which, stack) for part in parts], axis=0)]

        means = self._together.sums(totals)[0] / self._people[which, None]
        return means[:, 0], means[:, 1:]


def _yes_no_totals(block: Block, which: Indices, stack: Matrix) -> Matrix:
    """A line for each member, of its cost and gradient. They share the trip through the rows."""
    assert block.counts is not None
    counts, signs = block.counts.T[which], block.signs.astype(np.float64)
    errors = block.scores(stack[:, 1:])
    errors += stack[:, :1]
    errors *= signs
    odds, totals = odds_of(errors), np.empty((len(stack), stack.shape[1] + 1))
    factors = odds + 1.0
    # Beyond the cap on the odds, the cost is the error itself.
    totals[:, 0] = np.vecdot(np.maximum(np.log(factors), errors, out=errors), counts)
    odds /= factors
    odds *= counts
    odds *= signs
    totals[:, 1:] = block.project(odds)
    return totals
