"""All that the page says about its model before anything is typed."""

import re
from typing import Any

from logit_desktop.analysis import wording
from logit_desktop.analysis.equation import equation_lines
from logit_desktop.analysis.validation.tables import FIGURE_NAMES
from logit_desktop.messages import DISCLAIMER, counted, listed
from logit_desktop.model.model import Model
from logit_desktop.model.spec import Kind, Penalty
from logit_desktop.version import VERSION

# Where a long line of the equation is best broken.
_BETWEEN_TERMS = re.compile(" (?=[+−] [0-9.e−]+ × )|(?<=:)  ")
_MEANINGS = {
    "auc": "How well it ranks: 0.5 is guessing, and 1 is perfect.",
    "brier": "The probabilities' mean squared error. Lower is better.",
    "log_loss": "Punishes confident mistakes. Lower is better.",
    "calibration_intercept": "0 is right. Above 0, the probabilities are too low.",
    "calibration_slope": "1 is right. Below 1, the probabilities are too extreme.",
    "observed_over_expected": "1 is right. Above 1, more events happened than predicted.",
}
_PENALTIES = {
    Penalty.FIRTH: "Firth's correction",
    Penalty.RIDGE: "a ridge penalty",
    Penalty.LASSO: "a lasso penalty",
    Penalty.ELASTIC_NET: "an elastic-net penalty",
}


def description(model: Model) -> dict[str, Any]:
    validation = model.account.validation if model.account else None
    figures = validation.figures if validation else {}
    is_yes_no = model.kind is Kind.BINARY
    return {
        "title": wording.aim(model)
        if is_yes_no
        else f"The probability of each class of {model.outcome}",
        "noun": model.noun,
        "predictors": model.encoder.predictors,
        "is_yes_no": is_yes_no,
        "is_one_vs_all": model.kind is Kind.ONE_VS_ALL,
        "rule": wording.rule(model),
        "about": _about(model),
        "equation": [_BETWEEN_TERMS.split(line) for line in equation_lines(model)],
        "validation": validation,
        "figures": [
            (title, f"{figures[name]:z.{decimals}f}".replace("-", "−"), _MEANINGS.get(name, ""))
            for name, (title, decimals) in FIGURE_NAMES.items()
            if name in figures
        ],
        "disclaimer": DISCLAIMER,
        "version": VERSION,
    }


def _about(model: Model) -> list[str]:
    rows = counted(model.training_rows, model.noun)
    sentences = [f"{wording.aim(model)}, learned by logistic regression from {rows}."]
    if conditions := _conditions(model):
        everything = listed(conditions, most=len(conditions))
        sentences.append(f"Only {model.noun}s with {everything} took part.")
    used = {equation.penalty for equation in model.equations}
    if penalties := [words for penalty, words in _PENALTIES.items() if penalty in used]:
        partly = " in part" * (len(used) > len(penalties))
        sentences.append(f"It was fitted{partly} with {listed(penalties)}.")
    if model.limits(model.encoder.typical_inputs()):
        sentences.append(
            "A 95\u00a0% interval shows how uncertain a probability is because the model learned "
            f"from only so many {model.noun}s. It does not allow for {model.noun}s unlike them."
        )
    else:
        sentences.append("It gives no intervals, since none are valid for the way it was fitted.")
    return sentences


def _conditions(model: Model) -> list[str]:
    """The row filter. A value that was shut out by name may be one patient's, so it is withheld."""
    conditions = model.account.conditions if model.account else ()
    parts = (each.partition(" ≠ ") for each in conditions)
    return [f"{before}{sign}…" if sign else before for before, sign, _ in parts]
