"""Results, out of a project and into it.

What a search or chance decided is stored: the rows, the runs, the model and the validation's
figures. What follows from those by a formula is worked out again.
"""

import math
from dataclasses import replace

import numpy as np

from logit_desktop.analysis.analysis import Analysis, conclude
from logit_desktop.analysis.attempt import Attempt
from logit_desktop.analysis.encoding import design_of
from logit_desktop.analysis.performance import Performance
from logit_desktop.analysis.preparation import Preparation, prepare, prepare_rows
from logit_desktop.analysis.problem import Problem, SelectionStep
from logit_desktop.analysis.validation.evidence import Basis, Evidence, Figures, weigh
from logit_desktop.analysis.validation.result import Fold, Resampling, Validation
from logit_desktop.analysis.validation.validate import validate
from logit_desktop.arrays import Vector
from logit_desktop.data.table import Table
from logit_desktop.jobs import Job, Progress
from logit_desktop.model.model import Model
from logit_desktop.model.rows import Rows
from logit_desktop.model.scores import Scores
from logit_desktop.model.spec import Kind
from logit_desktop.stats.cutoffs import Cutoffs
from logit_desktop.stats.likelihood import FitStatistics
from logit_desktop.stats.sample_size import SampleSize
from logit_desktop.storage import stored
from logit_desktop.storage.members import Packer, Unpacker, require
from logit_desktop.storage.model_file import decode_model
from logit_desktop.storage.runs import pack_class_run, unpack_class_run
from logit_desktop.storage.set_up import pack_notices, unpack_notices, unpack_spec


def pack_model(packer: Packer, model: Model) -> stored.Array:
    return packer.array(np.frombuffer(model.file_content(), np.uint8), "bytes")


def unpack_model(unpacker: Unpacker, model: stored.Array) -> Model:
    return decode_model(unpacker.array(model, "bytes", None).tobytes(), "Its model")


def pack_results(packer: Packer, analysis: Analysis) -> stored.Results:
    return stored.Results(
        spec=packer.stored(analysis.spec, stored.Spec),
        model=pack_model(packer, analysis.model),
        training=packer.stored(analysis.preparation.training, stored.Rows),
        test=packer.stored(analysis.preparation.test, stored.Rows),
        runs=tuple(pack_class_run(packer, each) for each in analysis.attempt.class_runs),
        selection=packer.stored(analysis.problem.selection, tuple[stored.SelectionStep, ...]),
        statistics=packer.stored(analysis.statistics, stored.Statistics),
        training_brier=float(analysis.training.brier),
        test_brier=float(analysis.test.brier) if analysis.test else None,
        notices=pack_notices(packer, analysis.training_notices),
        validation=_pack_validation(packer, analysis.validation) if analysis.validation else None,
    )


def _pack_validation(packer: Packer, validation: Validation) -> stored.Validation:
    folds, bootstrap, size = (
        validation.cross_validation,
        validation.bootstrap,
        validation.sample_size,
    )
    return stored.Validation(
        apparent=_pack_evidence(packer, validation.apparent),
        held_out=_pack_evidence(packer, validation.held_out) if validation.held_out else None,
        cross_validation=_pack_resampling(packer, folds) if folds else None,
        bootstrap=_pack_resampling(packer, bootstrap) if bootstrap else None,
        sample_size=packer.stored(size, stored.SampleSize) if size else None,
    )


def _pack_evidence(packer: Packer, evidence: Evidence) -> stored.Evidence:
    figures = {"overall": evidence.overall, "by_class": evidence.by_class}
    return packer.stored(figures, stored.Evidence)


