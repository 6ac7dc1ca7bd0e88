"""Results as the numbers that scripts read."""

from statistics import fmean
from typing import Any

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.coefficients import Coefficient
from logit_desktop.analysis.details.likelihood_ratios import model_test
from logit_desktop.analysis.effects import Effect
from logit_desktop.analysis.validation.figures import validation_figures
from logit_desktop.messages import DISCLAIMER
from logit_desktop.model.model import Model
from logit_desktop.model.spec import Kind, Penalty
from logit_desktop.stats.inference import odds_ratio


def figures(analysis: Analysis) -> dict[str, Any]:
    model, attempt = analysis.model, analysis.attempt
    runs = attempt.class_runs
    costs = [each.objective.likelihood().cost(each.run.last.step.weights) for each in runs]
    equations = [
        {
            "class": each.event or None,
            "penalty": each.penalty,
            "strength": equation.strength,
            "stop_reason": each.run.reason,
            "steps": each.run.last.number,
            "cost": cost,
        }
        for each, cost, equation in zip(runs, costs, model.equations, strict=False)
    ]
    penalties = [each.penalty for each in runs if each.penalty is not Penalty.NONE]
    statistics = analysis.statistics
    return {
        "kind": model.kind,
        "outcome": model.outcome,
        "event": model.classes[1] if model.kind is Kind.BINARY else None,
        "classes": model.classes,
        "predictors": list(model.encoder.by_name),
        "rows_used": len(analysis.training.rows),
        "people": analysis.training.count,
        "rows_left_out": attempt.problem.preparation.left_out_count,
        "optimizer": analysis.spec.optimizer,
        "penalty": penalties[0] if penalties else Penalty.NONE,
        "stop_reason": attempt.reason,
        "steps": attempt.steps,
        "cost": fmean(costs),
        "log_likelihood": statistics.log_likelihood,
        "null_log_likelihood": statistics.null_log_likelihood,
        "aic": statistics.aic,
        "bic": statistics.bic,
        "r2": {name: getattr(statistics, name) for name in ("mcfadden", "cox_snell", "nagelkerke")},
        "lr_test": model_test(analysis),
        "selection": [
            {"removed": s.removed or None, "aic": s.aic} for s in attempt.problem.selection
        ],
        "equations": equations,
        "coefficients": [_coefficient(model, each) for each in analysis.coefficients],
        "odds_ratios": [effect_figures(model, each) for each in analysis.effects],
        "cutoff": model.threshold,
        **validation_figures(analysis),
        "notices": [{"code": each.code, "message": each.message} for each in analysis.notices],
        "disclaimer": DISCLAIMER,
    }


def _class_of(model: Model, event: str) -> dict[str, Any]:
    return {"class": event} if event and model.kind is not Kind.BINARY else {}


def effect_figures(model: Model, effect: Effect) -> dict[str, Any]:
    log_odds = effect.log_odds(model.per)
    return _class_of(model, effect.event) | {
        "predictor": effect.contrast.predictor.name,
        "comparison": effect.describe(model.per),
        "odds_ratio": odds_ratio(log_odds.estimate),
        "ci": log_odds.interval and [odds_ratio(limit) for limit in log_odds.interval],
        "p": log_odds.p,
    }


def _coefficient(model: Model, coefficient: Coefficient) -> dict[str, Any]:
    return _class_of(model, coefficient.event) | {
        "term": coefficient.name,
        "estimate": coefficient.estimate,
        "se": coefficient.se,
        "p": coefficient.p,
        "ci": coefficient.interval,
        "odds_ratio": odds_ratio(coefficient.estimate) if coefficient.has_odds_ratio else None,
        "normalized": coefficient.normalized,
    }
