"""Uncorrelated columns in place of the features, so that units and offsets cost no digits."""

from dataclasses import dataclass

import numpy as np

from logit_desktop.arrays import Matrix, Vector
from logit_desktop.stats.passes import block_sum, each_block

# Below this eigenvalue of the correlations, X'X has lost too many digits and QR takes over.
CLEARLY_INDEPENDENT = 1e-6
# A combination of standardized columns with a smaller SD than this is rounding error.
DEPENDENT = 1e-9


@dataclass(frozen=True, eq=False)
class Centring:
    origin: Vector
    mean: Vector  # from the origin

    @classmethod
    def of(cls, features: Matrix, shares: Vector) -> "Centring":
        # Any value from within a column removes its offset, and does so without rounding.
        origin = features[shares.argmax()].astype(np.float64)
        mean = block_sum(lambda rows: shares[rows] @ (features[rows] - origin), *features.shape)
        return cls(origin, mean)

    def centred(self, features: Matrix, shares: Vector | None = None) -> Matrix:
        """With `shares`, each row is times the root of its own."""
        block = features - self.origin
        block -= self.mean
        if shares is not None:
            block *= np.sqrt(shares[:, None])
        return block

    def covariance(self, features: Matrix, shares: Vector) -> Matrix:
        def products(rows: slice) -> Matrix:
            block = self.centred(features[rows], shares[rows])
            return block.T @ block

        return np.asarray(block_sum(products, *features.shape))


@dataclass(frozen=True, eq=False)
class Whitening:
    """Maps features to columns of weighted mean 0 and covariance I. Dependent ones drop out."""

    centring: Centring
    mixing: Matrix  # (features, rank)

    @classmethod
    def of(cls, features: Matrix, row_weights: Vector) -> "Whitening":
        """The row weights must not all be 0."""
        shares = row_weights / row_weights.sum()
        centring = Centring.of(features, shares)
        covariance = centring.covariance(features, shares)
        sds = np.sqrt(covariance.diagonal())
        sds[sds == 0] = 1.0
        variances, axes = np.linalg.eigh(covariance / sds / sds[:, None])
        if (variances > CLEARLY_INDEPENDENT).all():
            return cls(centring, axes / np.sqrt(variances) / sds[:, None])

        def reduced(rows: slice) -> Matrix:
            block = centring.centred(features[rows], shares[rows]) / sds
            return np.asarray(np.linalg.qr(block, mode="r"))

        stacked = np.vstack(each_block(reduced, *features.shape))
        triangle = np.asarray(np.linalg.qr(stacked, mode="r"))
        _, spreads, directions = np.linalg.svd(triangle, full_matrices=False)
        kept = spreads > DEPENDENT
        return cls(centring, directions[kept].T / spreads[kept] / sds[:, None])

    @property
    def rank(self) -> int:
        return int(self.mixing.shape[1])

    def columns(self, features: Matrix) -> Matrix:
        return (self.mixing.T @ self.centring.centred(features).T).T

    def design(self, features: Matrix) -> Matrix:
        """The columns after a column of ones."""
        design = np.empty((len(features), 1 + self.rank), order="F")
        design[:, 0] = 1

        def fill(rows: slice) -> None:
            design[rows, 1:] = self.columns(features[rows])

        each_block(fill, *features.shape)
        return design
