"""Validation as the numbers that scripts read."""

from dataclasses import asdict
from typing import Any

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.performance import Performance
from logit_desktop.analysis.validation.evidence import Evidence, Figures
from logit_desktop.analysis.validation.external import Evaluation
from logit_desktop.analysis.validation.result import Resampling
from logit_desktop.analysis.validation.verdict import external_verdict, verdict
from logit_desktop.messages import DISCLAIMER


def validation_figures(analysis: Analysis) -> dict[str, Any]:
    found = analysis.validation
    if found is None:
        test = analysis.test and _counts(analysis.test)
        return {"training": _counts(analysis.training), "test": test, "bootstrap": None}
    bootstrap = _resampling(found.bootstrap)
    if bootstrap:
        bootstrap |= {name: bootstrap[f"calibration_{name}"] for name in ("intercept", "slope")}
    return {
        "training": _evidence(found.apparent),
        "test": found.held_out and _evidence(found.held_out),
        "cross_validation": _resampling(found.cross_validation),
        "bootstrap": bootstrap,
        "hosmer_lemeshow": found.hosmer_lemeshow and asdict(found.hosmer_lemeshow.test),
        "sample_size": found.sample_size and asdict(found.sample_size),
        "verdict": verdict(analysis, found),
    }


def evaluation_figures(evaluation: Evaluation) -> dict[str, Any]:
    return _evidence(evaluation.evidence) | {
        "subgroups": {level: _evidence(each) for level, each in evaluation.subgroups.items()},
        "verdict": external_verdict(evaluation),
        "notices": [{"code": each.code, "message": each.message} for each in evaluation.notices],
        "disclaimer": DISCLAIMER,
    }


def _resampling(found: Resampling | None) -> dict[str, Any] | None:
    if found is None or found.evidence is None:
        return None
    how = {"method": found.method, "fits": found.refits, "failed": found.failed}
    return _evidence(found.evidence) | how


def _evidence(evidence: Evidence) -> dict[str, Any]:
    found = _counts(evidence.performance) if evidence.performance else {}
    found |= _figures(evidence.overall)
    if len(evidence.by_class) > 1:
        found["classes"] = {event: _figures(each) for event, each in evidence.by_class.items()}
    return found


def _figures(figures: Figures) -> dict[str, Any]:
    found = {}
    for name, figure in vars(figures).items():
        found[name] = figure and figure.estimate
        if name not in ("brier", "log_loss"):
            found[f"{name}_ci"] = figure and figure.interval
    return found


def _counts(performance: Performance) -> dict[str, Any]:
    auc = performance.auc
    return {
        "rows": performance.count,
        "accuracy": performance.accuracy,
        "auc": auc and auc.estimate,
        "auc_ci": auc and auc.interval,
        "brier": performance.brier,
        "confusion": performance.confusion.tolist(),
    }
