"""A model's weights in the user's own units."""

from dataclasses import dataclass

from logit_desktop.analysis.estimator import Estimator, Inference
from logit_desktop.analysis.problem import Problem
from logit_desktop.jobs import Job
from logit_desktop.model.spec import Kind
from logit_desktop.model.terms import INTERCEPT, AnyTerm, Product, Spline, Square, WasMissing


@dataclass(frozen=True, kw_only=True)
class Coefficient(Inference):
    # The class whose equation it is in. Empty in an ordinal model, whose classes share them all.
    event: str
    name: str
    # None for an intercept or a threshold.
    term: AnyTerm | None
    normalized: float
    # Whether e to the estimate is the term's effect, whatever the other values are.
    has_odds_ratio: bool


def coefficients(problem: Problem, estimator: Estimator) -> Job[list[Coefficient]]:
    encoder, class_run = problem.encoder, estimator.class_run
    is_ordinal = problem.layout.kind is Kind.ORDINAL
    bending = (term for term in encoder.terms if isinstance(term, Square | Spline | Product))
    bent = {name for term in bending for name in term.columns}
    found = []
    for number, block in enumerate(problem.layout.blocks(class_run.event)):
        rows = zip((None, *encoder.terms), encoder.to_original_units, block.places, strict=True)
        for term, combination, place in rows:
            if is_ordinal and term and number:
                break
            # A threshold is the intercept with its sign turned, as in R's polr.
            sign = -1 if is_ordinal and not term else 1
            inference = yield from estimator.infer(
                block.direction(sign * combination, len(estimator.weights))
            )
            is_plain = isinstance(term, WasMissing) or bool(term and bent.isdisjoint(term.columns))
            found.append(
                Coefficient(
                    **vars(inference),
                    event="" if is_ordinal else block.event,
                    name=term.name if term else block.event if is_ordinal else INTERCEPT,
                    term=term,
                    normalized=float(estimator.weights[place]),
                    has_odds_ratio=is_plain and not class_run.is_unbounded,
                )
            )
    return sorted(found, key=lambda each: is_ordinal and each.term is None)
