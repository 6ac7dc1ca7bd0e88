"""The training rows as every optimizer receives them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from logit_desktop.analysis.checks import leave_out
from logit_desktop.analysis.encoding import design_of
from logit_desktop.analysis.layout import Layout
from logit_desktop.analysis.preparation import Preparation
from logit_desktop.arrays import Indices, Matrix, Vector
from logit_desktop.engine import AnyObjective, Cost, ElasticNet, Firth, dependent_columns
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import Notice, UserError, listed, quoted
from logit_desktop.model.encoder import Encoder
from logit_desktop.model.model import Equation, Model
from logit_desktop.model.spec import Kind
from logit_desktop.model.terms import INTERCEPT, AnyTerm


@dataclass(frozen=True)
class SelectionStep:
    # Empty for the full model that selection starts from.
    removed: str
    aic: float


@dataclass(frozen=True, eq=False)
class Problem:
    preparation: Preparation
    # Without the terms that add nothing to the others, or that selection removed.
    encoder: Encoder
    features: Matrix
    # Each training row's position among the classes.
    actual: Indices
    notices: tuple[Notice, ...] = ()
    selection: tuple[SelectionStep, ...] = ()

    @property
    def people(self) -> Vector | None:
        return self.preparation.training.people

    @cached_property
    def layout(self) -> Layout:
        preparation = self.preparation
        return Layout(preparation.spec.kind, preparation.outcome.classes, len(self.encoder.terms))

    @cached_property
    def weight_names(self) -> list[str]:
        """Of one run's weights."""
        names = [INTERCEPT, *(term.name for term in self.encoder.terms)]
        events = [block.event for block in self.layout.blocks(self.layout.runs[0])]
        if self.layout.kind is Kind.MULTINOMIAL:
            return [f"{event}: {name}" for event in events for name in names]
        return events + names[1:] if self.layout.kind is Kind.ORDINAL else names

    def objective(
        self, run: str, cost: Cost = Cost.CROSS_ENTROPY, penalty: Firth | ElasticNet | None = None
    ) -> AnyObjective:
        return self.layout.objective(run, self.features, self.actual, self.people, cost, penalty)

    def without(self, unwanted: Iterable[AnyTerm]) -> "Problem":
        encoder = self.encoder.without(set(unwanted))
        if len(encoder.terms) == len(self.encoder.terms):
            return self
        kept = set(encoder.terms)
        places = [place for place, term in enumerate(self.encoder.terms) if term in kept]
        return replace(self, encoder=encoder, features=self.features.T[places].T)

    def model(self, weights: Iterable[Vector]) -> Model:
        """From each run's weights; without anything that only a finished fit has."""
        spec, layout = self.preparation.spec, self.layout
        equations = (
            Equation(block.event, tuple(block.take(found).tolist()))
            for run, found in zip(layout.runs, weights, strict=True)
            for block in layout.blocks(run)
        )
        return Model(
            kind=spec.kind,
            outcome=spec.outcome,
            classes=layout.classes,
            rest=self.preparation.outcome.rest,
            noun=spec.noun,
            training_rows=self.preparation.training.count,
            decision=spec.decision,
            encoder=self.encoder,
            equations=tuple(equations),
            per=dict(spec.per),
        )


def pose(preparation: Preparation) -> Job[Problem]:
    yield Progress("Encoding the training rows")
    full, rows = preparation.encoder, preparation.training.indices
    features = design_of(full, preparation.table, rows)
    yield Progress("Looking for columns that repeat others")
    sources: dict[AnyTerm, list[AnyTerm]] = {}
    if preparation.spec.penalty.shrinks:
        # A penalty shares the weight among columns that repeat each other.
        sources = {full.terms[at]: [] for at in np.flatnonzero(np.ptp(features, axis=0) == 0)}
    elif full.terms:
        for dependency in dependent_columns(features):
            sources[full.terms[dependency.column]] = [
                full.terms[at] for at in dependency.depends_on
            ]
    kept = full.without(sources)
    if not kept.terms:
        raise UserError(
            f"{listed(map(quoted, full.by_name))}: the value is the same in every training row, "
            "so there is nothing to learn from. Choose other predictors.",
            code="no-predictors",
        )
    # In place, since a copy would double the memory that a large table needs.
    places = {term: place for place, term in enumerate(full.terms)}
    for place, term in enumerate(kept.terms):
        if place != places[term]:
            features[:, place] = features[:, places[term]]
    actual = preparation.outcome.actual.take(rows).astype(np.intp)
    notices = _collinear_notices(preparation, kept, sources)
    return Problem(preparation, kept, features[:, : len(kept.terms)], actual, notices=notices)


def _collinear_notices(
    preparation: Preparation, kept: Encoder, sources: dict[AnyTerm, list[AnyTerm]]
) -> tuple[Notice, ...]:
    dropped = [name for name in preparation.encoder.by_name if name not in kept.by_name]
    findings = []
    for name in dropped:
        others = [each for term in sources if term.group == name for each in sources[term]]
        findings.append(_finding(name, [each.group for each in others if each.group != name]))
    for term, others in sources.items():
        if all(name in kept.by_name for name in term.columns):
            findings.append(_finding(term.name, [each.name for each in others]))
    if not findings:
        return ()
    message = f"Left out, because they add nothing: {listed(findings)}."
    if len(findings) == 1:
        message = f"Left out, because it adds nothing: {findings[0]}."
    remedies = (leave_out(preparation.spec, *dropped),) if dropped else ()
    return (Notice("collinear", message, remedies),)


def _finding(name: str, sources: list[str]) -> str:
    if not sources:
        return f"{quoted(name)} (the same in every training row)"
    return f"{quoted(name)} (follows exactly from {listed(map(quoted, dict.fromkeys(sources)))})"
