"""Checks on a fitted yes/no model: collinearity, influential rows and missing terms."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from logit_desktop.arrays import Mask, Matrix, Vector
from logit_desktop.stats.likelihood import LEAST_RISK, bounded, chi_square_p, log_likelihoods
from logit_desktop.stats.passes import block_sum, each_block
from logit_desktop.stats.weighted import headcounts
from logit_desktop.stats.whitening import Whitening

# An added column is nothing new if the model's columns leave less than this share of its variance.
UNEXPLAINED = 1e-10


@np.errstate(all="ignore")
def gvif(covariance_of_slopes: Matrix, groups: Sequence[Sequence[int]]) -> list[float]:
    """Fox and Monette's variance inflation of each group of slopes; infinite if singular."""
    sds = np.sqrt(covariance_of_slopes.diagonal())
    correlations = covariance_of_slopes / sds / sds[:, None]
    try:
        root = np.linalg.inv(np.linalg.cholesky(correlations))
    except np.linalg.LinAlgError:
        return [math.inf] * len(groups)
    inverse = root.T @ root

    def inflation(group: Sequence[int]) -> float:
        # det R₁₁ · det R₂₂ / det R, where det R₂₂ / det R = det (R⁻¹)₁₁.
        own = np.ix_(group, group)
        logarithm = np.linalg.slogdet(correlations[own])[1] + np.linalg.slogdet(inverse[own])[1]
        return max(float(np.exp(logarithm)), 1.0) if np.isfinite(logarithm) else math.inf

    return [inflation(group) for group in groups]


@dataclass(frozen=True, eq=False)
class Influence:
    """Figures for one person of each row, and 0 for a row of nobody. Residuals are raw."""

    leverage: Vector
    cooks_distance: Vector
    pearson: Vector
    deviance: Vector


def influence(
    features: Matrix, is_event: Mask, risks: Vector, people: Vector | None = None
) -> Influence:
    counts = headcounts(people, len(risks))
    present = counts > 0
    if not present.any():
        return Influence(*np.zeros((4, len(risks))))
    risks = bounded(risks)
    variances = risks * (1 - risks)
    information = counts * variances
    whitening = Whitening.of(features, information)
    # h = p (1 − p) x' (X'WX)⁻¹ x, and in whitened columns X'WX is ΣW times the identity.
    leverage = present * variances / information.sum()

    def squares(rows: slice) -> Vector:
        columns = whitening.columns(features[rows])
        return np.asarray(np.einsum("ij,ij->i", columns, columns))

    leverage *= 1 + np.concatenate(each_block(squares, *features.shape))
    np.minimum(leverage, 1.0, out=leverage)
    pearson = present * (is_event - risks) / np.sqrt(variances)
    deleted = pearson / np.maximum(1 - leverage, LEAST_RISK)
    return Influence(
        leverage,
        cooks_distance=np.square(deleted) * leverage / (1 + whitening.rank),
        pearson=pearson,
        deviance=np.sign(pearson) * np.sqrt(-2 * log_likelihoods(risks, is_event)),
    )


def added_terms_p(
    features: Matrix,
    is_event: Mask,
    risks: Vector,
    extras: Sequence[Matrix],
    people: Vector | None = None,
) -> list[float | None]:
    """For each matrix of columns, the p of Rao's score test of adding them to the fitted model.

    Columns that the model already spans take no degree of freedom. With no others, it is None.
    """
    counts = headcounts(people, len(risks))
    if not extras or not counts.any():
        return [None] * len(extras)
    risks = bounded(risks)
    information = counts * risks * (1 - risks)
    residuals = counts * (is_event - risks)
    total = information.sum()
    model = Whitening.of(features, information)
    added = [Whitening.of(extra, information) for extra in extras]
    ends = np.cumsum([whitening.rank for whitening in added])

    def products(rows: slice) -> Matrix:
        """The residuals and the new columns, each against the residuals and the model's columns."""
        old = model.columns(features[rows])
        new = np.hstack([w.columns(extra[rows]) for w, extra in zip(added, extras, strict=True)])
        found = np.zeros((1 + ends[-1], 1 + model.rank))
        found[1:, 0], found[0, 1:] = residuals[rows] @ new, residuals[rows] @ old
        found[1:, 1:] = new.T @ (old * (information[rows, None] / total))
        return found

    sums = block_sum(products, len(risks), model.rank)
    scores, model_scores, correlations = sums[1:, 0], sums[0, 1:], sums[1:, 1:]
    # The model's own scores are 0 at its optimum. Taking out their share keeps the test valid
    # for weights that are only near it, such as Firth's.
    scores -= correlations @ model_scores

    def p_value(score: Vector, shared: Matrix) -> float | None:
        variances, axes = np.linalg.eigh(np.eye(len(score)) - shared @ shared.T)
        is_new = variances > UNEXPLAINED
        statistic = np.sum(np.square(score @ axes[:, is_new]) / variances[is_new]) / total
        return chi_square_p(float(statistic), int(is_new.sum()))

    return list(map(p_value, np.split(scores, ends[:-1]), np.split(correlations, ends[:-1])))
