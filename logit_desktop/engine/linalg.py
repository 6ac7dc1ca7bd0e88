"""Inverses of symmetric matrices that say when rounding has swamped them."""

from typing import NamedTuple

import numpy as np

from logit_desktop.arrays import Matrix, Vector

# Variance inflation beyond which an inverse keeps only about three digits.
SINGULAR = 1e13


class Inverse(NamedTuple):
    """The inverse of a positive definite matrix M, as root' root."""

    root: Matrix  # lower triangular

    def times(self, vector: Vector) -> Vector:
        return (self.root @ vector) @ self.root

    def matrix(self) -> Matrix:
        return self.root.T @ self.root

    def half_log_determinant(self) -> float:
        """½ ln det M."""
        return -float(np.log(self.root.diagonal()).sum())


def invert(matrix: Matrix, worst_inflation: float = SINGULAR) -> Inverse | None:
    """None unless the matrix is clearly positive definite, whatever its columns' units."""
    # The Cholesky factor of [[M, I], [I, D]] is [[L, 0], [L⁻ᵀ, …]], and exists only if D − M⁻¹
    # is positive definite. So one call factors M, inverts L and bounds the variance inflation.
    size = len(matrix)
    joined = np.eye(2 * size, k=-size)
    joined[:size, :size] = matrix
    joined.ravel()[size * (2 * size + 1) :: 2 * size + 1] = worst_inflation / matrix.diagonal()
    try:
        factor = np.linalg.cholesky(joined)
    except np.linalg.LinAlgError:
        return None
    if size and not factor[-1, -1] > 0:  # NaN passes through LAPACK unreported.
        return None
    return Inverse(np.asarray(factor[size:, :size].T, np.float64))


def learn_curvature(inverse_hessian: Matrix, move: Vector, change: Vector) -> None:
    """The BFGS update, in place: afterwards, inverse_hessian @ change = move."""
    curvature = move @ change
    if curvature > 0:
        predicted = inverse_hessian @ change
        half = (0.5 * (1 + change @ predicted / curvature) * move - predicted) / curvature
        update = half[:, None] * move
        inverse_hessian += update + update.T
