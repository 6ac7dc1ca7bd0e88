"""Newton's method on many small logistic fits at once, each a row of every array.

Unlike the engine, it takes an offset, and passes no verdict on separation: a separated fit ends
where the likelihood stops rising, as in R.
"""

from dataclasses import dataclass
from functools import reduce
from typing import Protocol

import numpy as np

from logit_desktop.arrays import Mask, Matrix
from logit_desktop.stats.likelihood import LEAST_RISK
from logit_desktop.stats.passes import block_sum, each_run

MOST_STEPS = 60
MOST_HALVINGS = 80
MOST_PRODUCT_CELLS = 1 << 22
# A move of d in log odds changes the curvature by at most e^d, so a Newton step that moves no
# row further than this is sure to gain, and needs no check.
SURE_MOVE = 1.75
# Added to the information's diagonal, as a share of its trace, so that each system has a solution.
RIDGE = 1e-14
# The share of the information's largest eigenvalue below which a direction is undetermined.
SINGULAR = 1e-11


class Design(Protocol):
    def logits(self, weights: Matrix) -> Matrix:
        """(fits, rows) from (fits, size)."""

    def sums(self, run: slice, residuals: Matrix, variances: Matrix) -> tuple[Matrix, Matrix]:
        """Each fit's score X'r and information X'WX, from a run of the rows."""

    def only(self, fits: Mask) -> "Design": ...


class SharedDesign:
    """The same (rows, size) matrix for every fit."""

    def __init__(self, design: Matrix) -> None:
        self._design = design
        rows, size = design.shape
        left, right = np.triu_indices(size)
        self._places = np.zeros((size, size), np.intp)
        self._places[left, right] = self._places[right, left] = np.arange(len(left))
        # With the product of each pair of columns at hand, all the X'WX are one matrix product.
        self._products = None
        if rows * len(left) <= MOST_PRODUCT_CELLS:
            columns = np.ascontiguousarray(design.T)
            self._products = np.vstack([columns[j] * columns[j:] for j in range(size)]).T

    def logits(self, weights: Matrix) -> Matrix:
        return weights @ self._design.T

    def sums(self, run: slice, residuals: Matrix, variances: Matrix) -> tuple[Matrix, Matrix]:
        design = self._design[run]
        if self._products is not None:
            return residuals @ design, (variances @ self._products[run])[:, self._places]

        def information(rows: slice) -> Matrix:
            scaled = (design[rows] * roots[:, None] for roots in np.sqrt(variances[:, rows]))
            return np.array([block.T @ block for block in scaled])

        return residuals @ design, block_sum(information, *design.shape)

    def only(self, fits: Mask) -> "SharedDesign":
        return self


class Intercepts:
    """Nothing but an intercept."""

    def __init__(self, rows: int) -> None:
        self._rows = rows

    def logits(self, weights: Matrix) -> Matrix:
        return weights.repeat(self._rows, axis=1)

    def sums(self, run: slice, residuals: Matrix, variances: Matrix) -> tuple[Matrix, Matrix]:
        return residuals.sum(axis=1)[:, None], variances.sum(axis=1)[:, None, None]

    def only(self, fits: Mask) -> "Intercepts":
        return self


class Lines:
    """An intercept and one column, which each fit has for itself."""

    def __init__(self, columns: Matrix) -> None:
        self._columns = columns

    def logits(self, weights: Matrix) -> Matrix:
        logits = weights[:, 1:] * self._columns
        logits += weights[:, :1]
        return logits

    def sums(self, run: slice, residuals: Matrix, variances: Matrix) -> tuple[Matrix, Matrix]:
        columns = self._columns[:, run]
        weighted = variances * columns
        crossed = weighted.sum(axis=1)
        score = [residuals.sum(axis=1), np.vecdot(residuals, columns)]
        information = [
            [variances.sum(axis=1), crossed],
            [crossed, np.vecdot(weighted, columns)],
        ]
        return np.array(score).T, np.array(information).T

    def only(self, fits: Mask) -> "Lines":
        return Lines(self._columns[fits])


