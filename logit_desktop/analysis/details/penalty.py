"""How shrunk weights, and the error on held-out rows, follow the penalty's strength."""

from dataclasses import dataclass

import numpy as np

from logit_desktop.analysis.attempt import Attempt
from logit_desktop.analysis.survey import penalty_folds
from logit_desktop.arrays import Matrix
from logit_desktop.engine import ElasticNet, PenaltyPath, penalty_path
from logit_desktop.jobs import Job, Progress
from logit_desktop.stats.weighted import mean_and_sd


@dataclass(frozen=True, eq=False)
class Shrinkage:
    # Empty where all classes were fitted together.
    event: str
    path: PenaltyPath
    # The one that the model has, and whether the user typed it.
    strength: float
    is_typed: bool
    names: list[str]
    # A line for each strength. Per standard deviation of the term, which is what is penalized.
    slopes: Matrix


def shrinkages(attempt: Attempt) -> Job[list[Shrinkage]]:
    """One for each run with shrunk weights."""
    problem, spec, found = attempt.problem, attempt.spec, []
    if not spec.penalty.shrinks:
        return []
    sds = []
    for column in problem.features.T:
        yield Progress("Fitting the penalty's path")
        sds.append((mean_and_sd(column, problem.people) or (0.0, 0.0))[1])
    for run in attempt.class_runs:
        path, penalty = run.path, run.objective.penalty
        assert isinstance(penalty, ElasticNet)
        if path is None:
            folds = penalty_folds(problem)
            path = yield from penalty_path(problem.objective(run.event), spec.lasso_share, folds)
        places = problem.layout.places_of(run.event, list(range(len(sds))))
        slopes = path.weights[:, places] * np.resize(sds, len(places))
        names = [problem.weight_names[place] for place in places]
        strength = float(penalty.strength)
        found.append(Shrinkage(run.event, path, strength, run.path is None, names, slopes))
    return found