def _pack_resampling(packer: Packer, resampling: Resampling) -> stored.Resampling:
    evidence, predictions = resampling.evidence, None
    if evidence and (found := evidence.performance):
        rows = packer.stored(found.rows, stored.Rows)
        predictions = stored.Predictions(rows, packer.array(found.scores.logits))
    return stored.Resampling(
        evidence=_pack_evidence(packer, evidence) if evidence else None,
        predictions=predictions,
        folds=tuple(
            stored.Fold(
                risks=packer.array(fold.risks),
                cutoffs=packer.array(fold.training.risks),
                events_from=packer.array(fold.training.events_from),
                non_events_from=packer.array(fold.training.non_events_from),
            )
            for fold in (resampling.folds if predictions else ())
        ),
        method=resampling.method,
        refits=resampling.refits,
        failed=resampling.failed,
        was_stopped=resampling.was_stopped,
        notices=pack_notices(packer, resampling.notices),
    )


def unpack_results(unpacker: Unpacker, saved: stored.Results, table: Table) -> Job[Analysis]:
    spec, model = unpack_spec(unpacker, saved.spec), unpack_model(unpacker, saved.model)
    preparation = _with_saved_rows(unpacker, saved, (yield from prepare(table, spec)))
    yield Progress("Bringing back the results")
    encoder, training = model.encoder, preparation.training
    require(set(encoder.by_name) <= set(spec.predictors), "the model has other predictors")
    # Before the design matrix is made. The set-up's own terms have passed the limits on its size.
    is_within = len(encoder.terms) <= len(preparation.encoder.terms)
    require(is_within, "the model has more terms than its set-up")
    problem = Problem(
        preparation,
        encoder,
        design_of(encoder, table, training.indices),
        preparation.outcome.actual[training.indices].astype(np.intp),
        selection=unpacker.live(saved.selection, tuple[SelectionStep, ...]),
    )
    runs = zip(saved.runs, problem.layout.runs, strict=True)
    attempt = Attempt(
        problem, spec, tuple(unpack_class_run(unpacker, run, problem, event) for run, event in runs)
    )
    found = yield from conclude(attempt)
    _require_agreement(found, model, saved)
    analysis = replace(
        found,
        model=model,
        statistics=unpacker.live(saved.statistics, FitStatistics),
        training=found.training.answered_by(model),
        test=found.test and found.test.answered_by(model),
        training_notices=unpack_notices(unpacker, saved.notices, table),
    )
    if saved.validation is None:
        return analysis
    validation = yield from _validation(unpacker, saved.validation, analysis)
    # `validated` would write the model's account of its validation anew.
    return replace(analysis.validated(validation), model=model)


def _with_saved_rows(unpacker: Unpacker, saved: stored.Results, found: Preparation) -> Preparation:
    """Another version may split the same table otherwise."""
    training, test = (_rows(unpacker, each, found) for each in (saved.training, saved.test))

    def people(rows: Rows) -> Vector:
        return np.asarray(np.bincount(rows.indices, rows.headcounts, found.table.row_count))

    trained, encoder = people(training), found.encoder
    is_apart = (trained + people(test) <= people(found.cohort.rows)).all()
    require(is_apart, "people are counted twice, or though they take no part")
    if not np.array_equal(trained, people(found.training)):
        encoder = prepare_rows(found.cohort, training, test).encoder
    return replace(found, training=training, test=test, encoder=encoder)


def _require_agreement(found: Analysis, model: Model, saved: stored.Results) -> None:
    """Results of other rows, or of another set-up, must never pass for these."""
    made = found.model
    names = ("kind", "outcome", "classes", "training_rows", "per")
    require(
        all(getattr(made, name) == getattr(model, name) for name in names)
        and np.array_equal(made.weights, model.weights)
        and (found.spec.cutoff_rule or made.decision == model.decision),
        "the model is not the one that training gave",
    )
    require((found.test is None) == (saved.test_brier is None), "the test lacks its figures")
    for rows, brier in ((found.training, saved.training_brier), (found.test, saved.test_brier)):
        if rows and brier is not None:
            is_close = np.isclose(rows.brier, brier, rtol=1e-9, atol=1e-12, equal_nan=True)
            require(is_close, "the saved figures are not those of this table")