@dataclass(frozen=True, eq=False)
class Fits:
    """How far each fit's weights moved from the start, and its information before the last step."""

    moves: Matrix
    information: Matrix
    is_converged: Mask
    is_determined: Mask


def log_likelihoods_at(logits: Matrix, is_event: Mask) -> Matrix:
    """ln P(what happened), for one person of each row."""
    errors = logits * (1.0 - 2.0 * is_event)
    costs = np.exp(np.minimum(errors, 700.0))
    costs += 1.0
    np.log(costs, out=costs)
    return -np.maximum(costs, errors, out=costs)


@np.errstate(all="ignore")
def fit_together(
    design: Design, start: Matrix, is_event: Mask, counts: Matrix, least_gain: float
) -> Fits:
    """Fit from the logits `start`, until a step lowers the deviance by less than `least_gain`.

    `counts` is (fits, rows). So is `start`, or it has one row that all the fits share.
    """
    logits, going = start, np.arange(len(counts))
    score, information = _derivatives(design, logits, is_event, counts)
    spectrum = np.linalg.eigvalsh(information)
    fits = Fits(
        np.zeros_like(score),
        information.copy(),
        is_converged=np.zeros(len(counts), bool),
        is_determined=spectrum[:, 0] > SINGULAR * spectrum[:, -1],
    )
    identity = np.eye(score.shape[1])
    for _ in range(MOST_STEPS):
        ridge = RIDGE * np.trace(information, axis1=1, axis2=2) + LEAST_RISK
        steps = np.linalg.solve(information + ridge[:, None, None] * identity, score[..., None])[
            ..., 0
        ]
        is_done = np.vecdot(steps, score) < least_gain
        if is_done.any():
            done, rest = going[is_done], ~is_done
            fits.moves[done] += steps[is_done]
            fits.information[done], fits.is_converged[done] = information[is_done], True
            if not rest.any():
                break
            logits = np.broadcast_to(logits, counts.shape)[rest]
            design, going, steps, counts = design.only(rest), going[rest], steps[rest], counts[rest]
        changes = design.logits(steps)
        _shorten(steps, changes, np.broadcast_to(logits, counts.shape), is_event, counts)
        fits.moves[going] += steps
        logits = np.add(changes, logits, out=changes)
        score, information = _derivatives(design, logits, is_event, counts)
    return fits


def _derivatives(
    design: Design, logits: Matrix, is_event: Mask, counts: Matrix
) -> tuple[Matrix, Matrix]:
    def sums(run: slice) -> tuple[Matrix, Matrix]:
        # Odds that overflow give a risk of exactly 0, as they should.
        risks = np.negative(logits[:, run])
        np.exp(risks, out=risks)
        risks += 1.0
        np.reciprocal(risks, out=risks)
        residuals = counts[:, run] * (is_event[run].astype(np.float64) - risks)
        risks *= 1.0 - risks
        return design.sums(run, residuals, counts[:, run] * risks)

    scores, informations = zip(*each_run(sums, len(is_event)), strict=True)
    return reduce(np.add, scores), reduce(np.add, informations)


def _shorten(
    steps: Matrix, changes: Matrix, logits: Matrix, is_event: Mask, counts: Matrix
) -> None:
    """Halve each step, and the change that it makes to the logits, until it is a gain."""
    reach = np.maximum(changes.max(axis=1), -changes.min(axis=1))
    doubted = np.flatnonzero(reach > SURE_MOVE)
    if not len(doubted):
        return
    before = np.vecdot(log_likelihoods_at(logits[doubted], is_event), counts[doubted])
    for _ in range(MOST_HALVINGS):
        moved = logits[doubted] + changes[doubted]
        after = np.vecdot(log_likelihoods_at(moved, is_event), counts[doubted])
        is_worse = ~(after >= before) & (reach[doubted] > SURE_MOVE)
        if not is_worse.any():
            return
        doubted, before = doubted[is_worse], before[is_worse]
        for halved in (steps, changes, reach):
            halved[doubted] /= 2
