"""Results as tables of text, which the window and the command line only lay out."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.coefficients import Coefficient
from logit_desktop.analysis.performance import Performance
from logit_desktop.digits import DASH, p_value, percent, rounded
from logit_desktop.messages import counted, listed, quoted
from logit_desktop.model.model import Model
from logit_desktop.model.predictors import CategoryPredictor
from logit_desktop.model.spec import Kind, Penalty
from logit_desktop.model.terms import Level, Square
from logit_desktop.stats.discrimination import Auc
from logit_desktop.stats.inference import odds_ratio

GLOSSARY = {
    "Accuracy": "The share of rows for which the model's answer is the actual class.",
    "AUC": "The chance that a row with the event gets a higher probability than one without: "
    "0.5 is guessing, and 1 is perfect.",
    "Brier score": "The mean squared gap between the probability and what happened; 0 is perfect.",
    "Odds ratio": "How many times higher the odds of the event are, with the other predictors "
    "unchanged; 1 means no difference.",
    "95 % interval": "The values that the data are compatible with.",
    "p": "How often chance alone would give a weight this far from 0.",
    "Weight": "The change in z, the log odds, for one unit of the term as it is in your table.",
    "Standard error": "How much the weight would vary from one sample of rows to the next.",
    "Normalized weight": "The weight that training found, for the term after normalization.",
}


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


def _judged(analysis: Analysis) -> dict[str, Performance]:
    parts = {"Test rows": analysis.test, "Training rows": analysis.training}
    return {name: part for name, part in parts.items() if part}


def performance_table(analysis: Analysis) -> ResultTable:
    model, parts, commonest = analysis.model, _judged(analysis), analysis.commonest_class

    def row(name: str, figure: Callable[[Performance], str]) -> tuple[str, ...]:
        return (name, *map(figure, parts.values()))

    rows = [
        row(f"{model.noun.capitalize()}s", lambda part: f"{part.count:,}"),
        row("Accuracy", lambda part: percent(part.accuracy, 1)),
        row(
            f"Always answering {quoted(model.classes[commonest])}",
            lambda part: percent(part.class_counts[commonest] / part.count, 1),
        ),
        row("AUC", lambda part: _auc_text(part.auc)),
    ]
    note = "Brackets hold 95 % intervals."
    if model.kind is Kind.ONE_VS_ALL:
        rows += [
            (f"AUC, {event} against the rest", *(_auc_text(p.aucs[event]) for p in parts.values()))
            for event in model.classes
        ]
        note += " The overall AUC is the mean over the classes."
    rows.append(row("Brier score", lambda part: f"{part.brier:.3f}"))
    return ResultTable("How well it does", ("", *parts), tuple(rows), note)


def _auc_text(auc: Auc | None) -> str:
    if auc is None:
        return DASH
    interval = " ({:.3f} to {:.3f})".format(*auc.interval) if auc.interval else ""
    return f"{auc.estimate:.3f}{interval}"


def confusion_tables(analysis: Analysis) -> list[ResultTable]:
    model, parts = analysis.model, _judged(analysis)
    unanswered = any(part.confusion[:, -1].any() for part in parts.values())
    answers = [f"Answered {name}" for name in model.classes]
    if model.kind is Kind.ONE_VS_ALL:
        answers = list(model.classes)
    answers += model.answers[-1:] if unanswered else ()
    return [
        ResultTable(
            f"Confusion matrix, {name.lower()}",
            ("" if model.kind is Kind.BINARY else "Answered:", *answers),
            tuple(
                (f"Actually {actual}", *(f"{count:,}" for count in counts[: len(answers)]))
                for actual, counts in zip(model.classes, part.confusion.tolist(), strict=True)
            ),
            emphasized=frozenset((at, at + 1) for at in range(len(model.classes))),
        )
        for name, part in parts.items()
    ]


def odds_ratio_table(analysis: Analysis) -> ResultTable:
    model = analysis.model
    shown = [each for each in analysis.coefficients if each.has_odds_ratio]
    rows: list[tuple[str, ...]] = [
        (
            *_comparison(model, each),
            *_ratio_texts(each),
            DASH if each.p is None else p_value(each.p),
        )
        for each in shown
    ]
    notes = [_inference_note(analysis)] if shown else []
    if curved := [quoted(t.column) for t in model.encoder.terms if isinstance(t, Square)]:
        notes.append(f"With a square, the effect of {listed(curved)} has no single odds ratio.")
    if unbounded := [quoted(r.event) for r in analysis.attempt.class_runs if r.is_unbounded]:
        notes.append(f"Separation leaves {listed(unbounded)} without odds ratios.")
    target = f"{model.outcome} = {model.classes[1]}" if model.kind is Kind.BINARY else "each class"
    headers = ("Predictor", "Comparison", "Odds ratio", "95 % interval", "p")
    return _by_class(model, f"Odds ratios for {target}", headers, rows, shown, " ".join(notes), 2)


def _ratio_texts(coefficient: Coefficient) -> tuple[str, str]:
    """The odds ratio and its interval."""
    weights = (coefficient.estimate, *(coefficient.interval or ()))
    ratios = [odds_ratio(weight) for weight in weights]
    texts = [rounded(ratio) for ratio in ratios]
    # Per gram or per dollar, a ratio is near 1, and its digits lie in the distance from 1.
    reach = max(map(abs, weights))
    if 1e-9 < reach < 0.2:
        decimals = max(1 - math.floor(math.log10(reach)), 3)
        texts = [f"{ratio:.{decimals}f}" for ratio in ratios]
    return texts[0], " to ".join(texts[1:]) or DASH


def _weight_text(weight: float, coefficient: Coefficient) -> str:
    """A weight that is 0 but for rounding error is shown as 0."""
    is_noise = abs(weight) < 1e-12 and abs(coefficient.normalized) < 1e-12
    return "0" if is_noise else rounded(weight, 4)


def _comparison(model: Model, coefficient: Coefficient) -> tuple[str, str]:
    term = coefficient.term
    assert term is not None
    predictor = model.encoder.by_name[term.column]
    name = predictor.label or predictor.name
    if isinstance(term, Level) and isinstance(predictor, CategoryPredictor):
        against = "the levels' average" if term.at_reference else predictor.reference
        return name, f"{term.level} against {against}"
    return name, f"per unit ({predictor.unit})" if predictor.unit else "per unit"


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
    return _by_class(analysis.model, "Weights", headers, rows, shown, note, 1)


def _by_class(
    model: Model,
    title: str,
    headers: tuple[str, ...],
    rows: list[tuple[str, ...]],
    shown: list[Coefficient],
    note: str,
    word_columns: int,
) -> ResultTable:
    if model.kind is Kind.BINARY:
        return ResultTable(title, headers, tuple(rows), note, word_columns)
    labelled = tuple((each.event, *row) for each, row in zip(shown, rows, strict=True))
    return ResultTable(title, ("Class", *headers), labelled, note, word_columns + 1)


def _inference_note(analysis: Analysis) -> str:
    note = f"From {counted(analysis.training.count, 'training row')}."
    if any(each.se is None and each.has_odds_ratio for each in analysis.coefficients):
        note += " Intervals and p-values hold only at the optimum of the cross-entropy."
    firth = [each.event for each in analysis.model.equations if each.penalty is Penalty.FIRTH]
    if firth:
        which = "" if analysis.model.kind is Kind.BINARY else f" for {listed(firth)}"
        is_profiled = any(each.is_profiled for each in analysis.coefficients)
        intervals = "profile-likelihood" if is_profiled else "Wald"
        note += f" Firth's method was used{which}, with {intervals} intervals."
    return note
