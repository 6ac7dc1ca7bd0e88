"""Firth's penalty, −½ ln det I, for models with several linear predictors.

I = Σ count · J' W J is the expected information, where a row's J turns the k weights into its m
linear predictors z, and W is its information about z.
"""

from collections.abc import Iterator
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from logit_desktop.arrays import Indices, Matrix, Vector
from logit_desktop.engine.blocks import Block
from logit_desktop.engine.firth import influential
from logit_desktop.engine.linalg import Inverse, invert
from logit_desktop.engine.rows import Rows

# f(z + ih) = f(z) + ih f'(z) gives a derivative with no difference to lose digits in.
IMAGINARY_STEP = 1e-30
WORKING_VALUES = 1 << 20
# The penalty's Hessian needs k³ numbers. Beyond this k, steps do without it.
MOST_WEIGHTS_FOR_HESSIAN = 250


class Model(Protocol):
    rows: Rows
    is_ordered: bool

    def places(self, columns: int) -> Indices: ...

    def information(self, z: NDArray[Any]) -> NDArray[Any]: ...

    def information_slope(self, z: NDArray[Any], spread: Matrix) -> NDArray[Any]: ...


class Jeffreys:
    """The penalty at some weights."""

    def __init__(self, model: Model, weights: Vector) -> None:
        self._model, self._rows, self._size = model, model.rows, len(weights)
        # (m, columns, k): each linear predictor's intercept and slopes, as sums of weights.
        self._picks = np.eye(self._size)[model.places(self._rows.size)]
        self._picks[:, 1:] *= -1 if model.is_ordered else 1
        self._coefficients = self._picks @ weights

    def terms(self, information: Matrix | None, order: int) -> list[Any]:
        """The penalty on the total cost, and its derivatives up to `order`. I may be known."""
        rows, size = self._rows, self._size
        if information is None:
            information = self._by_weight(rows.sums(self._information, sparse=True)[0])
        inverse = invert(information)
        if inverse is None:
            return [np.inf, np.zeros(size), np.zeros((size, size))][: order + 1]
        sets = 1 if self._model.is_ordered else len(self._picks)
        log_volume = 0.0 if rows.basis is None else sets * rows.basis.log_volume
        terms: list[Any] = [-inverse.half_log_determinant() - log_volume]
        if order == 0:
            return terms
        root = inverse.root @ self._picks.transpose(0, 2, 1)
        found = rows.each(lambda block: self._slope(block, root), sparse=True)
        gradients, leverages = zip(*found, strict=True)
        terms.append(sum(gradients))
        if order == 2 and size > MOST_WEIGHTS_FOR_HESSIAN:
            terms.append(0.0)
        elif order == 2:
            chosen = influential(rows, np.concatenate(leverages), size)
            terms.append(self._hessian(chosen, inverse))
        return terms

    def _predictors(self, block: Block) -> Iterator[tuple[slice, Matrix]]:
        """z, in parts for which the model's (m, m, rows) arrays stay in the cache."""
        z = block.scores(self._coefficients[:, 1:]) + self._coefficients[:, :1]
        height = max(WORKING_VALUES // 8 // len(z) ** 2, 64)
        return ((span, z[:, span]) for span in block.spans(height))

    def _information(self, block: Block) -> list[Matrix]:
        parts = [self._model.information(z) for _, z in self._predictors(block)]
        return [block.grams(block.counted(np.concatenate(parts, axis=2)))]

    def _by_weight(self, grams: Matrix) -> Matrix:
        """Σ J' middle J, from the middles' `grams`."""
        flat = self._picks.reshape(-1, self._size)
        total: Matrix = flat.T @ grams.reshape(len(flat), -1) @ flat
        return total

    def _slope(self, block: Block, root: Matrix) -> tuple[Vector, Vector]:
        """These rows' share of the gradient, and their leverages tr(W J I⁻¹ J')."""
        model, spread = self._model, block.counted(block.spreads(root))
        slopes, leverages = np.empty(spread.shape[1:]), np.empty(len(block.outcome))
        for span, z in self._predictors(block):
            slopes[:, span] = model.information_slope(z, spread[..., span])
            leverages[span] = np.einsum("mni,mni->i", model.information(z), spread[..., span])
        by_column = block.project(slopes)
        return -0.5 * np.tensordot(by_column, self._picks), leverages

    def _hessian(self, block: Block, inverse: Inverse) -> Matrix:
        """½ tr(I⁻¹ ∂I I⁻¹ ∂I) − ½ tr(I⁻¹ ∂²I), both over the pairs of rows in the block."""
        size, model = self._size, self._model
        root = inverse.root @ self._picks.transpose(0, 2, 1)
        share = inverse.root @ self._by_weight(self._information(block)[0]) @ inverse.root.T
        changes = np.zeros((*self._picks.shape[:2], size * size))
        direct = np.zeros((size, size))
        for part in block.parts(max(WORKING_VALUES // size**2, 16)):
            design = part.design()
            z, whitened = self._coefficients @ design, root @ design
            spread = part.counted(np.einsum("mki,nki->mni", whitened, share @ whitened))
            by_row = whitened.transpose(2, 0, 1).copy()
            bends = []
            for change, nudge in zip(changes, np.eye(len(z)), strict=True):
                nudged = z + 1j * IMAGINARY_STEP * nudge[:, None]
                bends.append(model.information_slope(nudged, spread).imag / IMAGINARY_STEP)
                tilt = part.counted(model.information(nudged).imag / IMAGINARY_STEP)
                each = by_row.transpose(0, 2, 1) @ (tilt.transpose(2, 0, 1).copy() @ by_row)
                change += design @ each.reshape(len(each), -1)
            direct += self._by_weight(part.grams(np.array(bends)))
        by_weight = np.tensordot(self._picks, changes, axes=([0, 1], [0, 1]))
        return 0.5 * (by_weight @ by_weight.T - direct)
