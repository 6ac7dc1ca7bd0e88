"""Brant's test that each split of an ordered outcome has the same slopes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from logit_desktop.arrays import Codes, Indices, Matrix, Vector
from logit_desktop.engine import fit, sigmoid
from logit_desktop.messages import UserError
from logit_desktop.stats.likelihood import ChiSquareTest
from logit_desktop.stats.passes import block_sum
from logit_desktop.stats.weighted import headcounts
from logit_desktop.stats.whitening import Whitening


@dataclass(frozen=True)
class Brant:
    overall: ChiSquareTest
    groups: tuple[ChiSquareTest, ...]


def brant(
    features: Matrix,
    classes: Indices | Codes,
    class_count: int,
    groups: Sequence[Sequence[int]],
    people: Vector | None = None,
) -> Brant | None:
    """Wald tests on the separate yes/no fits of "above class j", for classes counted from 0.

    None where one of those fits does not exist, or there are not two different ones to compare.
    """
    counts = headcounts(people, len(classes))
    width = features.shape[1]
    if class_count < 3 or not width or not np.bincount(classes, counts, class_count).all():
        return None
    whitening = Whitening.of(features, counts)
    if whitening.rank < width:
        return None
    design = whitening.design(features)
    try:
        fits = [fit(design[:, 1:], classes > split, people) for split in range(class_count - 1)]
    except UserError:
        return None
    weights = np.array([each.weights for each in fits])
    covariance = _joint_covariance(design, weights, counts)
    from_first = np.column_stack([np.ones(class_count - 2), -np.eye(class_count - 2)])

    tests = []
    for group in (range(width), *groups):
        # Orthonormal combinations of the whitened slopes that span this group's own slopes.
        slopes = np.linalg.qr(whitening.mixing[list(group)].T)[0].T
        contrasts = np.kron(from_first, np.column_stack([np.zeros(len(slopes)), slopes]))
        gaps = contrasts @ weights.ravel()
        try:
            root = np.linalg.cholesky(contrasts @ covariance @ contrasts.T)
        except np.linalg.LinAlgError:
            # Fits that cross each other far enough imply a covariance that no data could have.
            return None
        test = ChiSquareTest.of(float(np.square(np.linalg.solve(root, gaps)).sum()), len(gaps))
        if test is None:
            return None
        tests.append(test)
    return Brant(tests[0], tuple(tests[1:]))


def _joint_covariance(design: Matrix, weights: Matrix, counts: Vector) -> Matrix:
    """Of all fits' weights, end to end: block (j, l) is (X'WⱼⱼX)⁻¹ X'WⱼₗX (X'WₗₗX)⁻¹."""
    splits, size = weights.shape

    def products(rows: slice) -> Matrix:
        block, found = design[rows], np.empty((splits, splits, size, size))
        above = sigmoid(weights @ block.T)
        for low, high in combinations_with_replacement(range(splits), 2):
            # Whoever is above the higher split is above the lower one too.
            scaled = block.T * np.sqrt(counts[rows] * above[high] * (1 - above[low]))
            found[low, high] = found[high, low] = scaled @ scaled.T
        return found

    crossed = block_sum(products, *design.shape)
    inverses = np.linalg.inv(crossed[range(splits), range(splits)])
    blocks: Matrix = inverses[:, None] @ crossed @ inverses[None, :]
    return blocks.transpose(0, 2, 1, 3).reshape(splits * size, splits * size)
