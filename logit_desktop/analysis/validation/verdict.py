"""How far to trust a model, in two or three plain sentences."""

from __future__ import annotations

from typing import TYPE_CHECKING

from logit_desktop.analysis.validation.evidence import Basis, Evidence
from logit_desktop.analysis.validation.result import Validation
from logit_desktop.analysis.validation.scheme import FEWEST_HELD_OUT
from logit_desktop.digits import brief, decimals_apart, percent
from logit_desktop.messages import counted, listed, quoted
from logit_desktop.model.model import Model
from logit_desktop.model.spec import Kind
from logit_desktop.stats.inference import Estimate

if TYPE_CHECKING:
    from logit_desktop.analysis.analysis import Analysis
    from logit_desktop.analysis.validation.external import Evaluation

# By the least AUC that earns it.
GRADES = {
    0.9: "very well",
    0.8: "well",
    0.7: "fairly well",
    0.6: "only weakly",
    0.0: "poorly",
}
# A calibration slope, or observed over expected, this near to 1 is as good as right.
TOLERANCE = 0.1
# Below either, the bootstrap is known to leave much of the optimism in.
FEWEST_EVENTS_PER_TERM = 5
LEAST_SLOPE = 0.6
# With fewer of the rarest class, luck alone can give a high AUC.
FEWEST_TO_GRADE = 10


def verdict(analysis: Analysis, validation: Validation) -> str:
    model, lead = analysis.model, validation.lead
    area, size = lead.overall.auc, _size(analysis, validation)
    if lead.basis is Basis.APPARENT:
        return (
            f"Nothing has tested this model, so there is no telling how it will do on new "
            f"{model.noun}s. These figures come from the rows that it learned from, and flatter "
            f"it. {size}"
        )
    if area and bootstrap_flatters(analysis, validation):
        return (
            "This model may have fitted chance, and should not be relied on. With so few events "
            f"for so many terms, even the corrected AUC of {area.estimate:.2f} is likely too "
            f"high, so cross-validate it instead. {size}"
        )
    sentences = _ranking(model, lead, validation.method), _calibration(model, lead), size
    return " ".join(filter(None, sentences))


def external_verdict(evaluation: Evaluation) -> str:
    model, evidence = evaluation.model, evaluation.evidence
    where = (
        f"{counted(evaluation.performance.count, model.noun)} of {quoted(evaluation.table.name)}"
    )
    sentences = _ranking(model, evidence, where), _calibration(model, evidence)
    return " ".join(filter(None, (*sentences, _roughness(model, evidence))))


def bootstrap_flatters(analysis: Analysis, validation: Validation) -> bool:
    lead, training = validation.lead, analysis.training
    if lead.basis is not Basis.CORRECTED:
        return False
    slopes = [each.calibration_slope for each in lead.by_class.values()]
    if any(each and each.estimate < LEAST_SLOPE for each in slopes):
        return True
    terms = len(analysis.preparation.encoder.terms)
    return bool(training.class_counts.min() < FEWEST_EVENTS_PER_TERM * terms)


def needs_cross_validation(analysis: Analysis, validation: Validation) -> bool:
    """Whether the leading figures are too flattering, or too rough, to go by."""
    if validation.held_out:
        return bool(_roughness(analysis.model, validation.held_out))
    is_untested = validation.lead.basis is Basis.APPARENT and not analysis.spec.folds
    return is_untested or bootstrap_flatters(analysis, validation)


def _ranking(model: Model, evidence: Evidence, method: str) -> str:
    area, performance = evidence.overall.auc, evidence.performance
    if area is None:
        return "The rows that test it are all of one class, so there is no AUC."
    opening = f"{'Among the' if evidence.basis is Basis.EXTERNAL else 'Judged by'} {method}"
    decimals = decimals_apart(area.interval, 2)
    ends = " to ".join(f"{end:.{decimals}f}" for end in area.interval or ())
    figure = f"AUC {area.estimate:.{decimals}f}" + f", 95 % interval {ends}" * bool(ends)
    what = "the classes"
    if model.kind is Kind.BINARY:
        what = f"{quoted(model.classes[1])} from {quoted(model.classes[0])}"
    aucs = [each.auc for each in evidence.by_class.values() if each.auc]
    if area.estimate <= 0.5 or all(each.interval and each.interval[0] <= 0.5 for each in aucs):
        return f"{opening}, the model may be no better than guessing ({figure})."
    grade = next(words for least, words in GRADES.items() if round(area.estimate, 2) >= least)
    is_sure = performance is None or performance.class_counts.min() >= FEWEST_TO_GRADE
    verb = "tells" if is_sure else "seems to tell"
    apart = "" if model.kind is Kind.BINARY else " apart"
    return f"{opening}, the model {verb} {what}{apart} {grade} ({figure})."


