"""A model's odds ratios and weights, as tables."""

import math

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.coefficients import Coefficient
from logit_desktop.analysis.effects import contrasts
from logit_desktop.analysis.estimator import Inference
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.digits import DASH, decimals_apart, p_value, rounded
from logit_desktop.messages import counted, listed, quoted
from logit_desktop.model.model import Model
from logit_desktop.model.spec import Intervals, Kind, Penalty
from logit_desktop.stats.inference import odds_ratio


def odds_ratio_table(analysis: Analysis) -> ResultTable:
    model, shown = analysis.model, analysis.effects
    rows: list[tuple[str, ...]] = [
        (
            each.contrast.predictor.shown_name,
            each.describe(model.per),
            *ratio_texts(each.log_odds(model.per)),
        )
        for each in shown
    ]
    notes = [_inference_note(analysis)] if shown else []
    plain = {each.predictor.name for each in contrasts(model.encoder) if not each.is_about_gaps}
    if bent := [quoted(name) for name in model.encoder.by_name if name not in plain]:
        notes.append(f"The effect of {listed(bent)} varies, so it has no single odds ratio.")
    if any(each.is_unbounded for each in analysis.attempt.class_runs):
        notes.append("Where classes are separated, there are no odds ratios.")
    headers = ("Predictor", "Comparison", "Odds ratio", "95 % interval", "p")
    title = f"Odds ratios for {odds_of(model)}"
    return by_class(model, title, headers, rows, [each.event for each in shown], " ".join(notes), 2)


def odds_of(model: Model) -> str:
    return {
        Kind.BINARY: f"{model.outcome} = {model.classes[1]}",
        Kind.ONE_VS_ALL: "each class",
        Kind.MULTINOMIAL: f"each class against {model.classes[0]}",
        Kind.ORDINAL: f"a higher class of {model.outcome}",
    }[model.kind]


def ratio_texts(log_odds: Inference) -> tuple[str, str, str]:
    """An odds ratio, its interval and its p."""
    weights = (log_odds.estimate, *(log_odds.interval or ()))
    ratios = [odds_ratio(weight) for weight in weights]
    texts = [rounded(ratio) for ratio in ratios]
    # Per gram or per dollar, a ratio is near 1, and its digits lie in the distance from 1.
    reach = max(map(abs, weights))
    if 1e-9 < reach < 0.2:
        decimals = max(1 - math.floor(math.log10(reach)), 3)
        texts = [f"{ratio:.{decimals}f}" for ratio in ratios]
    if len(texts) == 3 and texts[1] == texts[2] and (decimals := decimals_apart(ratios[1:], 0)):
        texts = [f"{ratio:,.{decimals}f}" for ratio in ratios]
    p = DASH if log_odds.p is None else p_value(log_odds.p)
    return texts[0], " to ".join(texts[1:]) or DASH, p


def _weight_text(weight: float, coefficient: Coefficient) -> str:
    """A weight that is 0 but for rounding error is shown as 0."""
    is_noise = abs(weight) < 1e-12 and abs(coefficient.normalized) < 1e-12
    return "0" if is_noise else rounded(weight, 4)


def weight_table(analysis: Analysis) -> ResultTable:
    shown = list(analysis.coefficients)
    rows: list[tuple[str, ...]] = [
        (
            each.name,
            _weight_text(each.estimate, each),
            DASH if each.se is None else rounded(each.se, 4),
            _weight_text(each.normalized, each),
        )
        for each in shown
    ]
    headers = ("Term", "Weight", "Standard error", "Normalized weight")
    note = f"In original units, from {counted(analysis.training.count, 'training row')}."
    events = [each.event for each in shown]
    return by_class(analysis.model, "Weights", headers, rows, events, note, 1)


def by_class(
    model: Model,
    title: str,
    headers: tuple[str, ...],
    rows: list[tuple[str, ...]],
    events: list[str],
    note: str,
    word_columns: int,
) -> ResultTable:
    """With a first column for each row's class, where the classes have weights of their own."""
    if model.kind in (Kind.BINARY, Kind.ORDINAL):
        return ResultTable(title, headers, tuple(rows), note, word_columns)
    labelled = tuple((event, *row) for event, row in zip(events, rows, strict=True))
    return ResultTable(title, ("Class", *headers), labelled, note, word_columns + 1)


def is_profiled_throughout(analysis: Analysis) -> bool:
    """Unasked, only the classes that have Firth's penalty get the profile's intervals."""
    is_firth = all(each.penalty is Penalty.FIRTH for each in analysis.model.equations)
    return analysis.is_profiled and (analysis.spec.intervals is Intervals.PROFILE or is_firth)


def _inference_note(analysis: Analysis) -> str:
    model, spec = analysis.model, analysis.spec
    note = f"From {counted(analysis.training.count, 'training row')}."
    if spec.penalty.shrinks:
        strengths = dict.fromkeys(rounded(each.strength or 0) for each in model.equations)
        chosen = ", chosen by cross-validation" if spec.strength is None else ""
        return (
            f"{note} Shrunk by {spec.penalty.replace('-', ' ')} (strength {listed(strengths)}"
            f"{chosen}), so there are no intervals or p-values."
        )
    if any(each.per_unit.se is None for each in analysis.effects):
        return f"{note} Intervals and p-values hold only at the optimum of the cross-entropy."
    if firth := [each.event for each in model.equations if each.penalty is Penalty.FIRTH]:
        which = f" for {listed(firth)}" if model.kind is Kind.ONE_VS_ALL else ""
        note += f" Firth's method was used{which}."
    if not analysis.is_profiled:
        note += " The intervals are Wald's."
    elif is_profiled_throughout(analysis):
        note += " The intervals and p-values come from the profile likelihood."
    else:
        note += " Its intervals come from the profile likelihood, and the others are Wald's."
    if spec.select_backward:
        note += " After selection, the p-values are too small."
    return note
