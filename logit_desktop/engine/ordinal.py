"""The cost of ordered classes under proportional odds: logit P(class ≤ j) = threshold_j − x·b.

A class between the logits l and u has the probability sigmoid(u) · sigmoid(−l) · (1 − e^(l − u)).
So a row costs as much as two yes/no rows, and a term that depends only on its thresholds' gap.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from logit_desktop.arrays import Indices, Matrix, Vector
from logit_desktop.engine.blocks import Block
from logit_desktop.engine.classes import ClassObjective
from logit_desktop.engine.costs import LOSSES, Cost, sigmoid
from logit_desktop.engine.rows import Rows

_LOSS = LOSSES[Cost.CROSS_ENTROPY]


class OrdinalObjective(ClassObjective):
    """Weights: the thresholds, then the slopes. Thresholds out of order cost infinitely much."""

    outcome_name = "an ordinal outcome"
    is_ordered = True

    @property
    def size(self) -> int:
        return self._cuts + self.rows.size - 1

    @property
    def _cuts(self) -> int:
        return self.class_count - 1

    def places(self, columns: int) -> Indices:
        places = np.tile(np.arange(columns) + self._cuts - 1, (self._cuts, 1))
        places[:, 0] = np.arange(self._cuts)
        return places

    def as_start(self, weights: Vector) -> Vector:
        """The thresholds are sorted, and added to those of equally common classes."""
        even = self._intercepts_for(np.ones(self.class_count))
        return np.concatenate([np.sort(weights[: self._cuts]) + even, weights[self._cuts :]])

    def harmless(self, move: Vector) -> Vector:
        return np.concatenate([np.full(self._cuts, move[: self._cuts].mean()), move[self._cuts :]])

    def largest_change(self, weights: Vector, move: Vector) -> float:
        # A narrow class's probability is proportional to its gap.
        relative = np.diff(move[: self._cuts]) / np.expm1(-np.diff(weights[: self._cuts]))
        return float(np.abs(relative).max(initial=super().largest_change(weights, move)))

    def errors(self, block: Block, weights: Vector) -> Matrix:
        """The log odds of a higher class than the row's own, and of a lower one."""
        bounds = np.concatenate([[-np.inf], weights[: self._cuts], [np.inf]])
        score = block.scores(weights[self._cuts :])
        errors = np.empty((2, len(score)))
        np.subtract(score, bounds[1:].take(block.outcome), out=errors[0])
        np.subtract(bounds.take(block.outcome), score, out=errors[1])
        return errors

    def information(self, z: NDArray[Any]) -> NDArray[Any]:
        # Σ p s s' over the classes, whose scores s involve their own two logits alone.
        p, upper, lower, *_ = _classes_at(z)
        information = np.zeros((len(z), *z.shape), z.dtype)
        cut = np.arange(len(z))
        information[cut, cut] = (p * upper**2)[:-1] + (p * lower**2)[1:]
        information[cut[1:], cut[:-1]] = information[cut[:-1], cut[1:]] = (p * upper * lower)[1:-1]
        return information

    def information_slope(self, z: NDArray[Any], spread: Matrix) -> NDArray[Any]:
        p, upper, lower, variance, bend = _classes_at(z)
        cut = np.arange(len(z))
        own, shared = _padded(spread[cut, cut], 0, 0), _padded(spread[cut[1:], cut[:-1]], 0, 0)
        # spread · s, and s' spread s
        along_upper = own[1:] * upper + shared * lower
        along_lower = own[:-1] * lower + shared * upper
        form, across = upper * along_upper + lower * along_lower, bend * (along_lower - along_upper)
        by_upper = p * (upper * form + 2 * (across - variance[1:] * along_upper))
        by_lower = p * (lower * form - 2 * (across + variance[:-1] * along_lower))
        slope: NDArray[Any] = by_upper[:-1] + by_lower[1:]
        return slope

    def _intercepts_for(self, shares: Vector) -> Vector:
        logits: Vector = np.log(shares.cumsum()[:-1] / shares[::-1].cumsum()[-2::-1])
        return logits

    def _sums(self, rows: Rows, weights: Vector, order: int) -> list[Any]:
        cuts, size = self._cuts, self.size
        gaps = np.diff(weights[:cuts])
        if not (gaps > 0).all():
            return [np.inf, np.zeros(size), np.zeros((size, size))][: order + 1]
        sums = rows.sums(lambda block: self._block_sums(block, weights, order), sparse=True)
        people, steepness = rows.people * rows.shares[1:-1], 1 / np.expm1(gaps)
        sums[0] -= people @ np.log(-np.expm1(-gaps))
        differences = np.diff(np.eye(cuts), axis=0)
        if order >= 1:
            sums[1][:cuts] -= (people * steepness) @ differences
        if order == 2:
            bends = people * steepness * (1 + steepness)
            sums[2][:cuts, :cuts] += differences.T * bends @ differences
        return sums

    def _block_sums(self, block: Block, weights: Vector, order: int) -> list[Any]:
        cuts, errors = self._cuts, self.errors(block, weights)
        terms = [_LOSS.terms(line, block.counts, order) for line in errors]
        sums: list[Any] = [terms[0][0] + terms[1][0]]
        if order >= 1:
            over, under = terms[0][1], terms[1][1]
            above, below = (np.bincount(block.outcome, each, cuts + 1) for each in (over, under))
            sums.append(np.concatenate([below[1:] - above[:-1], block.totals(over - under)]))
        if order == 2:
            over, under = terms[0][2], terms[1][2]
            by_cut, row = np.zeros((cuts + 2, len(over))), np.arange(len(over))
            by_cut[block.outcome + 1, row], by_cut[block.outcome, row] = over, under
            hessian = np.empty((self.size, self.size))
            hessian[:cuts, :cuts] = np.diag(by_cut[1:-1].sum(axis=1))
            hessian[cuts:, :cuts] = -block.totals(by_cut[1:-1]).T
            hessian[:cuts, cuts:] = hessian[cuts:, :cuts].T
            hessian[cuts:, cuts:] = block.gram(over + under)[1:, 1:]
            sums.append(hessian)
        return sums


class _Classes(NamedTuple):
    """A line for each class, and a column for each row."""

    probability: NDArray[Any]
    upper: NDArray[Any]  # the derivative of ln p by the upper logit
    lower: NDArray[Any]
    variance: NDArray[Any]  # the sigmoid's slope at each bound, the two infinite ones included
    bend: NDArray[Any]  # the derivative of ln p by both logits


def _classes_at(z: NDArray[Any]) -> _Classes:
    below, above = _padded(sigmoid(z), 0, 1), _padded(sigmoid(-z), 1, 0)
    narrowing = z[:-1] - z[1:]
    width = -np.expm1(narrowing)
    steepness = _padded(np.exp(narrowing) / width, 0, 0)
    return _Classes(
        below[1:] * above[:-1] * _padded(width, 1, 1),
        above[1:] + steepness,
        -(below[:-1] + steepness),
        below * above,
        steepness * (1 + steepness),
    )


def _padded(lines: NDArray[Any], first: float, last: float) -> NDArray[Any]:
    padded = np.empty((len(lines) + 2, lines.shape[1]), lines.dtype)
    padded[0], padded[1:-1], padded[-1] = first, lines, last
    return padded
