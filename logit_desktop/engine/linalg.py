"""Inverses of symmetric matrices that say when rounding has swamped them."""

from typing import NamedTuple

import numpy as np

from logit_desktop.arrays import Matrix, Vector

# Variance inflation beyond which an inverse keeps only about three digits.
SINGULAR = 1e13


class Inverse(NamedTuple):
    """The inverse of a positive definite matrix M, as root' root."""

    root: Matrix
    cholesky_diagonal: Vector

    def times(self, vector: Vector) -> Vector:
        return (self.root @ vector) @ self.root

    def matrix(self) -> Matrix:
        return self.root.T @ self.root

    def half_log_determinant(self) -> float:
        """½ ln det M."""
        return float(np.log(self.cholesky_diagonal).sum())


def invert(matrix: Matrix, worst_inflation: float = SINGULAR) -> Inverse | None:
    """None unless the matrix is clearly positive definite, whatever its columns' units."""
    scale = np.sqrt(matrix.diagonal())
    try:
        lower = np.linalg.cholesky(matrix / scale / scale[:, None])
        root = np.linalg.inv(lower)
    except np.linalg.LinAlgError:
        return None
    # The sum of the variance inflation factors. NaN fails the comparison too.
    if not np.vdot(root, root) < worst_inflation:
        return None
    return Inverse(root / scale, lower.diagonal() * scale)
