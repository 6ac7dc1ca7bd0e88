"""Uncorrelated columns in place of the features, so that units and offsets cost no digits."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from logit_desktop.arrays import Matrix, Vector

BLOCK_CELLS = 1 << 16
FEWEST_BLOCK_ROWS = 256
# Below this eigenvalue of the correlations, X'X has lost too many digits and QR takes over.
CLEARLY_INDEPENDENT = 1e-6
# A combination of standardized columns with a smaller SD than this is rounding error.
DEPENDENT = 1e-9


def row_blocks(rows: int, width: int) -> Iterator[slice]:
    """Runs of rows that fit the processor's cache."""
    height = max(BLOCK_CELLS // max(width, 1), FEWEST_BLOCK_ROWS)
    return (slice(start, start + height) for start in range(0, rows, height))


@dataclass(frozen=True, eq=False)
class Whitening:
    """Maps features to columns of weighted mean 0 and covariance I. Dependent ones drop out."""

    origin: Vector
    mean: Vector  # from the origin
    mixing: Matrix  # (features, rank)

    @classmethod
    def of(cls, features: Matrix, row_weights: Vector) -> "Whitening":
        """The row weights must not all be 0."""
        width = features.shape[1]
        shares = row_weights / row_weights.sum()
        blocks = list(row_blocks(*features.shape))
        # Any value from within a column removes its offset, and does so without rounding.
        origin = features[shares.argmax()].astype(np.float64)
        mean = sum((shares[rows] @ (features[rows] - origin) for rows in blocks), np.zeros(width))

        def centred() -> Iterator[Matrix]:
            for rows in blocks:
                block = features[rows] - origin
                block -= mean
                block *= np.sqrt(shares[rows, None])
                yield block

        covariance = sum((block.T @ block for block in centred()), np.zeros((width, width)))
        sds = np.sqrt(covariance.diagonal())
        sds[sds == 0] = 1.0
        variances, axes = np.linalg.eigh(covariance / sds / sds[:, None])
        if (variances > CLEARLY_INDEPENDENT).all():
            return cls(origin, mean, axes / np.sqrt(variances) / sds[:, None])
        triangle = np.zeros((0, width))
        for block in centred():
            triangle = np.asarray(np.linalg.qr(np.vstack([triangle, block / sds]), mode="r"))
        _, spreads, directions = np.linalg.svd(triangle, full_matrices=False)
        kept = spreads > DEPENDENT
        return cls(origin, mean, directions[kept].T / spreads[kept] / sds[:, None])

    @property
    def rank(self) -> int:
        return int(self.mixing.shape[1])

    def columns(self, features: Matrix) -> Matrix:
        centred = features - self.origin
        centred -= self.mean
        return centred @ self.mixing

    def design(self, features: Matrix) -> Matrix:
        """The columns after a column of ones."""
        design = np.ones((len(features), 1 + self.rank))
        for rows in row_blocks(*features.shape):
            design[rows, 1:] = self.columns(features[rows])
        return design
