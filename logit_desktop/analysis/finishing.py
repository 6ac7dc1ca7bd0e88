"""The model of a finished attempt, with its covariance and its account of itself."""

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np
from msgspec import structs

from logit_desktop.analysis.attempt import Attempt
from logit_desktop.analysis.coefficients import Coefficient
from logit_desktop.analysis.estimator import Estimator
from logit_desktop.analysis.layout import Block
from logit_desktop.analysis.privacy import condition_text
from logit_desktop.engine import ElasticNet
from logit_desktop.model.account import Account, Estimate
from logit_desktop.model.model import Model, Square
from logit_desktop.model.spec import Intervals
from logit_desktop.stats.likelihood import FitStatistics, null_log_likelihood


def fit_statistics(attempt: Attempt) -> FitStatistics:
    """Without any penalty. With one-vs-all, summed over the yes/no models."""
    problem = attempt.problem
    people, layout = problem.preparation.training.count, problem.layout
    counts = np.bincount(problem.actual, problem.people, len(layout.classes))
    fitted = null = 0.0
    weight_count = 0
    for each in attempt.class_runs:
        weights = each.run.last.step.weights
        is_known = each.objective.is_likelihood and each.run.optimizer.exact
        cost = each.run.last.step.cost if is_known else problem.objective(each.event).cost(weights)
        fitted -= people * cost
        events = None if layout.kind.is_joint else counts[layout.classes.index(each.event)]
        null += null_log_likelihood(counts if events is None else [events, people - events])
        weight_count += int(np.count_nonzero(weights)) if each.penalty.shrinks else len(weights)
    return FitStatistics.of(fitted, null, weight_count, people)


def finished_model(
    attempt: Attempt,
    estimators: Sequence[Estimator],
    coefficients: Sequence[Coefficient],
    statistics: FitStatistics,
) -> Model:
    layout, model = attempt.problem.layout, attempt.model
    is_joint, equations = layout.kind.is_joint, []
    for place, equation in enumerate(model.equations):
        estimator = estimators[0 if is_joint else place]
        class_run = estimator.class_run
        penalty = class_run.objective.penalty
        net = penalty if isinstance(penalty, ElasticNet) else None
        equations.append(
            structs.replace(
                equation,
                penalty=class_run.penalty,
                covariance=None
                if is_joint
                else _covariance(estimator, layout.blocks(equation.event)),
                strength=net and float(net.strength),
                lasso_share=net and float(net.mix),
            )
        )
    is_profiled = any(each.profiles for each in estimators)
    return structs.replace(
        model,
        equations=tuple(equations),
        covariance=_covariance(estimators[0], layout.blocks(layout.runs[0])) if is_joint else None,
        account=_account(attempt, coefficients, statistics, is_profiled),
    )


def _covariance(estimator: Estimator, blocks: Sequence[Block]) -> Square | None:
    if estimator.covariance is None:
        return None
    places = np.concatenate([block.places for block in blocks])
    signs = np.concatenate([block.signs for block in blocks])
    rows = np.outer(signs, signs) * estimator.covariance[np.ix_(places, places)]
    return tuple(map(tuple, rows.tolist()))


def _account(
    attempt: Attempt,
    coefficients: Sequence[Coefficient],
    statistics: FitStatistics,
    is_profiled: bool,
) -> Account:
    spec, table = attempt.spec, attempt.problem.preparation.table
    return Account(
        optimizer=spec.optimizer,
        cost=spec.cost.value,
        intervals=(Intervals.PROFILE if is_profiled else Intervals.WALD).value,
        counts_column=spec.counts,
        conditions=tuple(condition_text(table, spec, each) for each in spec.conditions),
        rows_excluded=len(spec.excluded),
        removed_by_selection=tuple(step.removed for step in attempt.problem.selection[1:]),
        statistics={name: _finite(value) for name, value in asdict(statistics).items()},
        estimates=tuple(
            Estimate(
                c.event,
                c.name,
                c.estimate,
                *map(_finite, (c.se, c.p, *(c.interval or (None, None)))),
            )
            for c in coefficients
        ),
    )


def _finite(value: float | None) -> float | None:
    """JSON has no infinity."""
    return float(value) if value is not None and np.isfinite(value) else None
