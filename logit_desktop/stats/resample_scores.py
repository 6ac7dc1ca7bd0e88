"""The figures that the bootstrap corrects, for one model or for many at once."""

import math
from dataclasses import dataclass

import numpy as np

from logit_desktop.arrays import Mask, Matrix, Vector
from logit_desktop.engine import sigmoid
from logit_desktop.stats.batch_fit import Lines, fit_together, log_likelihoods_at
from logit_desktop.stats.calibration import SAME_LOGIT, classes_overlap
from logit_desktop.stats.likelihood import LEAST_RISK, log_odds, nagelkerke, null_log_likelihood
from logit_desktop.stats.weighted import headcounts

# In deviance: where rms::lrm stops. The step taken then leaves about 1e-4 standard errors.
LEAST_GAIN = 5e-4
LARGEST_LOGIT = -math.log(LEAST_RISK)

Line = tuple[float | None, float | None]


@dataclass(frozen=True)
class Scores:
    """As in rms::validate, the intercept, slope and R² are those of one joint recalibration.

    It has no intercept or slope where the risks are all equal, or rank the classes apart.
    """

    auc: float
    brier: float
    log_loss: float
    intercept: float | None
    slope: float | None
    nagelkerke: float


@dataclass(frozen=True)
class Resample:
    """How the model of one resample does there, and on the rows that it was drawn from."""

    on_resample: Scores
    on_original: Scores


def score_risks(risks: Vector, is_event: Mask, *sides: Vector | None) -> list[Scores | None]:
    """For each side's counts of the rows; None where those lack a class."""
    predictions = Predictions(log_odds(risks)[None], is_event)
    return [
        predictions.scores(counts[None])[0] if 0 < counts @ is_event < counts.sum() else None
        for counts in (headcounts(people, len(risks)) for people in sides)
    ]


class Predictions:
    """The (models, rows) logits of several models, ready to be scored on any counts of the rows."""

    def __init__(self, logits: Matrix, is_event: Mask) -> None:
        self._is_event = is_event
        self._logits = np.clip(logits, -LARGEST_LOGIT, LARGEST_LOGIT)
        self._log_likelihoods = log_likelihoods_at(self._logits, is_event)
        self._squared_errors = np.square(sigmoid(self._logits) - is_event)

        # A matrix product can part identical rows in the last bit, and they must stay tied.
        rounded = np.rint(logits / SAME_LOGIT)
        self._order = np.argsort(rounded, axis=1)
        self._ranked_events = is_event[self._order]
        self._order += np.arange(len(logits))[:, None] * len(is_event)
        ranked = rounded.take(self._order)
        is_new = np.ones(logits.shape, bool)
        np.not_equal(ranked[:, 1:], ranked[:, :-1], out=is_new[:, 1:])
        self._run_starts = None if is_new.all() else np.flatnonzero(is_new)

    def scores(self, counts: Matrix, are_fitted: bool = False) -> list[Scores]:
        """Each model's scores on its own row of counts, which must hold both classes.

        Models that `are_fitted` to these counts by maximum likelihood need no recalibration.
        """
        people, events = counts.sum(axis=1), counts @ self._is_event.astype(np.float64)
        auc = self._concordant_pairs(counts) / (events * (people - events))
        brier = np.vecdot(self._squared_errors, counts) / people
        log_likelihood = np.vecdot(self._log_likelihoods, counts)
        totals = zip(events.tolist(), people.tolist(), strict=True)
        nulls = [null_log_likelihood((some, everybody - some)) for some, everybody in totals]
        lines: list[Line] = [(0.0, 1.0)] * len(counts)
        best = log_likelihood
        if not are_fitted:
            # From risks that are sure and wrong Newton's method crawls, so those start flat.
            starts = np.column_stack([log_odds(events / people), np.zeros(len(counts))])
            starts[log_likelihood > nulls] = (0.0, 1.0)
            lines, best = self._recalibrate(counts, starts)
        return [
            Scores(area, squared, loss, *line, nagelkerke(fit, null, size))
            for (area, squared, loss, fit, size), null, line in zip(
                np.column_stack([auc, brier, -log_likelihood / people, best, people]).tolist(),
                nulls,
                lines,
                strict=True,
            )
        ]

    def _recalibrate(self, counts: Matrix, starts: Matrix) -> tuple[list[Line], Vector]:
        """Each model's intercept and slope, and the log-likelihood that they reach."""
        design = Lines(self._logits)
        fits = fit_together(design, design.logits(starts), self._is_event, counts, LEAST_GAIN)
        weights = starts + fits.moves
        exists = fits.is_converged & classes_overlap(self._logits, self._is_event, counts)
        lines: list[Line] = [
            (intercept, slope) if found else (None, None)
            for (intercept, slope), found in zip(weights.tolist(), exists, strict=True)
        ]
        return lines, np.vecdot(log_likelihoods_at(design.logits(weights), self._is_event), counts)

    def _concordant_pairs(self, counts: Matrix) -> Vector:
        """Pairs of an event above a non-event, with ties counting one half."""
        ranked = counts.take(self._order)
        events = ranked * self._ranked_events
        others = np.subtract(ranked, events, out=ranked)
        if self._run_starts is not None:
            # Gather each run of ties at its first place.
            for counted in (events.ravel(), others.ravel()):
                sums = np.add.reduceat(counted, self._run_starts)
                counted[:] = 0
                counted[self._run_starts] = sums
        pairs: Vector = np.vecdot(events, np.cumsum(others, axis=1)) - np.vecdot(events, others) / 2
        return pairs
