"""Each predictor's odds ratios from a model of it alone, on the rows of the whole model."""

from dataclasses import dataclass, replace

import numpy as np
from msgspec import structs

from logit_desktop.analysis.attempt import Attempt, advance_together
from logit_desktop.analysis.effects import Contrast, Effect, contrasts, effects
from logit_desktop.analysis.estimator import Estimator
from logit_desktop.analysis.problem import Problem
from logit_desktop.analysis.survey import Survey
from logit_desktop.engine import Cost, separation_in
from logit_desktop.jobs import Job, Progress
from logit_desktop.model.predictors import CategoryPredictor
from logit_desktop.model.spec import Coding, Penalty, Spec
from logit_desktop.model.terms import Level, WasMissing


@dataclass(frozen=True, eq=False)
class Crude:
    effect: Effect
    # The odds ratio is then 0 or infinite, and the effect's own figures must not be shown.
    is_separated: bool
    is_firth: bool


def crude_effects(attempt: Attempt) -> Job[list[Crude]]:
    """Always exact and unshrunk, however the whole model was trained."""
    problem, found = attempt.problem, []
    penalty = Penalty.FIRTH if attempt.spec.penalty is Penalty.FIRTH else Penalty.AUTO
    spec = replace(
        attempt.spec, optimizer="auto", settings={}, cost=Cost.CROSS_ENTROPY, penalty=penalty
    )
    for number, name in enumerate(problem.encoder.by_name):
        progress = Progress("Fitting each predictor alone", number / len(problem.encoder.by_name))
        yield progress
        alone = _alone(problem, name)
        if not (alone.encoder.terms and any(contrasts(alone.encoder))):
            continue
        fitted = yield from _fit(alone, spec, progress)
        for run in fitted.class_runs:
            for effect in (yield from effects(alone, Estimator(fitted, run))):
                is_separated = bool(run.separation) and not _is_finite(
                    alone, run.event, effect.contrast
                )
                found.append(Crude(effect, is_separated, run.penalty is Penalty.FIRTH))
    return found


def _alone(problem: Problem, name: str) -> Problem:
    encoder = problem.encoder
    places = [at for at, term in enumerate(encoder.terms) if term.columns == (name,)]
    own = structs.replace(
        encoder,
        predictors=(encoder.by_name[name],),
        terms=tuple(encoder.terms[at] for at in places),
    )
    return replace(problem, encoder=own, features=problem.features.T[places].T)


def _fit(problem: Problem, spec: Spec, progress: Progress) -> Job[Attempt]:
    survey = Survey(problem)
    plain = survey.plan(replace(spec, penalty=Penalty.NONE)).class_runs
    while advance_together([each.run for each in plain]):
        yield progress
    for each in plain:
        survey.separations[each.event] = separation_in(each.objective, each.run.last.step.weights)
    attempt = survey.plan(spec)
    while advance_together([each.run for each in attempt.class_runs]):
        yield progress
    return attempt


def _is_finite(problem: Problem, run: str, contrast: Contrast) -> bool:
    """One level with no events does not spoil the comparison of two that have every class."""
    category, preparation = contrast.predictor, problem.preparation
    term = problem.encoder.terms[int(contrast.combination[1:].argmax())]
    if not (isinstance(category, CategoryPredictor) and isinstance(term, Level)):
        return not contrast.is_about_gaps and _only_gaps_separate(problem, run)
    values = category.read_column(preparation.table[category.name], preparation.training.indices)
    classes = problem.layout.classes
    actual, needed = (
        (problem.actual == classes.index(run), 2) if run else (problem.actual, len(classes))
    )
    return preparation.spec.coding is Coding.REFERENCE and all(
        len(np.unique(actual[values == category.positions[level]])) == needed
        for level in (term.level, category.reference)
    )


def _only_gaps_separate(problem: Problem, run: str) -> bool:
    """A few filled-in rows are often all of one class, which says nothing of the others."""
    if not isinstance(problem.encoder.terms[-1], WasMissing):
        return False
    known = problem.features[:, -1] == 0
    people = problem.preparation.training.part(known).people
    rest = problem.layout.objective(
        run, problem.features[known, :-1], problem.actual[known], people
    )
    return separation_in(rest) is None
