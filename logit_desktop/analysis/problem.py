"""The training rows as every optimizer receives them."""

from dataclasses import dataclass

import numpy as np

from logit_desktop.analysis.checks import leave_out
from logit_desktop.analysis.preparation import Preparation
from logit_desktop.arrays import Matrix, Vector
from logit_desktop.engine import dependent_columns
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import Notice, UserError, listed, quoted
from logit_desktop.model.encoder import Encoder
from logit_desktop.model.model import Equation, Model
from logit_desktop.model.terms import AnyTerm, Level


@dataclass(frozen=True, eq=False)
class Problem:
    preparation: Preparation
    # Without the terms that add nothing to the others.
    encoder: Encoder
    features: Matrix
    # By event, 1 for the training rows that have it.
    targets: dict[str, Vector]
    notices: tuple[Notice, ...]

    def model(self, equations: tuple[Equation, ...]) -> Model:
        spec = self.preparation.spec
        return Model(
            kind=spec.kind,
            outcome=spec.outcome,
            classes=self.preparation.outcome.classes,
            noun=spec.noun,
            training_rows=len(self.features),
            decision=spec.decision,
            encoder=self.encoder,
            equations=equations,
        )


def pose(preparation: Preparation) -> Job[Problem]:
    yield Progress("Encoding the training rows")
    full, rows, outcome = preparation.encoder, preparation.training_rows, preparation.outcome
    inputs = full.read_rows(preparation.table, rows)
    features = full.design(inputs)
    yield Progress("Looking for columns that repeat others")
    sources = {
        full.terms[dependency.column]: [full.terms[each] for each in dependency.depends_on]
        for dependency in (dependent_columns(features) if full.terms else [])
    }
    encoder = full.without(sources)
    if not encoder.terms:
        raise UserError(
            f"{listed(map(quoted, full.by_name))}: the value is the same in every training row, "
            "so there is nothing to learn from. Choose other predictors.",
            code="no-predictors",
        )
    if encoder.terms != full.terms:
        features = encoder.design(inputs)
    targets = {event: outcome.is_event(event)[rows].astype(np.float64) for event in outcome.events}
    notices = _collinear_notices(preparation, encoder, sources)
    return Problem(preparation, encoder, features, targets, notices)


def _collinear_notices(
    preparation: Preparation, kept: Encoder, sources: dict[AnyTerm, list[AnyTerm]]
) -> tuple[Notice, ...]:
    dropped = [name for name in preparation.encoder.by_name if name not in kept.by_name]
    findings = []
    for name in dropped:
        others = [each for term in sources if term.column == name for each in sources[term]]
        findings.append(_finding(name, [each.column for each in others if each.column != name]))
    for term, others in sources.items():
        if term.column in kept.by_name:
            # A level's absence would shift the meaning of its sisters, so name them too.
            names = [each.name if isinstance(term, Level) else each.column for each in others]
            findings.append(_finding(term.name, names))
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
