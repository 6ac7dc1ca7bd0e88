"""The cost of an outcome with several classes in no order."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from logit_desktop.arrays import Indices, Matrix, Vector
from logit_desktop.engine.classes import ClassObjective
from logit_desktop.engine.rows import BLOCK_VALUES, FEWEST_BLOCK_ROWS, Block, Rows

# Sums of odds beyond this are close to overflow.
HUGE_ODDS = 1e290


class MultinomialObjective(ClassObjective):
    """Weights: for each class after the first, the intercept and slopes of its log odds to it."""

    outcome_name = "a multinomial outcome"
    is_symmetric = True

    def errors(self, block: Block, weights: Vector) -> Matrix:
        coefficients = weights.reshape(self.class_count - 1, -1)
        z = np.zeros((self.class_count, len(block.outcome)))
        np.matmul(coefficients[:, 1:], block.columns, out=z[1:])
        z[1:] += coefficients[:, :1]
        own = _own_places(block)
        z -= z.take(own)
        z.ravel()[own] = -np.inf
        return z

    def information(self, z: NDArray[Any]) -> NDArray[Any]:
        # diag(p) − p p', where 1 − p is the other classes' sum so as to keep its digits.
        every = softmax(z)
        others, p = (1 - np.eye(self.class_count))[1:] @ every, every[1:]
        information: NDArray[Any] = -p[:, None] * p
        information[np.diag_indices(len(p))] = p * others
        return information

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
            sums.append(np.column_stack([residuals.sum(axis=1), residuals @ block.columns.T]))
            if order == 2:
                odds.ravel()[own] = own_odds
                sums.append(
                    _products(block, odds / whole * np.sqrt(block.counted(np.ones(len(whole)))))
                )
            return sums

        sums = rows.sums(totals)
        if order >= 1:
            sums[1] = sums[1].ravel()
        if order == 2:
            sums[2] = _hessian(sums[2], self.class_count)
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


def _products(block: Block, probabilities: Matrix) -> Matrix:
    """X' diag(p_k p_l) X for every pair of classes, in one matrix."""
    design = np.ascontiguousarray(block.design())
    size = len(probabilities) * len(design)
    height = max(BLOCK_VALUES // 2 // size, FEWEST_BLOCK_ROWS)
    products = np.zeros((size, size))
    for first in range(0, design.shape[1], height):
        span = slice(first, first + height)
        scaled = (probabilities[:, None, span] * design[:, span]).reshape(size, -1)
        products += scaled @ scaled.T
    return products


def _hessian(products: Matrix, class_count: int) -> Matrix:
    """A class's own block, with p (1 − p), is the sum of its products with the other classes."""
    columns, own = len(products) // class_count, np.arange(class_count)
    blocks = -products.reshape(class_count, columns, class_count, columns)
    blocks[own, :, own] = 0.0
    blocks[own, :, own] = -blocks.sum(axis=2)
    return blocks[1:, :, 1:].reshape(len(products) - columns, -1)
