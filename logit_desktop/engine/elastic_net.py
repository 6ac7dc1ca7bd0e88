"""Ridge, lasso and their blend: a price on the slopes of standardized columns."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from logit_desktop.arrays import Indices, Matrix, Vector
from logit_desktop.messages import UserError


@dataclass(frozen=True)
class ElasticNet:
    """strength · Σ((1 − mix)/2 · b² + mix · |b|), where b is a slope times its column's SD.

    A multinomial model is charged for a slope of every class, the first included. Only their
    differences change a probability, so their common level is the one that costs least.
    """

    strength: float
    mix: float

    def __post_init__(self) -> None:
        if not 0 < self.strength < math.inf:
            raise UserError("The strength of the penalty must be a number above 0.", code="setting")
        if not 0 <= self.mix <= 1:
            raise UserError(
                "The mix of the penalty must be from 0 (ridge) to 1 (lasso).", code="setting"
            )

    def terms(
        self, weights: Vector, places: Indices, spreads: Vector, symmetric: bool, order: int
    ) -> list[Any]:
        """The penalty and its derivatives up to `order`. A slope of 0 counts as flat."""
        slopes = weights[places] * spreads
        if symmetric:
            slopes = self.of_every_class(slopes)
        terms: list[Any] = [self._price(slopes).sum()]
        if order >= 1:
            pulls = self.strength * ((1 - self.mix) * slopes + self.mix * np.sign(slopes))
            terms.append(np.zeros(len(weights)))
            terms[1][places] = pulls[-len(places) :] * spreads
        if order == 2:
            coupling = np.eye(len(places)) - symmetric / len(slopes)
            terms.append(np.zeros((len(weights),) * 2))
            curvatures = self.strength * (1 - self.mix) * spreads**2
            terms[2][places[:, None], places] = coupling[:, :, None] * curvatures
        return terms

    def of_every_class(self, contrasts: Matrix) -> Matrix:
        """The cheapest slopes of all classes that have these differences from the first."""
        slopes = np.vstack([np.zeros(contrasts.shape[1]), contrasts])
        # The best level is at a corner, or where the price is flat between two corners.
        levels = slopes if self.mix > 0 else slopes.mean(axis=0, keepdims=True)
        if 0 < self.mix < 1:
            shifts = np.linspace(-1, 1, len(slopes) + 1) * self.mix / (1 - self.mix)
            levels = np.vstack([slopes, slopes.mean(axis=0) + shifts[:, None]])
        cheapest = self._price(slopes - levels[:, None]).sum(axis=1).argmin(axis=0)
        slopes -= np.take_along_axis(levels, cheapest[None], axis=0)
        return slopes

    def _price(self, slopes: Matrix) -> Matrix:
        return self.strength * ((1 - self.mix) / 2 * slopes**2 + self.mix * np.abs(slopes))
