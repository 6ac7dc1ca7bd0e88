"""One case's calculation, step by step, in the units and weights of the printed equation."""

from collections.abc import Mapping
from typing import TypeVar

import numpy as np
from msgspec import structs

from logit_desktop.analysis import wording
from logit_desktop.analysis.equation import enough_digits, symbol
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.model import terms
from logit_desktop.model.decision import Rule
from logit_desktop.model.encoder import Encoder
from logit_desktop.model.model import Model
from logit_desktop.model.predictors import NumberPredictor
from logit_desktop.model.scores import Scores
from logit_desktop.model.spec import Kind

Part = TypeVar("Part", bound=terms.Term)


def calculation(model: Model, case: Mapping[str, float]) -> tuple[ResultTable, ResultTable]:
    """From the values to z, and from z to the answer."""
    encoder = model.encoder
    inputs = {name: np.array([value]) for name, value in case.items()}
    amounts = [float(each[0]) for each in _not_normalized(encoder).evaluate(inputs)]
    weights = model.weights @ encoder.to_original_units.T
    scores = model.score(inputs)
    sums = scores.logits[:, 0]
    names = ["z"] if len(sums) == 1 else [f"z({each.event})" for each in model.equations]
    is_ordinal = model.kind is Kind.ORDINAL
    starts = weights[:, 0].tolist()
    if is_ordinal:
        # As in the printed equation: one z with no intercept, and a threshold for each class.
        names, weights, sums = ["z"], weights[:1], sums[:1] - starts[0]
    rows = [] if is_ordinal else [("Start", "", *(c for w in starts for c in ("", _fixed(w))))]
    for term, amount, column in zip(encoder.terms, amounts, weights.T[1:].tolist(), strict=True):
        if amount or not isinstance(term, terms.Level | terms.WasMissing | terms.Product):
            cells = ((enough_digits(w, abs(amount)), _fixed(w * amount)) for w in column)
            value = enough_digits(amount, max(map(abs, column)), 5)
            rows.append((symbol(term, encoder), value, *(c for pair in cells for c in pair)))
    rows.append(
        (
            "Sum",
            "",
            *(c for n, z in zip(names, sums, strict=True) for c in ("", f"{n} = {_fixed(z)}")),
        )
    )
    headers = ("Term", "Value", *(h for n in names for h in ("× weight", f"Adds to {n}")))
    notes = ["A condition in square brackets counts 1. Those that do not hold add nothing."]
    notes *= any(row[0].startswith(("[", "([")) for row in rows) or len(rows) < len(amounts) + 1
    if unknown := {n: encoder.by_name[n].typical for n, value in case.items() if value != value}:
        notes.append(f"What is not known counts as: {wording.held_at(model, unknown)}.")
    last = frozenset((len(rows) - 1, place) for place in range(len(headers)))
    adding = ResultTable(
        "1. Multiply each value by its weight, and add",
        headers,
        tuple(rows),
        " ".join(notes),
        emphasized=last,
    )
    turning = ResultTable(
        "2. Turn the sum into a probability",
        ("Probability", "Calculation", "Result"),
        tuple(_probability_rows(model, scores, starts)),
        f"{wording.rule(model)} So the answer is: {model.answers[model.answer(scores)[0]]}.",
        word_columns=2,
    )
    return adding, turning


def _probability_rows(model: Model, scores: Scores, starts: list[float]) -> list[tuple[str, ...]]:
    logits, classes = scores.logits[:, 0].tolist(), model.classes
    shares = [_share(each) for each in scores.probabilities[:, 0]]
    if model.kind is Kind.MULTINOMIAL:
        powers = [f"exp({_fixed(z)})" for z in logits]
        total = " + ".join(["1", *powers]) if len(powers) < 4 else "1 + every exp(z)"
        parts = (f"{part} / ({total})" for part in ("1", *powers))
        return list(zip(classes, parts, shares, strict=True))
    if model.kind is Kind.ORDINAL:
        z = _fixed(logits[0] - starts[0])
        upto = np.cumsum(scores.probabilities[:, 0])
        lower = [_share(each) for each in upto]
        rows: list[tuple[str, ...]] = [
            (f"{name} or lower", f"1 / (1 + exp({z} {'−+'[t >= 0]} {_fixed(abs(t))}))", share)
            for name, t, share in zip(classes, starts, lower, strict=False)
        ]
        gaps = (f"{a} − {b}" for a, b in zip(lower[1:], lower, strict=False))
        return [*rows, *zip(classes, [lower[0], *gaps], shares, strict=True)]
    own = [_share(each) for each in scores.own[:, 0]]
    whose = "" if model.kind is Kind.BINARY else ", by its own model"
    rows = [
        (f"{model.outcome} = {event}{whose}", f"1 / (1 + exp({_fixed(-z)}))", share)
        for event, z, share in zip(model.events, logits, own, strict=True)
    ]
    if model.kind is Kind.ONE_VS_ALL and model.rule is Rule.HIGHEST:
        total = _share(scores.own[:, 0].sum())
        parts = (f"{each} / {total}" for each in own)
        rows += zip((f"{each}, rescaled" for each in classes), parts, shares, strict=True)
    return rows


def _not_normalized(encoder: Encoder) -> Encoder:
    predictors = tuple(
        structs.replace(each, center=0.0, scale=1.0) if isinstance(each, NumberPredictor) else each
        for each in encoder.predictors
    )
    plain = tuple(
        terms.Product(_plain(t.left), _plain(t.right))
        if isinstance(t, terms.Product)
        else _plain(t)
        for t in encoder.terms
    )
    return Encoder(predictors, plain, encoder.fills_gaps)


def _plain(term: Part) -> Part:
    return structs.replace(term, center=0.0, scale=1.0) if isinstance(term, terms.Log) else term


def _fixed(amount: float) -> str:
    return (f"{amount:z.3f}" if abs(amount) < 1e9 else f"{amount:.3e}").replace("-", "−")


def _share(probability: float) -> str:
    return f"{probability:.4f}" if probability >= 1e-3 else f"{probability:.2e}".replace("-", "−")
