"""What there is to show about a model, whether its own rows or another file's tested it."""

from dataclasses import dataclass

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.analysis.validation import tables
from logit_desktop.analysis.validation.evidence import Evidence
from logit_desktop.analysis.validation.external import Evaluation
from logit_desktop.analysis.validation.result import Validation
from logit_desktop.analysis.validation.verdict import external_verdict, verdict
from logit_desktop.model.model import Model


@dataclass(frozen=True, eq=False)
class Findings:
    model: Model
    verdict: str
    # The most honest first.
    evidence: list[Evidence]
    # About the training rows, or about subgroups.
    further_tables: list[ResultTable]

    @classmethod
    def of_training(cls, analysis: Analysis, validation: Validation) -> "Findings":
        further = (
            tables.sample_size_table(analysis, validation),
            tables.hosmer_lemeshow_table(validation),
        )
        said = verdict(analysis, validation)
        return cls(analysis.model, said, validation.evidence, [each for each in further if each])

    @classmethod
    def of_evaluation(cls, evaluation: Evaluation) -> "Findings":
        further = [tables.subgroup_table(evaluation)] if evaluation.by else []
        return cls(evaluation.model, external_verdict(evaluation), [evaluation.evidence], further)

    @property
    def lead(self) -> Evidence:
        return self.evidence[0]

    @property
    def drawn(self) -> Evidence:
        """The most honest evidence that has predictions, which curves and counts need."""
        return next(each for each in self.evidence if each.performance)

    @property
    def figure_tables(self) -> list[ResultTable]:
        return [tables.figure_table(self.model, self.evidence), *self.further_tables]

    @property
    def answer_tables(self) -> list[ResultTable]:
        return tables.answer_tables(self.model, self.evidence)

    @property
    def confusion(self) -> ResultTable:
        return tables.confusion_of(self.model, self.drawn)
