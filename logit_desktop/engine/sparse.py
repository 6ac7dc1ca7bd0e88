"""Blocks for categories with many levels, whose work skips the zeros in the dummy columns."""

from itertools import combinations_with_replacement
from typing import TYPE_CHECKING

import numpy as np

from logit_desktop.arrays import Mask, Matrix, Vector
from logit_desktop.engine.blocks import Block

if TYPE_CHECKING:
    from scipy.sparse import csr_array

FEWEST_SPARSE_COLUMNS = 32
# Rows × columns², below which a Hessian takes too little time to repay importing scipy.
LEAST_WORK = 200_000_000
PROBED_ROWS = 200
MOST_FILLED = 0.1
# A row's pairs of values that are not 0 are stored: up to this many for each column.
MOST_PAIRS = 0.5


def sparse_columns(features: Matrix) -> Mask | None:
    """The columns that are mostly 0, if leaving their zeros out saves most of the work."""
    height, width = features.shape
    if width < FEWEST_SPARSE_COLUMNS or height * width**2 < LEAST_WORK:
        return None
    filled = features[:: max(height // PROBED_ROWS, 1)] != 0
    is_sparse: Mask = filled.mean(axis=0) < MOST_FILLED
    has_few_pairs = np.square(filled[:, is_sparse].sum(axis=1)).mean() < MOST_PAIRS * width
    return is_sparse if has_few_pairs and is_sparse.mean() > 2 / 3 else None


def sparse_block(block: Block, is_sparse: Mask) -> "SparseBlock | None":
    """None if these rows are fuller than the probed ones were."""
    from scipy.sparse import csr_array

    width, height = block.columns.shape
    filled = block.columns != 0
    filled[~is_sparse] = False
    column, row = np.divmod(np.flatnonzero(filled), height)
    if np.square(np.bincount(row)).sum() > 2 * MOST_PAIRS * width * height:
        return None
    values = csr_array((block.columns[column, row], (row, column)), (height, width))
    return SparseBlock(block, is_sparse, values)


class SparseBlock(Block):
    """The columns of X are a dense block, with the ones, and a sparse matrix."""

    def __init__(self, block: Block, is_sparse: Mask, values: "csr_array") -> None:
        super().__init__(block.columns, block.outcome, block.counts)
        self._places = np.flatnonzero(np.append(True, ~is_sparse))
        self._features = self._places[1:] - 1
        dense = np.ascontiguousarray(block.columns[self._features])
        self._dense, self._sparse = Block(dense, block.outcome, block.counts), values
        self._pairs = _pairs(values)

    def scores(self, slopes: Matrix) -> Matrix:
        scores = self._dense.scores(slopes[..., self._features])
        scores += (self._sparse @ slopes.T).T
        return scores

    def totals(self, values: Matrix) -> Matrix:
        totals: Matrix = values @ self._sparse
        totals[..., self._features] = self._dense.totals(values)
        return totals

    def gram(self, values: Vector | None) -> Matrix:
        width, places = len(self.columns), self._places
        values = np.ones(len(self.outcome)) if values is None else values
        gram = np.zeros((width + 1, width + 1))
        gram[1:, 1:] = (values @ self._pairs).reshape(width, width)
        gram[places, 1:] = self._dense.design(values) @ self._sparse
        gram[np.ix_(places, places)] = self._dense.gram(values)
        gram[:, places] = gram[places].T
        return gram

    def grams(self, middles: Matrix) -> Matrix:
        grams = np.empty((len(middles), len(self.columns) + 1) * 2)
        for a, b in combinations_with_replacement(range(len(middles)), 2):
            grams[a, :, b] = grams[b, :, a] = self.gram(middles[a, b])
        return grams

    def spreads(self, roots: Matrix) -> Matrix:
        places, design = self._places, self._dense.design()
        spreads = np.empty((len(roots), len(roots), len(self.outcome)))
        for a, b in combinations_with_replacement(range(len(roots)), 2):
            form = roots[a].T @ roots[b]
            crossed = self._sparse @ (form[1:, places] + form[places, 1:].T)
            by_dense = form[np.ix_(places, places)] @ design + crossed.T
            by_sparse = self._pairs @ form[1:, 1:].ravel()
            spreads[a, b] = spreads[b, a] = np.einsum("ki,ki->i", by_dense, design) + by_sparse
        return spreads

    def largest(self) -> Vector:
        largest = np.zeros(len(self.columns))
        np.maximum.at(largest, self._sparse.indices, np.abs(self._sparse.data))
        largest[self._features] = self._dense.largest()
        return largest


def _pairs(values: "csr_array") -> "csr_array":
    """A row for each row x, that holds x x' flattened."""
    height, width = values.shape
    lengths = np.diff(values.indptr).astype(np.intp)
    starts = np.append(0, np.cumsum(lengths**2))
    row = np.repeat(np.arange(height), lengths**2)
    left, right = np.divmod(np.arange(len(row)) - starts[row], lengths[row]) + values.indptr[row]
    columns = values.indices[left].astype(np.intp) * width + values.indices[right]
    products = values.data[left] * values.data[right]
    return type(values)((products, columns, starts), (height, width**2))
