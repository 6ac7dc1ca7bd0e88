"""What a cut-off would mean, also one that is only being tried out."""

from dataclasses import dataclass

from logit_desktop.analysis.tables import ResultTable
from logit_desktop.analysis.validation.curves import Curves
from logit_desktop.analysis.validation.cutoff import classification_of
from logit_desktop.analysis.validation.evidence import Basis
from logit_desktop.analysis.validation.findings import Findings
from logit_desktop.analysis.validation.tables import answer_table, cutoff_table
from logit_desktop.model.decision import Decision
from logit_desktop.stats.cutoffs import Classification


@dataclass(frozen=True, eq=False)
class Consequences:
    # The training rows', on which a cut-off is chosen.
    curves: Curves
    # The most honest evidence, and its answers.
    basis: Basis
    leading: Classification
    tables: tuple[ResultTable, ...]

    @classmethod
    def of(cls, findings: Findings, decision: Decision) -> "Consequences":
        model = findings.model
        drawn = [each for each in findings.evidence if each.curves]
        curves = {each.basis: each.curves[model.classes[1]] for each in drawn}
        found = {b: each.cutoffs.at(decision.cutoff, decision.band) for b, each in curves.items()}
        ruled = {
            each.basis: classification_of(each.performance)
            for each in drawn
            if each.has_own_cutoffs and each.performance and decision == model.decision
        }
        found |= ruled
        basis = drawn[0].basis
        tables = cutoff_table(found, bool(ruled)), answer_table(model, basis, found[basis])
        return cls(curves[drawn[-1].basis], basis, found[basis], tables)