def _calibration(model: Model, evidence: Evidence) -> str:
    if model.kind is not Kind.BINARY:
        off = [
            quoted(event)
            for event, each in evidence.by_class.items()
            if _is_off(each.calibration_slope) or _is_off(each.observed_over_expected)
        ]
        if off:
            return f"Its probabilities of {listed(off, most=3)} do not match what happened."
        if all(each.calibration_slope for each in evidence.by_class.values()):
            return "No class's probabilities are clearly off."
        return "These rows cannot show whether its probabilities are right."
    slope, ratio = evidence.overall.calibration_slope, evidence.overall.observed_over_expected
    if slope and slope.estimate <= 0:
        return f"Its risks cannot be relied on (calibration slope {brief(slope.estimate, 2)})."
    faults = []
    if ratio and _is_off(ratio):
        side = "low" if ratio.estimate > 1 else "high"
        faults.append(f"too {side} ({percent(ratio.estimate)} of the expected events happened)")
    if slope and _is_off(slope):
        fault = "too extreme" if slope.estimate < 1 else "too cautious"
        faults.append(f"{fault} (calibration slope {brief(slope.estimate, 2)}, where 1 is right)")
    if faults:
        return f"Its risks are {listed(faults)}."
    if slope is None:
        return "These rows cannot show whether its risks are right."
    figure = f"calibration slope {brief(slope.estimate, 2)}"
    if abs(slope.estimate - 1) > TOLERANCE:
        lean = "extreme" if slope.estimate < 1 else "cautious"
        return f"Its risks may be too {lean} ({figure}), though that could be chance."
    is_shown = _is_close(slope) and _is_close(ratio)
    return f"Its risks are {'about right' if is_shown else 'not clearly off'} ({figure})."


def _is_close(figure: Estimate | None) -> bool:
    """Its whole interval is near enough to 1."""
    limits = figure.interval if figure else None
    return limits is not None and all(abs(each - 1) <= TOLERANCE for each in limits)


def _is_off(figure: Estimate | None) -> bool:
    """Away from 1 by enough to matter, and by more than chance would explain."""
    if figure is None or abs(figure.estimate - 1) <= TOLERANCE:
        return False
    return figure.interval is None or not figure.interval[0] <= 1 <= figure.interval[1]


def _roughness(model: Model, evidence: Evidence) -> str:
    assert evidence.performance is not None
    counts = evidence.performance.class_counts
    if counts.min() >= FEWEST_HELD_OUT:
        return ""
    rarest = f"{counted(int(counts.min()), model.noun)} of {quoted(model.classes[counts.argmin()])}"
    return f"With {rarest} to test on, these figures are rough."


def _size(analysis: Analysis, validation: Validation) -> str:
    model, needed = analysis.model, validation.sample_size
    rough = _roughness(model, validation.held_out) if validation.held_out else ""
    if needed is None or needed.people <= model.training_rows:
        enough = f"Its {counted(model.training_rows, model.noun)} are enough for such a model."
        # Riley's criteria start from how well the model does, and ask little of a sharp one.
        is_doubtful = any(each.code in ("few-events", "separation") for each in analysis.notices)
        return rough or (enough if needed and not is_doubtful else "")
    about = round(needed.people, 3 - len(str(needed.people)))
    short = (
        f"Such a model needs about {counted(about, model.noun)} to learn from, and it had "
        f"{model.training_rows:,}."
    )
    return f"{rough.removesuffix('.')}; {short[0].lower()}{short[1:]}" if rough else short
