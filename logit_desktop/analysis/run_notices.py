"""What the way a run ended means for its results."""

from logit_desktop.analysis.attempt import Attempt, ClassRun
from logit_desktop.digits import brief, rounded
from logit_desktop.engine import OPTIMIZERS, Cost, StopReason
from logit_desktop.messages import Notice, Remedy, UserError, counted, listed, quoted
from logit_desktop.model.predictors import NumberPredictor
from logit_desktop.model.spec import Normalization, Penalty

_EXACT = {"optimizer": "auto", "settings": {}, "cost": Cost.CROSS_ENTROPY}
_NORMALIZE = Remedy(
    "Normalize", {"normalization": Normalization.GAUSSIAN, "column_normalization": {}}
)
_ENDINGS = {
    StopReason.CONVERGED: "came to rest",
    StopReason.STEP_LIMIT: "reached its limit",
    StopReason.TARGET_REACHED: "reached its target cost",
    StopReason.COLLAPSED: "had no room left to search",
    StopReason.DIVERGED: "gave up on ever-growing weights",
    StopReason.STOPPED: "was stopped",
}


def divergence(attempt: Attempt) -> UserError:
    spec = attempt.spec
    message = (
        f"Training diverged after {counted(attempt.steps, 'step')}: the cost swings or climbs "
        "instead of falling, so there is no model. "
    )
    remedies = []
    rates = [each for each in OPTIMIZERS[spec.optimizer].settings if each.name == "rate"]
    if ill_scaled := _ill_scaled(attempt):
        message += f"{ill_scaled} Normalize the predictors, or use a lower learning rate."
        remedies.append(_NORMALIZE)
    elif rates:
        message += "The learning rate is too high, and each step overshoots. Lower it."
    else:
        message += "Use the automatic optimizer."
    for setting in rates:
        lower = min(float(spec.settings.get("rate", setting.default)) / 10, float(setting.default))
        settings = {**spec.settings, "rate": lower}
        remedies.append(Remedy(f"Lower the rate to {brief(lower)}", {"settings": settings}))
    return UserError(message, *(remedies or [Remedy("Fit exactly", _EXACT)]), code="diverged")


def run_notices(attempt: Attempt) -> list[Notice]:
    return _separation_notices(attempt) + _shortfall_notices(attempt) + _shrinkage_notices(attempt)


def _shrinkage_notices(attempt: Attempt) -> list[Notice]:
    if not attempt.spec.penalty.shrinks:
        return []
    encoder, slopes = attempt.problem.encoder, attempt.model.weights[:, 1:]
    dropped = [
        quoted(name) for name, places in encoder.groups.items() if not slopes[:, places].any()
    ]
    message = (
        "The weights are shrunk towards 0 on purpose, to predict better. Ordinary intervals and "
        "p-values do not hold for them, so none are shown."
    )
    if dropped:
        message += f" The penalty removed {listed(dropped)}."
    return [Notice("shrunk", message, severity="info")]


def _separation_notices(attempt: Attempt) -> list[Notice]:
    separated = [each for each in attempt.class_runs if each.separation]
    if not separated:
        return []
    message = _describe_separation(attempt, separated)
    if separated[0].penalty is Penalty.FIRTH:
        message += " Ordinary weights would grow without end, so Firth's method was used"
        if attempt.spec.cost is not Cost.CROSS_ENTROPY:
            message += ", on the cross-entropy"
        return [Notice("separation", message + ". It keeps them finite.", severity="info")]
    message += (
        " No best weights exist: they grow for as long as training runs, "
        "so there are no odds ratios or p-values."
    )
    remedy = Remedy("Use Firth's method", {**_EXACT, "penalty": Penalty.AUTO})
    return [Notice("separation", message, (remedy,))]


def _describe_separation(attempt: Attempt, separated: list[ClassRun]) -> str:
    """One sentence, however many classes it is about."""
    found = [each.separation for each in separated if each.separation]
    terms, outcome = attempt.problem.encoder.terms, attempt.spec.outcome
    names = list({terms[place].group: None for each in found for place in each.columns})
    extent = "every training row" if all(each.complete for each in found) else "some training rows"
    events = [each.event for each in separated]
    what = f"whether {outcome} = {events[0]}"
    if len(events) > 1:
        what = f"{listed(map(quoted, events), most=4)} from the rest"
    elif not events[0]:
        what = f"some classes of {outcome} from others"
    return (
        f"{listed(map(quoted, names))} {'tells' if len(names) == 1 else 'tell'} without fail "
        f"{what} in {extent} (separation)."
    )


def _shortfall_notices(attempt: Attempt) -> list[Notice]:
    bounded = [each for each in attempt.class_runs if not each.is_unbounded]
    short = [each for each in bounded if not attempt.is_at_optimum(each)]
    finish = Remedy("Finish it exactly", _EXACT)
    only_there = "Intervals and p-values hold only at the optimum"
    is_cross_entropy = all(each.cost is Cost.CROSS_ENTROPY for each in bounded)
    only_there += "" if is_cross_entropy else " of the cross-entropy"
    if not short:
        if is_cross_entropy:
            return []
        message = f"This model minimizes the squared error. {only_there}, so none are shown."
        return [Notice("not-at-optimum", message, (finish,), "info")]
    worst = max(short, key=lambda each: each.gap or 0)
    assert worst.run.reason is not None
    message = (
        f"Training {_ENDINGS[worst.run.reason]} after {counted(worst.run.last.number, 'step')}, "
    )
    if worst.gap is None:
        message += "without finding an optimum. "
    else:
        message += f"with the cost {rounded(worst.gap, 2)} above the optimum. "
    remedies = [] if worst.run is worst.exact and worst.cost is Cost.CROSS_ENTROPY else [finish]
    if worst.run.reason is StopReason.STOPPED:
        remedies = [finish]
    elif ill_scaled := _ill_scaled(attempt):
        message += f"{ill_scaled} "
        remedies.insert(0, _NORMALIZE)
    return [Notice("not-at-optimum", f"{message}{only_there}.", tuple(remedies), "info")]


def _ill_scaled(attempt: Attempt) -> str:
    """A sentence on the predictors whose raw size makes small steps crawl and large ones fly."""
    names = [
        quoted(each.name)
        for each in attempt.problem.encoder.predictors
        if isinstance(each, NumberPredictor)
        and each.normalization is Normalization.NONE
        and not 0.05 < abs(each.mean) + each.sd < 20
    ]
    if not names or OPTIMIZERS[attempt.spec.optimizer].exact:
        return ""
    return f"Without normalization, a step that suits the intercept does not suit {listed(names)}."
