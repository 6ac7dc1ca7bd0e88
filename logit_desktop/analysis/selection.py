"""Backward selection by AIC."""

from dataclasses import replace

from logit_desktop.analysis.problem import Problem, SelectionStep
from logit_desktop.engine import Run
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import Notice, Remedy, listed, quoted


def select_backward(problem: Problem) -> Job[Problem]:
    """Remove the predictor whose loss lowers the AIC most, until none does or only one is left."""
    steps = [SelectionStep("", _aic(problem))]
    while len(groups := problem.encoder.groups) > 1:
        terms = problem.encoder.terms
        # A predictor stays for as long as an interaction needs it.
        needed = {name for term in terms if len(term.columns) > 1 for name in term.columns}
        best, best_aic = None, steps[-1].aic
        for tried, (group, places) in enumerate(groups.items()):
            if group not in needed:
                yield Progress(f"Selecting predictors, step {len(steps)}", tried / len(groups))
                smaller = problem.without(terms[place] for place in places)
                if (aic := _aic(smaller)) < best_aic:
                    best, best_aic = (group, smaller), aic
        if best is None:
            break
        steps.append(SelectionStep(best[0], best_aic))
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


def _aic(problem: Problem) -> float:
    """Under separation the run ends near the likelihood's upper bound, which serves as well."""
    objectives = [problem.objective(run) for run in problem.layout.runs]
    people = problem.preparation.training.count
    return sum(
        2 * each.size + 2 * people * Run(each).finish().last.step.cost for each in objectives
    )
