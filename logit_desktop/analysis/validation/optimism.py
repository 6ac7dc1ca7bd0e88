"""The bootstrap correction of optimism: in batches for a plain model, and otherwise fit by fit."""

from dataclasses import replace
from statistics import fmean

import numpy as np

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.encoding import usable_scores
from logit_desktop.analysis.validation.evidence import (
    Basis,
    Evidence,
    Figures,
    bare,
    overall_figures,
    overall_log_loss,
)
from logit_desktop.analysis.validation.refitting import Refits
from logit_desktop.analysis.validation.result import Resampling
from logit_desktop.arrays import Vector
from logit_desktop.jobs import Job, Stopped
from logit_desktop.messages import counted
from logit_desktop.model.groups import Groups
from logit_desktop.model.rows import Rows
from logit_desktop.model.scores import Scores
from logit_desktop.model.spec import Kind, Penalty
from logit_desktop.model.terms import Spline
from logit_desktop.stats import resample_scores
from logit_desktop.stats.bootstrap import bootstrap, correct_optimism
from logit_desktop.stats.discrimination import auc
from logit_desktop.stats.resample_scores import Resample, score_risks
from logit_desktop.stats.resampling import resample_counts

_UNDETERMINED = "Nobody was drawn from a rare class, or from a rare value of a predictor."


def correct_by_bootstrap(analysis: Analysis) -> Job[Resampling]:
    spec, model, training = analysis.spec, analysis.model, analysis.training
    cohort = analysis.preparation.cohort
    if cohort.groups is None and training.rows.people is None:
        # Copies of one person must share a fold when a resample chooses its penalty.
        cohort = replace(cohort, groups=np.arange(cohort.table.row_count, dtype=np.int32))
    refits = Refits(cohort, "Resampling", spec.resamples)
    resamples, loss_gaps = yield from (_in_batches if is_plain(analysis) else _one_by_one)(
        analysis, refits
    )
    method = f"the bootstrap ({counted(refits.made, 'resample')})"
    if not resamples:
        return refits.report(None, method)
    apparent = _class_scores(analysis, training.scores, training.rows.people)
    by_class = {
        event: _corrected(apparent[place][0], [each[place] for each in resamples])
        for place, event in enumerate(model.events)
    }
    loss = overall_log_loss(training.scores, training.actual, training.rows.people)
    overall = overall_figures(model, by_class, lambda: loss - fmean(loss_gaps))
    return refits.report(Evidence(Basis.CORRECTED, overall, by_class), method)


def is_plain(analysis: Analysis) -> bool:
    """Whether the recipe learns nothing from its rows but maximum-likelihood weights."""
    spec, encoder = analysis.spec, analysis.preparation.encoder
    run = analysis.attempt.class_runs[0]
    return (
        spec.kind is Kind.BINARY
        and spec.optimizer == "auto"
        and not (spec.settings or spec.select_backward or spec.groups)
        and run.penalty is Penalty.NONE
        and analysis.attempt.allows_inference(run)
        and not any(isinstance(term, Spline) for term in encoder.terms)
        and not any(each.had_gaps for each in encoder.predictors)
    )


# For each sound resample, every class's scores, and the optimism of the overall log loss.
_Findings = tuple[list[list[Resample]], list[float]]


def _in_batches(analysis: Analysis, refits: Refits) -> Job[_Findings]:
    spec, problem = analysis.spec, analysis.problem
    weights, is_event = analysis.model.weights[0], problem.actual == 1
    found = yield from bootstrap(
        problem.features, is_event, weights, spec.resamples, spec.seed, problem.people
    )
    assert found is not None
    refits.made, refits.failures = len(found.resamples), [_UNDETERMINED] * len(found.failed)
    refits.was_stopped = refits.made < refits.planned
    sound = [each for each in found.resamples if each]
    gaps = [each.on_resample.log_loss - each.on_original.log_loss for each in sound]
    return [[each] for each in sound], gaps


def _one_by_one(analysis: Analysis, refits: Refits) -> Job[_Findings]:
    spec, groups = analysis.spec, analysis.preparation.cohort.groups
    rows, actual = analysis.training.rows, analysis.training.actual
    if groups is None:
        draws = resample_counts(len(rows), spec.resamples, spec.seed, rows.people)
    else:
        draws = Groups(rows, groups).resample(spec.resamples, spec.seed)
    resamples, gaps = [], []
    try:
        for counts in draws:
            model = yield from refits.fit(Rows.counted(rows.indices, counts))
            if model is None:
                continue
            scores, is_scored = usable_scores(model, analysis.table, rows.indices)
            if not is_scored.all():
                refits.failures.append(_UNDETERMINED)
                continue
            sides = (counts, rows.people)
            resamples.append([Resample(*each) for each in _class_scores(analysis, scores, *sides)])
            own_loss, loss = (overall_log_loss(scores, actual, people) for people in sides)
            gaps.append(own_loss - loss)
    except Stopped:
        refits.was_stopped = True
    return resamples, gaps


def _class_scores(
    analysis: Analysis, scores: Scores, *sides: Vector | None
) -> list[list[resample_scores.Scores]]:
    """For each class, on each side's counts of the training rows."""
    model, found = analysis.model, list[list[resample_scores.Scores]]()
    for event, odds, risks in zip(model.events, scores.odds, scores.risks, strict=True):
        is_event = analysis.training.actual == model.classes.index(event)
        by_side = score_risks(risks, is_event, *sides)
        found.append([])
        for scored, people in zip(by_side, sides, strict=True):
            assert scored is not None
            # As everywhere, a class is ranked by its own model, not by its rescaled probability.
            area = auc(odds, is_event, people) if model.kind is Kind.ONE_VS_ALL else None
            found[-1].append(replace(scored, auc=area.estimate) if area else scored)
    return found


def _corrected(apparent: resample_scores.Scores, resamples: list[Resample]) -> Figures:
    found = correct_optimism(apparent, resamples)
    figures = found.auc, found.brier, found.log_loss, found.intercept, found.slope
    return Figures(*(bare(each.corrected) if each else None for each in figures))
