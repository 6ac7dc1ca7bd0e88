"""Repeated stratified cross-validation: each person is predicted by a model that never saw them."""

from dataclasses import replace

import numpy as np

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.encoding import scores_of, usable_scores
from logit_desktop.analysis.performance import Performance
from logit_desktop.analysis.validation.evidence import Basis, Evidence, Figures, weigh
from logit_desktop.analysis.validation.refitting import Refits
from logit_desktop.analysis.validation.result import Fold, Resampling
from logit_desktop.arrays import Vector
from logit_desktop.jobs import Job, Stopped
from logit_desktop.messages import Notice, counted
from logit_desktop.model.model import Model
from logit_desktop.model.rows import Rows
from logit_desktop.model.scores import Scores
from logit_desktop.model.spec import Kind
from logit_desktop.model.split import deal_folds
from logit_desktop.stats.cutoffs import Cutoffs


def cross_validate(analysis: Analysis, drawn: bool) -> Job[Resampling]:
    """The figures are the mean over the repeats. Curves and counts are those of the first."""
    spec, cohort, rows = analysis.spec, analysis.preparation.cohort, analysis.training.rows
    folds, actual = min(spec.folds, rows.count), analysis.training.actual
    refits = Refits(cohort, "Cross-validating", folds * spec.repeats)
    rounds: list[Evidence] = []
    notices = []
    first_folds: list[Fold] = []
    try:
        for repeat in range(spec.repeats):
            dealt = deal_folds(rows, actual, folds, spec.seed, repeat, cohort.groups)
            folds, refits.planned = len(dealt), len(dealt) * spec.repeats
            kept = None if rounds or spec.kind is not Kind.BINARY else first_folds
            predicted, unscored = yield from _predict_folds(analysis, refits, dealt, kept)
            if predicted is None:
                continue
            if unscored and not rounds:
                message = (
                    f"Cross-validation leaves out {counted(unscored, spec.noun)} with a value of a "
                    "category that no other fold has."
                )
                notices.append(Notice("unseen-level", message, severity="info"))
            found = yield from weigh(
                Basis.CROSS_VALIDATED, analysis.model, predicted, drawn and not rounds
            )
            rounds.append(replace(found, performance=None) if rounds else found)
    except Stopped:
        refits.was_stopped = True
    method = f"{folds}-fold cross-validation"
    method += f" by {spec.groups}" if spec.groups else ""
    method += f" ({len(rounds)} repeats)" if len(rounds) > 1 else ""
    report = refits.report(_averaged(rounds) if rounds else None, method, *notices)
    return replace(report, folds=tuple(first_folds))


def _predict_folds(
    analysis: Analysis, refits: Refits, dealt: list[Vector], kept: list[Fold] | None
) -> Job[tuple[Performance | None, int]]:
    """All folds' predictions together, and how many people could not be given one.

    Each fold that has any is added to `kept`.
    """
    rows, model = analysis.training.rows, analysis.model
    parts, logits, unscored = [], [], 0
    for people in dealt:
        others = Rows.counted(rows.indices, rows.headcounts - people)
        refitted = yield from refits.fit(others)
        if refitted is not None:
            fold = Rows.counted(rows.indices, people)
            scores, is_scored = usable_scores(refitted, analysis.table, fold.indices)
            parts.append(fold.part(is_scored))
            logits.append(scores.logits)
            unscored += fold.count - parts[-1].count
            if kept is not None and len(parts[-1]):
                kept.append(Fold(_candidates(analysis, refitted, others), scores.own[0]))
    if not any(parts):
        return None, unscored
    pooled = Rows.counted(
        np.concatenate([each.indices for each in parts]),
        np.concatenate([each.headcounts for each in parts]),
    )
    actual = analysis.preparation.outcome.actual[pooled.indices].astype(np.intp)
    scores = Scores(model.kind, np.concatenate(logits, axis=1))
    return Performance.of(model, pooled, actual, scores), unscored


def _candidates(analysis: Analysis, model: Model, rows: Rows) -> Cutoffs:
    risks = scores_of(model, analysis.table, rows.indices).own[0]
    is_event = analysis.preparation.outcome.actual[rows.indices] == 1
    return Cutoffs.of(risks, is_event, rows.people).candidates()


def _averaged(rounds: list[Evidence]) -> Evidence:
    return replace(
        rounds[0],
        overall=Figures.mean_of([each.overall for each in rounds]),
        by_class={
            event: Figures.mean_of([each.by_class[event] for each in rounds])
            for event in rounds[0].by_class
        },
    )
