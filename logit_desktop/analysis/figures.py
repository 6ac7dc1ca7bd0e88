"""Results as the numbers that scripts read."""

from statistics import fmean
from typing import Any

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.coefficients import Coefficient
from logit_desktop.analysis.performance import Performance
from logit_desktop.messages import DISCLAIMER
from logit_desktop.model.model import Model
from logit_desktop.model.spec import Kind, Penalty
from logit_desktop.stats.inference import odds_ratio


def figures(analysis: Analysis) -> dict[str, Any]:
    model, attempt = analysis.model, analysis.attempt
    runs = attempt.class_runs
    costs = {cost: analysis.mean_costs(cost) for cost in {each.cost for each in runs}}
    equations = [
        {
            "class": each.event,
            "penalty": each.penalty,
            "stop_reason": each.run.reason,
            "steps": each.run.last.number,
            "cost": costs[each.cost][place],
        }
        for place, each in enumerate(runs)
    ]
    is_firth = any(each.penalty is Penalty.FIRTH for each in runs)
    return {
        "kind": model.kind,
        "outcome": model.outcome,
        "event": model.classes[1] if model.kind is Kind.BINARY else None,
        "classes": model.classes,
        "predictors": list(model.encoder.by_name),
        "rows_used": analysis.training.count,
        "rows_left_out": attempt.problem.preparation.left_out_count,
        "optimizer": analysis.spec.optimizer,
        "penalty": Penalty.FIRTH if is_firth else Penalty.NONE,
        "stop_reason": attempt.reason,
        "steps": attempt.steps,
        "cost": fmean(costs[each.cost][place] for place, each in enumerate(runs)),
        "log_likelihood": analysis.log_likelihood,
        "aic": analysis.aic,
        "equations": equations,
        "coefficients": [_coefficient(model, each) for each in analysis.coefficients],
        "training": _performance(analysis.training),
        "test": analysis.test and _performance(analysis.test),
        "bootstrap": None,
        "notices": [{"code": each.code, "message": each.message} for each in analysis.notices],
        "disclaimer": DISCLAIMER,
    }


def _coefficient(model: Model, coefficient: Coefficient) -> dict[str, Any]:
    return ({} if model.kind is Kind.BINARY else {"class": coefficient.event}) | {
        "term": coefficient.name,
        "estimate": coefficient.estimate,
        "se": coefficient.se,
        "p": coefficient.p,
        "ci": coefficient.interval,
        "odds_ratio": odds_ratio(coefficient.estimate) if coefficient.has_odds_ratio else None,
        "normalized": coefficient.normalized,
    }


def _performance(performance: Performance) -> dict[str, Any]:
    auc = performance.auc
    return {
        "rows": performance.count,
        "accuracy": performance.accuracy,
        "auc": auc and auc.estimate,
        "auc_ci": auc and auc.interval,
        "brier": performance.brier,
        "confusion": performance.confusion.tolist(),
    }
