"""A model's tests, its measures of fit and the checks of its assumptions, together."""

from dataclasses import dataclass

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.details.likelihood_ratios import (
    TEST_HEADERS,
    PartTest,
    chi_square_cells,
    part_table,
    part_tests,
)
from logit_desktop.analysis.details.penalty import Shrinkage, shrinkages
from logit_desktop.analysis.details.validity import first_obstacle, sentences
from logit_desktop.analysis.fit_checks import MOST_INFLATION, inflations, proportional_odds
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.digits import DASH, rounded
from logit_desktop.engine import dependent_columns
from logit_desktop.jobs import Job, Progress
from logit_desktop.model.spec import Kind
from logit_desktop.stats.proportional_odds import Brant


@dataclass(frozen=True, eq=False)
class Assessment:
    tests: list[PartTest]
    # By the encoder's group: the GVIF and the number of terms. Empty if terms repeat each other.
    inflations: dict[str, tuple[float, int]]
    brant: Brant | None
    shrinkages: list[Shrinkage]


def assess(analysis: Analysis) -> Job[Assessment]:
    attempt, problem = analysis.attempt, analysis.problem
    tests = yield from part_tests(attempt)
    yield Progress("Looking for predictors that overlap")
    # Only a penalty lets such terms stay in a model.
    repeats = analysis.spec.penalty.shrinks and bool(dependent_columns(problem.features))
    overlaps = {} if repeats else inflations(problem, analysis.model)
    yield Progress("Checking the model")
    brant = None if first_obstacle(attempt) else proportional_odds(problem)
    return Assessment(tests, overlaps, brant, (yield from shrinkages(attempt)))


def assessment_tables(analysis: Analysis, assessment: Assessment) -> list[ResultTable]:
    """Those that this kind of model has."""
    tables = [part_table(analysis, assessment.tests), _measure_table(analysis)]
    if analysis.model.kind is Kind.ORDINAL:
        tables.append(_brant_table(analysis, assessment.brant))
    if analysis.problem.selection:
        tables.append(_selection_table(analysis))
    if assessment.shrinkages:
        tables.append(_strength_table(analysis, assessment.shrinkages))
    return [*tables, _inflation_table(analysis, assessment.inflations)]


def _group_names(analysis: Analysis) -> dict[str, str]:
    """By group, as the user knows it. Selection may have removed some from the model."""
    encoder = analysis.preparation.encoder
    return {
        term.group: " × ".join(encoder.by_name[name].shown_name for name in term.columns)
        for term in encoder.terms
    }


def _measure_table(analysis: Analysis) -> ResultTable:
    found, attempt = analysis.statistics, analysis.attempt
    amounts = {"Log-likelihood": found.log_likelihood, "AIC": found.aic, "BIC": found.bic}
    shares = {
        "McFadden's R²": found.mcfadden,
        "Cox and Snell's R²": found.cox_snell,
        "Nagelkerke's R²": found.nagelkerke,
    }
    cells = (
        *(f"{value:,.1f}" for value in amounts.values()),
        *(DASH if value is None else f"{value:.3f}" for value in shares.values()),
    )
    notes = [
        "On the training rows. Between models of the same rows, a lower AIC or BIC is better. "
        "An R² of 0 is no better than having no predictors."
    ]
    if reason := first_obstacle(attempt):
        notes.append(f"AIC and BIC are only a rough guide here, because {reason}.")
    if attempt.has_firth:
        notes.append("The figures leave Firth's penalty out.")
    if analysis.model.kind is Kind.ONE_VS_ALL:
        notes.append("They are of the classes' log-likelihoods added up.")
    row = tuple(cell.replace("-", "−") for cell in cells)
    return ResultTable("Measures of fit", (*amounts, *shares), (row,), sentences(*notes), 0)


def _inflation_table(analysis: Analysis, found: dict[str, tuple[float, int]]) -> ResultTable:
    names = _group_names(analysis)
    rows = tuple(
        (names[group], rounded(gvif), f"{terms:,}", rounded(gvif ** (1 / terms)))
        for group, (gvif, terms) in found.items()
    )
    note = (
        f"1 means no overlap with the other predictors. Over {MOST_INFLATION} per term, the "
        "separate odds ratios are unsteady."
    )
    if not found:
        note = "Some terms follow exactly from others, so the variance inflation is infinite."
    elif found.keys() - analysis.model.encoder.by_name.keys():
        note += " An interaction always overlaps with its own parts, which does no harm."
    headers = ("Predictor", "GVIF", "Terms", "GVIF per term")
    return ResultTable("Overlap between predictors", headers, rows, note)


def _brant_table(analysis: Analysis, brant: Brant | None) -> ResultTable:
    title, headers = "Proportional odds (Brant's test)", ("Test of", *TEST_HEADERS)
    if brant is None:
        reason = first_obstacle(analysis.attempt) or (
            "it needs two or more thresholds, each with a sound yes/no fit of its own"
        )
        return ResultTable(title, headers, (), f"There is no test, because {reason}.")
    names = _group_names(analysis)
    groups = zip(analysis.problem.encoder.groups, brant.groups, strict=True)
    rows = (
        ("The whole model", *chi_square_cells(brant.overall)),
        *((names[group], *chi_square_cells(test)) for group, test in groups),
    )
    note = (
        "An ordinal model takes each effect to be the same at every threshold. A small p speaks "
        "against that, and for a multinomial model."
    )
    return ResultTable(title, headers, rows, note)


def _selection_table(analysis: Analysis) -> ResultTable:
    names = _group_names(analysis)
    rows = tuple(
        (str(number), names.get(step.removed, "Nothing yet"), f"{step.aic:,.2f}")
        for number, step in enumerate(analysis.problem.selection)
    )
    note = "Each step removes the predictor whose loss lowers the AIC most, until none does."
    return ResultTable("Backward selection", ("Step", "Removed", "AIC"), rows, note, 2)


def _strength_table(analysis: Analysis, found: list[Shrinkage]) -> ResultTable:
    rows = tuple(
        (
            each.event or "All classes",
            rounded(each.strength),
            DASH if losses is None else rounded(each.path.strengths[each.path.best]),
            DASH if losses is None else rounded(losses[each.path.best], 4),
        )
        for each in found
        for losses in [each.path.losses]
    )
    headers = (analysis.model.outcome, "Strength used", "Best strength", "Its log loss")
    note = "The best strength has the least log loss on held-out rows, in cross-validation."
    return ResultTable("Strength of the penalty", headers, rows, note)
