"""All of a fit's details at once, for callers that have no tabs."""

from dataclasses import dataclass

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.details.assessment import Assessment, assess, assessment_tables
from logit_desktop.analysis.details.baseline import Baseline, baseline, baseline_table
from logit_desktop.analysis.details.crude import Crude, crude_effects
from logit_desktop.analysis.details.influence import RowInfluence, influence_tables, row_influences
from logit_desktop.analysis.details.ratios import ratio_table
from logit_desktop.analysis.details.risk import RiskCurves, partners, risk_curves, risk_table
from logit_desktop.analysis.details.row_counts import RowCount, row_count_table, row_counts
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.jobs import Job


@dataclass(frozen=True, eq=False)
class Details:
    analysis: Analysis
    crude: list[Crude]
    assessment: Assessment
    risks: list[RiskCurves]
    row_counts: list[RowCount]
    baseline: Baseline
    influences: list[RowInfluence]


def details(analysis: Analysis) -> Job[Details]:
    model, risks = analysis.model, []
    for name in model.encoder.by_name:
        for partner in partners(model, name) or [""]:
            risks.append((yield from risk_curves(model, name, partner)))
    return Details(
        analysis,
        (yield from crude_effects(analysis.attempt)),
        (yield from assess(analysis)),
        risks,
        row_counts(analysis.preparation),
        (yield from baseline(analysis.preparation.cohort)),
        (yield from row_influences(analysis.attempt)),
    )


def detail_tables(details: Details) -> list[ResultTable]:
    """A table with no rows says in its note why it has none."""
    analysis = details.analysis
    return [
        row_count_table(analysis.preparation, details.row_counts),
        baseline_table(analysis.preparation.cohort, details.baseline),
        ratio_table(analysis, details.crude),
        *assessment_tables(analysis, details.assessment),
        *influence_tables(analysis, details.influences),
        *(risk_table(analysis, each) for each in details.risks),
    ]