def _rows(unpacker: Unpacker, rows: stored.Rows, preparation: Preparation) -> Rows:
    indices = unpacker.array(rows.indices, "int64", None)
    actual = preparation.outcome.actual
    is_inside = ((indices >= 0) & (indices < len(actual))).all()
    require(is_inside and (actual[indices] >= 0).all(), "rows are used that take no part")
    if rows.people is None:
        return Rows(indices)
    people = unpacker.array(rows.people, "float64", len(indices))
    is_counted = (people >= 1).all() and people.sum() <= preparation.cohort.rows.count
    require(is_counted, "people are counted that the table does not have")
    return Rows(indices, people)


def _validation(
    unpacker: Unpacker, saved: stored.Validation, analysis: Analysis
) -> Job[Validation]:
    """The curves are drawn anew. Nothing is refitted."""
    found = yield from validate(
        replace(analysis, spec=replace(analysis.spec, folds=0, resamples=0))
    )
    require((found.held_out is None) == (saved.held_out is None), "the test lacks its figures")
    held_out = folds = bootstrap = None
    if found.held_out and saved.held_out:
        held_out = _with_figures(unpacker, found.held_out, saved.held_out, analysis.model)
    if each := saved.cross_validation:
        folds = yield from _resampling(unpacker, each, Basis.CROSS_VALIDATED, analysis)
    if each := saved.bootstrap:
        bootstrap = yield from _resampling(unpacker, each, Basis.CORRECTED, analysis)
    return replace(
        found,
        apparent=_with_figures(unpacker, found.apparent, saved.apparent, analysis.model),
        held_out=held_out,
        cross_validation=folds,
        bootstrap=bootstrap,
        sample_size=unpacker.live(saved.sample_size, SampleSize) if saved.sample_size else None,
    )


def _with_figures(
    unpacker: Unpacker, evidence: Evidence, saved: stored.Evidence, model: Model
) -> Evidence:
    require(tuple(saved.by_class) == model.events, "there are figures for other classes")
    aucs = (each.auc for each in (saved.overall, *saved.by_class.values()))
    require(all(0 <= auc.estimate < math.inf for auc in aucs if auc), "an AUC is impossible")
    return replace(
        evidence,
        overall=unpacker.live(saved.overall, Figures),
        by_class=unpacker.live(saved.by_class, dict[str, Figures]),
    )


def _resampling(
    unpacker: Unpacker, saved: stored.Resampling, basis: Basis, analysis: Analysis
) -> Job[Resampling]:
    model, evidence = analysis.model, Evidence(basis, Figures(), {})
    folds = tuple(_fold(unpacker, each) for each in saved.folds)
    if predictions := saved.predictions:
        rows = _rows(unpacker, predictions.rows, analysis.preparation)
        logits = unpacker.array(predictions.logits, "float64", len(model.equations), len(rows))
        in_folds = sum(len(fold.risks) for fold in folds)
        require(in_folds == len(rows) or model.kind is not Kind.BINARY, "a fold is missing")
        actual = analysis.preparation.outcome.actual[rows.indices].astype(np.intp)
        performance = Performance.of(model, rows, actual, Scores(model.kind, logits))
        evidence = yield from weigh(basis, model, performance, drawn=True)
    return Resampling(
        evidence=_with_figures(unpacker, evidence, saved.evidence, model)
        if saved.evidence
        else None,
        method=saved.method,
        refits=saved.refits,
        failed=saved.failed,
        was_stopped=saved.was_stopped,
        notices=unpack_notices(unpacker, saved.notices, analysis.table),
        folds=folds,
    )


def _fold(unpacker: Unpacker, fold: stored.Fold) -> Fold:
    cutoffs = unpacker.array(fold.cutoffs, "float64", None)
    events, non_events = (
        unpacker.array(each, "float64", len(cutoffs) + 1)
        for each in (fold.events_from, fold.non_events_from)
    )
    return Fold(Cutoffs(cutoffs, events, non_events), unpacker.array(fold.risks, "float64", None))
