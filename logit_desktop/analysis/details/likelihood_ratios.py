"""Likelihood-ratio tests of the model, and of each of its parts."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.attempt import Attempt, ClassRun
from logit_desktop.analysis.details.validity import absence, sentences
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.analysis.weight_tables import by_class
from logit_desktop.digits import p_value
from logit_desktop.engine import restricted_cost
from logit_desktop.jobs import Job, Progress
from logit_desktop.model.encoder import Encoder
from logit_desktop.model.spec import Kind
from logit_desktop.model.terms import Product, Spline, Square
from logit_desktop.stats.likelihood import ChiSquareTest

TEST_HEADERS = ("χ²", "df", "p")


class Part(StrEnum):
    MODEL = "model"
    PREDICTOR = "predictor"
    INTERACTION = "interaction"
    CURVE = "curve"


@dataclass(frozen=True)
class PartTest:
    # Empty where all classes were fitted together.
    event: str
    part: Part
    columns: tuple[str, ...]
    test: ChiSquareTest


def model_test(analysis: Analysis) -> dict[str, float] | None:
    """The statistic, df and p against no predictors, where the model has one valid test.

    One-vs-all has one for each class instead, among `part_tests`.
    """
    attempt = analysis.attempt
    run, *others = attempt.class_runs
    if others or not attempt.allows_inference(run):
        return None
    test = _without(attempt, run, range(len(attempt.problem.encoder.terms)))
    return asdict(test) if test else None


def part_tests(attempt: Attempt) -> Job[list[PartTest]]:
    runs = [each for each in attempt.class_runs if attempt.allows_inference(each)]
    parts, found = list(_parts(attempt.problem.encoder)), list[PartTest]()
    for run in runs:
        for part, columns, terms in parts:
            yield Progress("Testing each predictor", len(found) / len(parts) / len(runs))
            if test := _without(attempt, run, terms):
                found.append(PartTest(run.event, part, columns, test))
    return found


def _parts(encoder: Encoder) -> Iterator[tuple[Part, tuple[str, ...], Sequence[int]]]:
    """Each with the positions of the terms that its test takes away."""
    touching: dict[str, list[int]] = {name: [] for name in encoder.by_name}
    bending: dict[str, list[int]] = {}
    crossing: dict[tuple[str, ...], list[int]] = {}
    for place, term in enumerate(encoder.terms):
        for factor in (term.left, term.right) if isinstance(term, Product) else (term,):
            touching[factor.column].append(place)
            if isinstance(factor, Square | Spline):
                bending.setdefault(factor.column, []).append(place)
        if isinstance(term, Product):
            crossing.setdefault(term.columns, []).append(place)
    yield Part.MODEL, (), range(len(encoder.terms))
    for name, places in touching.items():
        yield Part.PREDICTOR, (name,), places
        if name in bending:
            yield Part.CURVE, (name,), bending[name]
    for pair, places in crossing.items():
        yield Part.INTERACTION, pair, places


def _without(attempt: Attempt, run: ClassRun, terms: Sequence[int]) -> ChiSquareTest | None:
    problem, step = attempt.problem, run.run.last.step
    places = problem.layout.places_of(run.event, list(terms))
    if run.objective.is_likelihood and len(terms) == len(problem.encoder.terms):
        cost = run.objective.intercept_only()[1]
    else:
        cost = restricted_cost(run.objective, step.weights, places)
    people = problem.preparation.training.count
    return ChiSquareTest.of(2 * people * (cost - step.cost), len(places))


def chi_square_cells(test: ChiSquareTest) -> tuple[str, str, str]:
    return f"{test.statistic:,.2f}", f"{test.df:,}", p_value(test.p)


def part_table(analysis: Analysis, tests: Sequence[PartTest]) -> ResultTable:
    model, attempt = analysis.model, analysis.attempt
    crossed = {name for t in tests if t.part is Part.INTERACTION for name in t.columns}

    def cells(each: PartTest) -> tuple[str, ...]:
        names = " × ".join(model.encoder.by_name[name].shown_name for name in each.columns)
        also = "" if crossed.isdisjoint(each.columns) else ", nor its interactions"
        against = {
            Part.MODEL: "no predictors",
            Part.PREDICTOR: f"not having it{also}",
            Part.INTERACTION: "no interaction",
            Part.CURVE: "a straight line",
        }[each.part]
        subject = f"The curve of {names}" if each.part is Part.CURVE else names or "The whole model"
        return subject, against, *chi_square_cells(each.test)

    notes = [absence(attempt, "tests")]
    if tests:
        notes.append("A small p says that the model fits better with this part than without it.")
        if attempt.has_firth:
            notes.append("Under Firth's method, the tests are of the penalized likelihood.")
        if model.encoder.logged:
            notes.append("A logarithm has no test against a straight line: compare their AIC.")
        if analysis.spec.select_backward:
            notes.append("After selection, the p-values are too small.")
    title, headers = "Likelihood-ratio tests", ("Test of", "Against", *TEST_HEADERS)
    rows, note = [cells(each) for each in tests], sentences(*notes)
    if model.kind is not Kind.ONE_VS_ALL:
        return ResultTable(title, headers, tuple(rows), note, 2)
    return by_class(model, title, headers, rows, [each.event for each in tests], note, 2)
