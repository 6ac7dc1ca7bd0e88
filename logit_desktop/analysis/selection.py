"""Backward selection by AIC."""

from dataclasses import replace

from logit_desktop.analysis.problem import Problem, SelectionStep
from logit_desktop.arrays import Vector
from logit_desktop.engine import Run, sigmoid
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import Notice, Remedy, listed, quoted
from logit_desktop.stats.dropping import least_deviances

# AICs this close are equal, as those of separated models are but for where their runs ended.
TIE = 1e-4


def select_backward(problem: Problem) -> Job[Problem]:
    """Remove the predictor whose loss lowers the AIC most, until none does or only one is left."""
    aic, weights = _fit(problem)
    steps = [SelectionStep("", aic)]
    while len(groups := problem.encoder.groups) > 1:
        terms, activity = problem.encoder.terms, f"Selecting predictors, step {len(steps)}"
        # A predictor stays for as long as an interaction needs it.
        needed = {name for term in terms if len(term.columns) > 1 for name in term.columns}
        free = {group: places for group, places in groups.items() if group not in needed}
        floors = yield from _least_aics(problem, weights, free, activity)
        best = None
        for tried, group in enumerate(sorted(free, key=floors.__getitem__)):
            if floors[group] > aic - TIE:
                break
            yield Progress(activity, tried / len(free))
            smaller = problem.without(terms[place] for place in free[group])
            if (found := _fit(smaller))[0] < aic:
                best, (aic, weights) = (group, smaller), found
        if best is None:
            break
        steps.append(SelectionStep(best[0], aic))
        problem = best[1]
    removed = [quoted(step.removed) for step in steps[1:]]
    message = (
        f"Backward selection removed {listed(removed) or 'nothing'}. The same rows chose the "
        "predictors, so the p-values are too small and the intervals too narrow."
    )
    notice = Notice(
        "selection", message, (Remedy("Keep all predictors", {"select_backward": False}),), "info"
    )
    return replace(problem, selection=tuple(steps), notices=(*problem.notices, notice))


def _fit(problem: Problem) -> tuple[float, list[Vector]]:
    """The AIC, and each run's weights.

    Under separation a run ends near the likelihood's upper bound, which serves as well.
    """
    ends = [Run(problem.objective(run)).finish().last.step for run in problem.layout.runs]
    people = problem.preparation.training.count
    aic = sum(2 * len(each.weights) + 2 * people * each.cost for each in ends)
    return aic, [each.weights for each in ends]


def _least_aics(
    problem: Problem, weights: list[Vector], groups: dict[str, list[int]], activity: str
) -> Job[dict[str, float]]:
    """The AIC without each group is at least this, which spares most of the refits.

    Validation repeats the selection hundreds of times.
    """
    layout, features = problem.layout, problem.features
    floors = dict.fromkeys(groups, 0.0)
    for run, found in zip(() if layout.kind.is_joint else layout.runs, weights, strict=False):
        yield Progress(activity)
        is_event = problem.actual == layout.classes.index(run)
        risks = sigmoid(found[0] + features @ found[1:])
        bounds = least_deviances(features, is_event, risks, list(groups.values()), problem.people)
        for (group, places), deviance in zip(groups.items(), bounds, strict=True):
            floors[group] += deviance + 2 * (len(found) - len(places))
    return floors
