"""Validating a trained model in the ways that its Spec asks for."""

from dataclasses import replace

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.validation.cross_validation import cross_validate
from logit_desktop.analysis.validation.evidence import Basis, weigh
from logit_desktop.analysis.validation.optimism import correct_by_bootstrap
from logit_desktop.analysis.validation.result import Validation
from logit_desktop.engine import StopReason
from logit_desktop.jobs import Job
from logit_desktop.model.spec import Kind
from logit_desktop.stats.calibration import hosmer_lemeshow
from logit_desktop.stats.passes import own_threads
from logit_desktop.stats.sample_size import SampleSize, cox_snell_from_auc, minimum_sample_size


def validate(analysis: Analysis, drawn: bool = True) -> Job[Validation]:
    """`drawn` adds the curves. Stop keeps the resamples, or the repeats, that are complete."""
    with own_threads(analysis.table.row_count):
        return (yield from _validate(analysis, drawn))


def _validate(analysis: Analysis, drawn: bool) -> Job[Validation]:
    model, spec, training = analysis.model, analysis.spec, analysis.training
    found = Validation((yield from weigh(Basis.APPARENT, model, training, drawn)))
    if analysis.test:
        held_out = yield from weigh(Basis.HELD_OUT, model, analysis.test, drawn)
        found = replace(found, held_out=held_out)
    if model.kind is Kind.BINARY:
        test = hosmer_lemeshow(training.scores.own[0], training.actual == 1, training.rows.people)
        found = replace(found, hosmer_lemeshow=test)
    # Training that the user cut short is no recipe that could be repeated.
    if analysis.attempt.reason is not StopReason.STOPPED:
        if spec.folds:
            found = replace(found, cross_validation=(yield from cross_validate(analysis, drawn)))
        if spec.resamples and not found.was_stopped:
            found = replace(found, bootstrap=(yield from correct_by_bootstrap(analysis)))
    return replace(found, sample_size=_sample_size(analysis, found))


def _sample_size(analysis: Analysis, validation: Validation) -> SampleSize | None:
    """For every term that was a candidate. With several classes, that of the most demanding."""
    terms, training, sizes = len(analysis.preparation.encoder.terms), analysis.training, []
    for event, figures in validation.lead.by_class.items():
        share = float(training.class_counts[analysis.model.classes.index(event)] / training.count)
        if figures.auc and (r2 := cox_snell_from_auc(figures.auc.estimate, share)):
            sizes.append(minimum_sample_size(terms, share, r2))
    return max(filter(None, sizes), key=lambda each: each.people, default=None)
