"""The cost of an outcome with several classes in no order."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from logit_desktop.arrays import Indices, Matrix, Vector
from logit_desktop.engine.blocks import Block
from logit_desktop.engine.classes import ClassObjective
from logit_desktop.engine.rows import Rows

# Sums of odds beyond this are close to overflow.
HUGE_ODDS = 1e290


class MultinomialObjective(ClassObjective):
    """Weights: for each class after the first, the intercept and slopes of its log odds to it."""

    outcome_name = "a multinomial outcome"
    is_symmetric = True

    def errors(self, block: Block, weights: Vector) -> Matrix:
        coefficients = weights.reshape(self.class_count - 1, -1)
        z = np.zeros((self.class_count, len(block.outcome)))
        np.add(block.scores(coefficients[:, 1:]), coefficients[:, :1], out=z[1:])
        own = _own_places(block)
        z -= z.take(own)
        z.ravel()[own] = -np.inf
        return z

    def information(self, z: NDArray[Any]) -> NDArray[Any]:
        return _information(softmax(z))

    def information_slope(self, z: NDArray[Any], spread: Matrix) -> NDArray[Any]:
        # tr(W spread) = p · diag(spread) − p' spread p, and W is also the derivative of p by z.
        by_p = spread[np.diag_indices(len(z))] - 2 * (spread * softmax(z)[1:]).sum(axis=1)
        slope: NDArray[Any] = (self.information(z) * by_p).sum(axis=1)
        return slope

    def _intercepts_for(self, shares: Vector) -> Vector:
        return np.log(shares[1:] / float(shares[0]))

    def _sums(self, rows: Rows, weights: Vector, order: int) -> list[Any]:
        def totals(block: Block) -> list[Any]:
            odds, own_odds, against, costs = _odds(self.errors(block, weights))
            sums: list[Any] = [block.counted(costs).sum()]
            if order == 0:
                return sums
            own, whole = _own_places(block), own_odds + against
            # p − y, without subtracting from 1.
            odds.ravel()[own] = -against
            residuals = odds[1:] * block.counted(1 / whole)
            sums.append(block.project(residuals))
            if order == 2:
                odds.ravel()[own] = own_odds
                sums.append(block.grams(block.counted(_information(odds / whole))))
            return sums

        sums = rows.sums(totals, sparse=True)
        if order >= 1:
            sums[1] = sums[1].ravel()
        if order == 2:
            sums[2] = sums[2].reshape(len(weights), -1)
        return sums


def softmax(z: NDArray[Any]) -> NDArray[Any]:
    """Every class's probability, from the later classes' log odds to the first."""
    every = np.zeros((len(z) + 1, z.shape[1]), z.dtype)
    every[1:] = z
    odds = np.exp(every - every.real.max(axis=0))
    probabilities: NDArray[Any] = odds / odds.sum(axis=0)
    return probabilities


def _own_places(block: Block) -> Indices:
    """Each row's own class, in a flattened array of (classes, rows)."""
    height = len(block.outcome)
    places: Indices = block.outcome * height + np.arange(height)
    return places


def _odds(errors: Matrix) -> tuple[Matrix, Vector | float, Vector, Vector]:
    """The wrong classes' odds, the own class's, the wrong ones' sum, and each row's cost."""
    odds = np.exp(errors)
    against = odds.sum(axis=0)
    if against.max() < HUGE_ODDS:
        return odds, 1.0, against, np.log1p(against)
    shift = errors.max(axis=0, initial=0.0)
    odds = np.exp(errors - shift)
    against = odds.sum(axis=0)
    return odds, np.exp(-shift), against, shift + np.log1p(against + np.expm1(-shift))


def _information(every: NDArray[Any]) -> NDArray[Any]:
    """diag(p) − p p', where 1 − p is the other classes' sum so as to keep its digits."""
    others, p = (1 - np.eye(len(every)))[1:] @ every, every[1:]
    information: NDArray[Any] = -p[:, None] * p
    information[np.diag_indices(len(p))] = p * others
    return information
