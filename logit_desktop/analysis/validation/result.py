"""All that validation found about one trained model."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from logit_desktop.analysis.cutoff_rules import ruled_decision
from logit_desktop.analysis.performance import Performance
from logit_desktop.analysis.validation.evidence import Evidence
from logit_desktop.arrays import Vector
from logit_desktop.messages import Notice
from logit_desktop.model.account import Validated
from logit_desktop.model.model import Model
from logit_desktop.model.spec import Spec
from logit_desktop.stats.calibration import HosmerLemeshow
from logit_desktop.stats.cutoffs import Cutoffs
from logit_desktop.stats.sample_size import SampleSize


@dataclass(frozen=True, eq=False)
class Fold:
    """Of a yes/no model: what a rule may choose a cut-off from, and the risks it is tried on."""

    training: Cutoffs
    risks: Vector


@dataclass(frozen=True, eq=False)
class Resampling:
    """What came of fitting the recipe again and again."""

    # None if no refit gave any.
    evidence: Evidence | None
    # As in "10-fold cross-validation".
    method: str
    refits: int
    failed: int
    was_stopped: bool
    notices: tuple[Notice, ...]
    # In the order of the evidence's rows.
    folds: tuple[Fold, ...] = ()

    def answered_by(self, model: Model, spec: Spec) -> Self:
        """A rule is part of the recipe, so each fold is judged by a cut-off chosen without it."""
        evidence = self.evidence
        if evidence is None or evidence.performance is None:
            return self
        if spec.cutoff_rule:
            parts = [ruled_decision(spec, f.training).answer_yes_no(f.risks) for f in self.folds]
            performance = evidence.performance.with_answers(np.concatenate(parts))
        else:
            performance = evidence.performance.answered_by(model)
        is_ruled = spec.cutoff_rule is not None
        evidence = replace(evidence, performance=performance, has_own_cutoffs=is_ruled)
        return replace(self, evidence=evidence)


@dataclass(frozen=True, eq=False)
class Validation:
    apparent: Evidence
    held_out: Evidence | None = None
    cross_validation: Resampling | None = None
    bootstrap: Resampling | None = None
    # For a yes/no model, on its training rows.
    hosmer_lemeshow: HosmerLemeshow | None = None
    sample_size: SampleSize | None = None

    @property
    def resamplings(self) -> list[Resampling]:
        return [each for each in (self.cross_validation, self.bootstrap) if each]

    @property
    def evidence(self) -> list[Evidence]:
        """The most honest first."""
        found = (self.held_out, *(each.evidence for each in self.resamplings), self.apparent)
        return [each for each in found if each]

    @property
    def lead(self) -> Evidence:
        return self.evidence[0]

    @property
    def method(self) -> str:
        """How the leading figures came about; empty if they are only apparent."""
        methods = (each.method for each in self.resamplings if each.evidence)
        return "the test on held-out rows" if self.held_out else next(methods, "")

    @property
    def was_stopped(self) -> bool:
        return any(each.was_stopped for each in self.resamplings)

    @property
    def notices(self) -> tuple[Notice, ...]:
        return tuple(notice for each in self.resamplings for notice in each.notices)

    def for_account(self, verdict: str) -> Validated | None:
        figures = {name: each.estimate for name, each in vars(self.lead.overall).items() if each}
        return (
            Validated(self.lead.basis.value, self.method, figures, verdict) if self.method else None
        )

    def answered_by(
        self, model: Model, spec: Spec, training: Performance, test: Performance | None
    ) -> Self:
        """Under another decision rule, which `training` and `test` already follow."""
        return replace(
            self,
            apparent=replace(self.apparent, performance=training),
            held_out=self.held_out and replace(self.held_out, performance=test),
            cross_validation=self.cross_validation
            and self.cross_validation.answered_by(model, spec),
        )
