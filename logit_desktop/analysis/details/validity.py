"""Why a fit has no tests or intervals, in the user's words."""

from logit_desktop.analysis.attempt import Attempt, ClassRun
from logit_desktop.engine import Cost


def obstacle(attempt: Attempt, class_run: ClassRun) -> str:
    """A clause to follow "because", or nothing where inference holds."""
    if attempt.allows_inference(class_run):
        return ""
    if class_run.penalty.shrinks:
        return "the weights are shrunk"
    if class_run.is_unbounded:
        return "the classes are separated, and no best weights exist"
    if class_run.cost is not Cost.CROSS_ENTROPY:
        return "the cost was not the cross-entropy"
    return "training ended short of the optimum"


def first_obstacle(attempt: Attempt) -> str:
    return next(filter(None, (obstacle(attempt, each) for each in attempt.class_runs)), "")


def absence(attempt: Attempt, what: str) -> str:
    """As in "There are no tests, because the weights are shrunk.", or nothing."""
    reason = first_obstacle(attempt)
    is_partial = any(map(attempt.allows_inference, attempt.class_runs))
    opening = "Some classes have" if is_partial else "There are"
    return reason and f"{opening} no {what}, because {reason}."


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))
