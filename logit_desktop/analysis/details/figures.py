"""Details and comparisons as the numbers that scripts read. What does not exist is None."""

import math
from dataclasses import asdict
from typing import Any

from logit_desktop.analysis import figures as summary
from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.details.baseline import Baseline
from logit_desktop.analysis.details.comparison import Comparison
from logit_desktop.analysis.details.crude import Crude
from logit_desktop.analysis.details.influence import RowInfluence
from logit_desktop.analysis.details.likelihood_ratios import Part, model_test
from logit_desktop.analysis.details.penalty import Shrinkage
from logit_desktop.analysis.details.risk import RiskCurves
from logit_desktop.analysis.details.validity import first_obstacle
from logit_desktop.analysis.details.whole import Details
from logit_desktop.model.model import Model
from logit_desktop.model.predictors import AnyPredictor, CategoryPredictor
from logit_desktop.model.spec import Kind


def detail_figures(details: Details) -> dict[str, Any]:
    analysis, assessment = details.analysis, details.assessment
    model, brant = analysis.model, assessment.brant

    def tests(part: Part) -> list[dict[str, Any]]:
        return [
            ({"class": each.event} if model.kind is Kind.ONE_VS_ALL else {})
            | ({"predictor": ":".join(each.columns)} if each.columns else {})
            | asdict(each.test)
            for each in assessment.tests
            if each.part is part
        ]

    return {
        "lr_test": model_test(analysis),
        "class_tests": tests(Part.MODEL) if model.kind is Kind.ONE_VS_ALL else None,
        "predictor_tests": tests(Part.PREDICTOR),
        "interaction_tests": tests(Part.INTERACTION),
        "nonlinearity_tests": tests(Part.CURVE),
        "no_tests_because": first_obstacle(analysis.attempt) or None,
        "crude": [_crude(model, each) for each in details.crude],
        "vif": [
            {"predictor": name, "gvif": gvif if math.isfinite(gvif) else None, "df": terms}
            for name, (gvif, terms) in assessment.inflations.items()
        ],
        "proportional_odds": brant
        and {
            **asdict(brant.overall),
            "predictors": [
                {"predictor": name, **asdict(test)}
                for name, test in zip(model.encoder.groups, brant.groups, strict=True)
            ],
        },
        "baseline": _baseline(details.baseline),
        "row_counts": [asdict(each) for each in details.row_counts],
        "influence": [_influence(analysis, each) for each in details.influences],
        "risk_curves": [_risks(model, each) for each in details.risks],
        "penalty_path": [_path(each) for each in assessment.shrinkages] or None,
    }


def comparison_figures(comparison: Comparison) -> dict[str, Any]:
    return {
        "fits": [
            {
                "name": fit.name,
                "people": fit.summary.people,
                "aic": fit.summary.statistics.aic,
                "bic": fit.summary.statistics.bic,
                "training_auc": fit.summary.training_auc,
                "test_auc": fit.summary.test_auc,
                "resampled_aucs": fit.summary.resampled_aucs,
            }
            for fit in comparison.fits
        ],
        "tests": [
            {
                "fits": [fit.number for fit in each.fits],
                "class": each.event or None,
                "lr_test": each.test and asdict(each.test),
                "reason": each.reason or None,
            }
            for each in comparison.tests
        ],
    }


def _crude(model: Model, crude: Crude) -> dict[str, Any]:
    withheld = dict.fromkeys(("odds_ratio", "ci", "p") if crude.is_separated else ())
    method = {"separated": crude.is_separated, "firth": crude.is_firth and not crude.is_separated}
    return summary.effect_figures(model, crude.effect) | withheld | method


def _baseline(baseline: Baseline) -> dict[str, Any]:
    return {
        # None stands for all classes together. Every list below follows this order.
        "classes": [None, *baseline.classes],
        "people": baseline.sizes,
        "predictors": [
            {
                "predictor": each.column.name,
                "missing": each.missing,
                "levels": each.levels or None,
                "spreads": [spread and asdict(spread) for spread in each.spreads] or None,
            }
            for each in baseline.characteristics
        ],
    }


def _influence(analysis: Analysis, found: RowInfluence) -> dict[str, Any]:
    lines = analysis.table.lines
    return {
        "question": found.question,
        "lines": (found.rows + 1 if lines is None else lines[found.rows]).tolist(),
        "fitted": found.risks.tolist(),
        "leverage": found.figures.leverage.tolist(),
        "cooks_distance": found.figures.cooks_distance.tolist(),
        "pearson_residual": found.figures.pearson.tolist(),
        "deviance_residual": found.figures.deviance.tolist(),
    }


def _as_typed(predictor: AnyPredictor, value: float) -> float | str:
    return predictor.value_text(value) if isinstance(predictor, CategoryPredictor) else value


def _risks(model: Model, found: RiskCurves) -> dict[str, Any]:
    return {
        "predictor": found.predictor.name,
        "partner": found.partner and found.partner.name,
        "values": [_as_typed(found.predictor, value) for value in found.values.tolist()],
        "held": {n: _as_typed(model.encoder.by_name[n], value) for n, value in found.held.items()},
        "curves": [
            {
                "class": curve.event,
                "at": curve.setting or None,
                "risk": curve.risks.tolist(),
                "lower": curve.limits and curve.limits[0].tolist(),
                "upper": curve.limits and curve.limits[1].tolist(),
            }
            for curve in found.curves
        ],
    }


def _path(found: Shrinkage) -> dict[str, Any]:
    path = found.path
    return {
        "class": found.event or None,
        "strength": found.strength,
        "best_strength": None if path.losses is None else float(path.strengths[path.best]),
        "strengths": path.strengths.tolist(),
        "standardized_weights": dict(zip(found.names, found.slopes.T.tolist(), strict=True)),
        "log_loss": None if path.losses is None else path.losses.tolist(),
        "log_loss_se": None if path.loss_errors is None else path.loss_errors.tolist(),
    }
