"""Some rows, and the products of their design matrix X. Its column of ones is implied."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logit_desktop.arrays import Matrix, Vector

# Positions of classes, or for a yes/no outcome its signs.
Outcome = NDArray[Any]

# Work on several linear predictors at once is cut into parts with about this many values.
WORKING_VALUES = 1 << 18
FEWEST_PART_ROWS = 256


class Block:
    # Of the matrices that `gram` and `grams` multiply.
    precision: type[np.floating[Any]] = np.float64

    def __init__(self, columns: Matrix, outcome: Outcome, counts: Vector | None) -> None:
        self.columns = columns  # (p, rows)
        self.outcome, self.counts = outcome, counts

    @property
    def signs(self) -> Outcome:
        """−1 for an event and +1 otherwise, which turns z into the error."""
        return self.outcome

    def spans(self, height: int) -> Iterator[slice]:
        return (slice(first, first + height) for first in range(0, len(self.outcome), height))

    def part(self, span: slice) -> "Block":
        counts = None if self.counts is None else self.counts[span]
        return Block(self.columns[:, span], self.outcome[span], counts)

    def parts(self, height: int) -> Iterator["Block"]:
        return map(self.part, self.spans(height))

    def counted(self, values: Vector) -> Vector:
        return values if self.counts is None else values * self.counts

    def scores(self, slopes: Matrix) -> Matrix:
        """Each row's features times the slopes, or times each line of them."""
        return slopes @ self.columns

    def totals(self, values: Matrix) -> Matrix:
        """Each feature's sum of products with the values, or with each line of them."""
        return _product(self.columns, values.T).T

    def errors(self, weights: Vector) -> Vector:
        """Each row's log odds of the wrong class."""
        z = self.scores(weights[1:])
        z += weights[0]
        z *= self.outcome
        return z

    def project(self, values: Matrix) -> Matrix:
        """X' values, or that for each line of them."""
        sums = np.empty((*values.shape[:-1], len(self.columns) + 1))
        sums[..., 0], sums[..., 1:] = np.add.reduce(values, axis=-1), self.totals(values)
        return sums

    def by_weight(self, by_error: Vector) -> Vector:
        """The gradient by the weights, from each row's derivative by its error."""
        return self.project(by_error * self.outcome)

    def design(self, factors: Vector | float = 1.0) -> Matrix:
        """X', with each row of X times its factor."""
        width, height = self.columns.shape
        by_column = self.columns.strides[1] == self.columns.itemsize
        design = np.empty((width + 1, height), order="C" if by_column else "F")
        design[0] = factors
        np.multiply(self.columns, factors, out=design[1:])
        return design

    def gram(self, values: Vector | None) -> Matrix:
        """X' diag(values) X, or X'X."""
        if values is None:
            scaled, roots = self.columns, np.ones(len(self.outcome))
        elif np.minimum.reduce(values) < 0:
            return self.design(values) @ self.design().T
        else:
            roots = np.sqrt(values, dtype=self.precision)
            scaled = self.columns.astype(self.precision, copy=False)
            scaled = np.multiply(scaled, roots, out=None if scaled is self.columns else scaled)
        gram = np.empty((len(scaled) + 1,) * 2)
        gram[0, 0] = roots.dot(roots)
        gram[0, 1:] = gram[1:, 0] = _product(scaled, roots)
        # A matrix times its own transpose takes half the work.
        gram[1:, 1:] = _product(scaled, scaled.T)
        return gram

    def grams(self, middles: Matrix) -> Matrix:
        """X' diag(middles[a, b]) X at [a, :, b], for symmetric middles of (m, m, rows)."""
        count, size = len(middles), len(self.columns) + 1
        grams = np.zeros((count, size, count, size))
        middles = middles.astype(self.precision, copy=False)
        for span in self.spans(_part_height(count * size)):
            design = np.ascontiguousarray(self.part(span).design(), self.precision)
            for a, line in enumerate(middles):
                scaled = (line[: a + 1, None, span] * design).reshape(-1, design.shape[1])
                grams[: a + 1, :, a] += scaled.dot(design.T).reshape(-1, size, size)
        for a in range(count):
            grams[a, :, :a] = grams[:a, :, a].transpose(2, 0, 1)
        return grams

    def spreads(self, roots: Matrix) -> Matrix:
        """(roots[a] x) · (roots[b] x) at [a, b], for each row x of X."""
        count, length, size = roots.shape
        spreads = np.empty((count, count, len(self.outcome)))
        for span in self.spans(_part_height(count * length)):
            flat = roots.reshape(-1, size).dot(self.part(span).design())
            whitened = flat.reshape(count, length, -1)
            for a, line in enumerate(whitened):
                products = np.einsum("ki,bki->bi", line, whitened[: a + 1])
                spreads[a, : a + 1, span] = spreads[: a + 1, a, span] = products
        return spreads

    def largest(self) -> Vector:
        """Each feature's largest absolute value."""
        largest: Vector = np.maximum.reduce(np.abs(self.columns), axis=1)
        return largest


def _product(columns: Matrix, other: Matrix) -> Matrix:
    # On a short result, @ would keep the other threads waiting. But dot copies a slice.
    product: Matrix = columns.dot(other) if columns.flags.forc else columns @ other
    return product


def _part_height(width: int) -> int:
    return max(WORKING_VALUES // width, FEWEST_PART_ROWS)


class RoughBlock(Block):
    """Its Hessians take half the time, and are good enough to steer by. Gradients are exact."""

    precision = np.float32


class SmallBlock(Block):
    """So few yes/no rows that the number of calls counts, so X is kept, times each row's sign."""

    def __init__(self, columns: Matrix, signs: Outcome, counts: Vector | None) -> None:
        design = np.empty((len(columns) + 1, len(signs)))
        design[0], design[1:] = 1.0, columns
        super().__init__(design[1:], signs, counts)
        self._signed = design * signs

    def errors(self, weights: Vector) -> Vector:
        errors: Vector = weights.dot(self._signed)
        return errors

    def by_weight(self, by_error: Vector) -> Vector:
        gradient: Vector = self._signed.dot(by_error)
        return gradient

    def gram(self, values: Vector | None) -> Matrix:
        signed = self._signed
        gram: Matrix = (signed if values is None else signed * values).dot(signed.T)
        return gram
