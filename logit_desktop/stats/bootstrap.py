"""Harrell's bootstrap correction of optimism, and a fast way to it for a plain yes/no model."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from itertools import chain, islice

import numpy as np

from logit_desktop.arrays import Mask, Matrix, Vector
from logit_desktop.engine import sigmoid
from logit_desktop.jobs import Job, Progress, Stopped
from logit_desktop.stats.batch_fit import SharedDesign, fit_together
from logit_desktop.stats.likelihood import bounded
from logit_desktop.stats.passes import RUN_ROWS, each_of
from logit_desktop.stats.resample_scores import (
    LEAST_GAIN,
    Predictions,
    Resample,
    Scores,
    score_risks,
)
from logit_desktop.stats.resampling import resample_counts
from logit_desktop.stats.weighted import headcounts
from logit_desktop.stats.whitening import Whitening

# Resamples are fitted in batches whose arrays have about this many cells.
BATCH_CELLS = 1 << 16
# Of a large table, for the cores to share.
BATCHES_AT_ONCE = 4


@dataclass(frozen=True)
class Bootstrap:
    """The full model's own scores, and each resample's in the order drawn; None if it failed."""

    apparent: Scores
    resamples: tuple[Resample | None, ...]

    @property
    def failed(self) -> tuple[int, ...]:
        return tuple(place for place, each in enumerate(self.resamples) if each is None)


def bootstrap(
    features: Matrix,
    is_event: Mask,
    weights: Vector,
    resamples: int,
    seed: int,
    people: Vector | None = None,
) -> Job[Bootstrap | None]:
    """Refit the maximum-likelihood model `weights` to each resample. None without both classes.

    As in rms::validate, a separated resample counts, with the weights at which its likelihood
    stops rising. One fails if it lacks a class or leaves a weight undetermined, as when nobody
    of a rare level was drawn. A stopped job returns the resamples that it has finished.
    """
    logits = weights[0] + features @ weights[1:]
    risks = bounded(sigmoid(logits))
    (apparent,) = score_risks(risks, is_event, people)
    if apparent is None:
        return None
    everybody = headcounts(people, len(risks))
    design = SharedDesign(Whitening.of(features, everybody * risks * (1 - risks)).design(features))
    draws = resample_counts(len(risks), resamples, seed, people)
    together = max(BATCH_CELLS // max(len(risks), len(weights) ** 2), 1)
    finished: list[Resample | None] = []

    def refit(batch: list[Vector]) -> list[Resample | None]:
        return _refit(design, logits, is_event, np.array(batch), everybody)

    batches = iter(lambda: list(islice(draws, together)), [])
    while several := list(islice(batches, BATCHES_AT_ONCE if len(risks) > RUN_ROWS else 1)):
        try:
            yield Progress("Resampling", len(finished) / resamples)
        except Stopped:
            break
        finished += chain(*each_of(refit, several, len(risks)))
    return Bootstrap(apparent, tuple(finished))


def _refit(
    design: SharedDesign, logits: Vector, is_event: Mask, counts: Matrix, everybody: Vector
) -> list[Resample | None]:
    fits = fit_together(design, logits[None], is_event, counts, LEAST_GAIN)
    events = counts @ is_event.astype(np.float64)
    is_sound = fits.is_converged & fits.is_determined & (events > 0) & (events < everybody.sum())
    if not is_sound.any():
        return [None] * len(counts)
    counts = counts[is_sound]
    predictions = Predictions(logits + design.logits(fits.moves[is_sound]), is_event)
    scored = map(
        Resample,
        predictions.scores(counts, are_fitted=True),
        predictions.scores(np.tile(everybody, (len(counts), 1))),
    )
    return [next(scored) if sound else None for sound in is_sound]


@dataclass(frozen=True)
class Corrected:
    """corrected = apparent − optimism."""

    apparent: float
    optimism: float
    corrected: float


@dataclass(frozen=True)
class CorrectedScores:
    """A figure is None where the model, or every resample, lacks it."""

    auc: Corrected | None
    brier: Corrected | None
    log_loss: Corrected | None
    intercept: Corrected | None
    slope: Corrected | None
    nagelkerke: Corrected | None


def correct_optimism(apparent: Scores, resamples: Sequence[Resample | None]) -> CorrectedScores:
    """Optimism is the mean of (score on the resample − score on the original rows)."""

    def correct(figure: str) -> Corrected | None:
        pairs = (
            (getattr(each.on_resample, figure), getattr(each.on_original, figure))
            for each in resamples
            if each is not None
        )
        gaps = np.array([own - other for own, other in pairs if None not in (own, other)])
        value = getattr(apparent, figure)
        if value is None or not len(gaps):
            return None
        optimism = float(gaps.mean())
        return Corrected(value, optimism, value - optimism)

    return CorrectedScores(**{field.name: correct(field.name) for field in fields(Scores)})
