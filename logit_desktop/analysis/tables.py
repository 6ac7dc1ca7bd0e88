"""Results as tables of text, which the window and the command line only lay out."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.coefficients import Coefficient
from logit_desktop.analysis.effects import contrasts
from logit_desktop.analysis.estimator import Inference
from logit_desktop.analysis.performance import Performance
from logit_desktop.analysis.validation.evidence import Basis, Evidence
from logit_desktop.digits import DASH, p_value, percent, rounded
from logit_desktop.messages import counted, listed, quoted
from logit_desktop.model.model import Model
from logit_desktop.model.spec import Intervals, Kind, Penalty
from logit_desktop.stats.inference import Estimate, odds_ratio

GLOSSARY = {
    "Accuracy": "The share of rows for which the model's answer is the actual class.",
    "AUC": "The chance that a row with the event gets a higher probability than one without: "
    "0.5 is guessing, and 1 is perfect.",
    "Brier score": "The mean squared gap between the probability and what happened; 0 is perfect.",
    "Odds ratio": "How many times higher the odds of the event are, with the other predictors "
    "unchanged; 1 means no difference.",
    "95 % interval": "The values that the data are compatible with.",
    "p": "How often chance alone would give a result at least this strong.",
    "Weight": "The change in z, the log odds, for one unit of the term as it is in your table.",
    "Standard error": "How much the weight would vary from one sample of rows to the next.",
    "Normalized weight": "The weight that training found, for the term after normalization.",
    "Crude": "The odds ratio of this predictor alone, with no other in the model.",
    "Adjusted": "The odds ratio with the model's other predictors held unchanged.",
    "χ²": "The test's statistic: the larger it is for its df, the smaller the p.",
    "df": "Degrees of freedom: how many weights are being tested.",
    "AIC": "The misfit plus a charge for each weight. On the same rows, lower is better.",
    "BIC": "Like the AIC, with a charge for each weight that grows with the rows.",
    "McFadden's R²": "The share of the misfit that the predictors remove; 0.2 is already good.",
    "Cox and Snell's R²": "How much better than no predictors the model fits; it cannot reach 1.",
    "Nagelkerke's R²": "Cox and Snell's R², stretched to run from 0 to 1.",
    "GVIF": "How much overlap with other predictors widens this one's uncertainty; 1 is none.",
    "Leverage": "How unusual a row's predictors are.",
    "Cook's distance": "How far the weights would move without this row.",
    "Log loss": "The mean surprise at what happened, which punishes sure mistakes; 0 is perfect.",
    "Calibration intercept": "0 if the risks are right on average; above 0 if they are too low.",
    "Calibration slope": "1 if the risks are spread as they should be, and below 1 if they are "
    "too extreme.",
    "Observed / expected": "The events that happened, over those that the risks add up to.",
    "Sensitivity": "The share of those with the event that the model finds.",
    "Specificity": "The share of those without the event that the model clears.",
    "Positive predictive value": "How often the event happens when the model answers that it will.",
    "Negative predictive value": "How often the event stays away when the model answers so.",
    "Likelihood ratio +": "How many times a positive answer multiplies the odds of the event.",
    "Likelihood ratio −": "How many times a negative answer multiplies the odds of the event.",
    "Apparent": "From the rows that the model learned from, which flatter it.",
    "Held-out": "From test rows that the model never saw.",
    "Cross-validated": "Each row is predicted by a model that was made without it.",
    "Corrected": "The apparent figure, less the flattery that the bootstrap measured.",
    "External": "From the rows of another file.",
}
_HEADINGS = {Basis.HELD_OUT: "Test rows", Basis.APPARENT: "Training rows"}


@dataclass(frozen=True)
class ResultTable:
    title: str
    headers: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""
    # How many columns, from the left, hold words and not figures.
    word_columns: int = 1
    # The cells, as (row, column), that the eye should find first.
    emphasized: frozenset[tuple[int, int]] = frozenset()


def result_tables(analysis: Analysis) -> list[ResultTable]:
    return [
        performance_table(analysis),
        *confusion_tables(analysis),
        odds_ratio_table(analysis),
        weight_table(analysis),
    ]


def _judged(analysis: Analysis) -> dict[str, Evidence]:
    """By heading, the most honest first."""
    if analysis.validation:
        found = analysis.validation.evidence
    else:
        parts = {Basis.HELD_OUT: analysis.test, Basis.APPARENT: analysis.training}
        found = [Evidence.at_once(basis, part) for basis, part in parts.items() if part]
    return {_HEADINGS.get(each.basis, each.basis.capitalize()): each for each in found}


def performance_table(analysis: Analysis) -> ResultTable:
    model, parts, commonest = analysis.model, _judged(analysis), analysis.commonest_class

    def counts(name: str, figure: Callable[[Performance], str]) -> tuple[str, ...]:
        return (name, *(figure(p.performance) if p.performance else DASH for p in parts.values()))

    def estimates(name: str, figures: Iterable[Estimate | None]) -> tuple[str, ...]:
        return (name, *map(estimate_text, figures))

    rows = [
        counts(f"{model.noun.capitalize()}s", lambda part: f"{part.count:,}"),
        counts("Accuracy", lambda part: percent(part.accuracy, 1)),
        counts(
            f"Always answering {quoted(model.classes[commonest])}",
            lambda part: percent(part.class_counts[commonest] / part.count, 1),
        ),
        estimates("AUC", (part.overall.auc for part in parts.values())),
    ]
    note = "Brackets hold 95 % intervals."
    if model.kind is not Kind.BINARY:
        rows += [
            estimates(
                f"AUC, {name} against the rest", (p.by_class[name].auc for p in parts.values())
            )
            for name in model.classes
        ]
        note += " The overall AUC is the mean over the classes."
    rows.append(estimates("Brier score", (part.overall.brier for part in parts.values())))
    return ResultTable("How well it does", ("", *parts), tuple(rows), note)


def estimate_text(figure: Estimate | None, decimals: int = 3) -> str:
    if figure is None:
        return DASH
    value, *limits = (
        f"{each:z.{decimals}f}".replace("-", "−")
        for each in (figure.estimate, *(figure.interval or ()))
    )
    return f"{value} ({' to '.join(limits)})" if limits else value


def confusion_tables(analysis: Analysis) -> list[ResultTable]:
    parts = {n: p.performance.confusion for n, p in _judged(analysis).items() if p.performance}
    unanswered = any(counts[:, -1].any() for counts in parts.values())
    return [
        confusion_table(analysis.model, name.lower(), counts.tolist(), unanswered)
        for name, counts in parts.items()
    ]


def confusion_table(
    model: Model, whose: str, counts: list[list[int]], with_unanswered: bool = False
) -> ResultTable:
    answers = [f"Answered {name}" for name in model.classes]
    if model.kind is not Kind.BINARY:
        answers = list(model.classes)
    answers += model.answers[-1:] if with_unanswered or any(row[-1] for row in counts) else ()
    return ResultTable(
        f"Confusion matrix, {whose}",
        ("" if model.kind is Kind.BINARY else "Answered:", *answers),
        tuple(
            (f"Actually {actual}", *(f"{count:,}" for count in row[: len(answers)]))
            for actual, row in zip(model.classes, counts, strict=True)
        ),
        emphasized=frozenset((at, at + 1) for at in range(len(model.classes))),
    )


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
