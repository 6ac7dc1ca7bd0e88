"""Inverses of symmetric matrices that say when rounding has swamped them."""

from typing import NamedTuple

import numpy as np

from logit_desktop.arrays import Matrix, Vector

# Variance inflation beyond which an inverse keeps only about three digits.
SINGULAR = 1e13
# Up to this size, the number of calls matters more than the number of operations.
SMALL = 64


class Inverse(NamedTuple):
    """The inverse of a positive definite matrix M, as root' root."""

    root: Matrix  # lower triangular

    def times(self, vector: Vector) -> Vector:
        product: Vector = self.root.dot(vector).dot(self.root)
        return product

    def matrix(self) -> Matrix:
        return self.root.T @ self.root

    def inflations(self, original: Matrix) -> Vector:
        """Each column's variance inflation, given M."""
        inflations: Vector = np.einsum("ij,ij->j", self.root, self.root) * original.diagonal()
        return inflations

    def half_log_determinant(self) -> float:
        """½ ln det M."""
        return -float(np.log(self.root.diagonal()).sum())


def invert(matrix: Matrix, worst_inflation: float = SINGULAR) -> Inverse | None:
    """None unless the matrix is clearly positive definite, whatever its columns' units."""
    if len(matrix) > SMALL:
        return _invert_large(matrix, worst_inflation)
    # The Cholesky factor of [[M, I], [I, D]] is [[L, 0], [L⁻ᵀ, …]], and exists only if D − M⁻¹
    # is positive definite. So one call factors M, inverts L and bounds the variance inflation.
    size = len(matrix)
    joined, step = np.zeros((2 * size, 2 * size)), 2 * size + 1
    flat = joined.ravel()
    joined[:size, :size] = matrix
    flat[2 * size * size :: step] = 1.0
    flat[size * step :: step] = worst_inflation / matrix.diagonal()
    try:
        factor = np.linalg.cholesky(joined)
    except np.linalg.LinAlgError:
        return None
    if size and not factor[-1, -1] > 0:  # NaN passes through LAPACK unreported.
        return None
    return Inverse(np.asarray(factor[size:, :size].T, np.float64))


def _invert_large(matrix: Matrix, worst_inflation: float) -> Inverse | None:
    try:
        inverse = Inverse(np.asarray(np.linalg.cholesky(matrix), np.float64))
        _invert_triangle(inverse.root)
    except np.linalg.LinAlgError:
        return None
    return inverse if inverse.inflations(matrix).sum() < worst_inflation else None


def _invert_triangle(lower: Matrix) -> None:
    """In place and by halves, which leaves most of the work to matrix products."""
    half = len(lower) // 2
    if len(lower) <= SMALL:
        # An upper triangle needs no exchange of rows, so its zeros stay exact.
        lower[:] = np.linalg.inv(lower.T).T
        return
    _invert_triangle(lower[:half, :half])
    _invert_triangle(lower[half:, half:])
    lower[half:, :half] = -lower[half:, half:] @ lower[half:, :half] @ lower[:half, :half]


def learn_curvature(inverse_hessian: Matrix, move: Vector, change: Vector) -> None:
    """The BFGS update, in place: afterwards, inverse_hessian @ change = move."""
    curvature = move @ change
    if curvature > 0:
        predicted = inverse_hessian @ change
        half = (0.5 * (1 + change @ predicted / curvature) * move - predicted) / curvature
        update = half[:, None] * move
        inverse_hessian += update + update.T
