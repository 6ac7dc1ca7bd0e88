"""Firth's penalty, −½ ln det X'WX, which keeps the optimum finite on separated data."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from logit_desktop.arrays import Matrix, Vector
from logit_desktop.engine.blocks import Block
from logit_desktop.engine.costs import odds_of, variance_of
from logit_desktop.engine.linalg import Inverse, invert
from logit_desktop.engine.rows import Rows

# The penalty's Hessian takes k³ operations a row. Beyond this budget it is summed over the rows
# of highest leverage alone: the others' share is of order k / n, and moves no optimum.
HESSIAN_OPERATIONS = 30_000_000
FEWEST_HESSIAN_ROWS = 1000
SLIGHT_LEVERAGE = 0.01


@dataclass(frozen=True)
class Firth:
    """Jeffreys' prior as a penalty on the cross-entropy, intercept included."""

    def terms(self, rows: Rows, weights: Vector, information: Matrix, order: int) -> list[Any]:
        """The penalty on the total cost, and its derivatives up to `order`."""
        inverse = invert(information)
        if inverse is None:
            return [np.inf, np.zeros_like(weights), np.zeros_like(information)][: order + 1]
        log_volume = 0.0 if rows.basis is None else rows.basis.log_volume
        terms: list[Any] = [-inverse.half_log_determinant() - log_volume]
        if order == 0:
            return terms

        def slope(block: Block) -> tuple[Vector, Vector]:
            # X' h (p − ½)
            odds, leverage = _leverages(block, weights, inverse)
            return block.by_weight(leverage * (0.5 - 1.0 / (1.0 + odds))), leverage

        gradients, leverages = zip(*rows.each(slope, sparse=True), strict=True)
        terms.append(sum(gradients))
        if order == 2:
            chosen = influential(rows, np.concatenate(leverages), rows.size)
            terms.append(_hessian(chosen, weights, inverse))
        return terms

    def added_information(self, rows: Rows, weights: Vector, inverse: Inverse) -> Matrix:
        """X' W h X: as in logistf, each row counts for its leverage h more."""

        def added(block: Block) -> list[Matrix]:
            odds, leverage = _leverages(block, weights, inverse)
            return [block.gram(variance_of(odds) * leverage)]

        information: Matrix = rows.sums(added, sparse=True)[0]
        return information


def _leverages(block: Block, weights: Vector, inverse: Inverse) -> tuple[Vector, Vector]:
    """The odds of a miss, and h = count · p (1 − p) · x' (X'WX)⁻¹ x."""
    odds = odds_of(block.errors(weights))
    return odds, block.counted(variance_of(odds)) * block.spreads(inverse.root[None])[0, 0]


def most_hessian_rows(size: int) -> int:
    return max(HESSIAN_OPERATIONS // size**3, FEWEST_HESSIAN_ROWS)


def influential(rows: Rows, leverage: Vector, size: int) -> Block:
    """The rows to sum the penalty's Hessian over, for a model of `size` weights."""
    most = most_hessian_rows(size)
    if len(rows) <= most:
        return rows.block(slice(None))
    # The highest alone keeps the block from being empty.
    notable = np.flatnonzero(~(leverage < min(SLIGHT_LEVERAGE, leverage.max())))
    return rows.block(notable[np.argsort(leverage[notable])[-most:]])


def _hessian(block: Block, weights: Vector, inverse: Inverse) -> Matrix:
    """½ tr(I⁻¹ ∂I I⁻¹ ∂I) − ½ tr(I⁻¹ ∂²I), for the information I = X'WX.

    The two nearly cancel, so both are summed over the same pairs of rows: those in the block.
    """
    odds = odds_of(block.errors(weights))
    variance = variance_of(odds)
    whitened = inverse.root @ block.design()
    weighted = whitened * block.counted(variance)
    leverage = np.einsum("ki,ki->i", weighted, weighted @ whitened.T @ whitened)
    # By z, the variance v has the derivatives v (1 − 2p) and v (1 − 6v).
    tilted = block.design(block.counted(variance) * (2.0 / (1.0 + odds) - 1.0) * block.signs)
    size, height = whitened.shape
    crossed: Matrix
    if height < size**2:
        crossed = tilted @ np.square(whitened.T @ whitened) @ tilted.T
    else:
        changes = np.hstack([tilted @ (whitened * row).T for row in whitened])
        crossed = changes @ changes.T
    return 0.5 * (crossed - block.gram(leverage * (1.0 - 6.0 * variance)))
