"""Fits side by side, with a likelihood-ratio test where one is a special case of another."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.details.fit_summary import FitSummary, summarize
from logit_desktop.analysis.details.likelihood_ratios import TEST_HEADERS, chi_square_cells
from logit_desktop.analysis.details.naming import fit_name
from logit_desktop.analysis.details.ratios import effect_key, ratio_cells
from logit_desktop.analysis.details.validity import sentences
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.digits import DASH
from logit_desktop.jobs import finish
from logit_desktop.messages import UserError
from logit_desktop.model.spec import Kind
from logit_desktop.stats.likelihood import ChiSquareTest

# In deviance: more than two fits at their optimum can be off by.
SLACK = 1e-4


@dataclass(eq=False)
class NamedFit:
    number: int
    name: str
    # Replaced when the fit's validation ends.
    summary: FitSummary

    @property
    def heading(self) -> str:
        return f"Fit {self.number}"


@dataclass(frozen=True, eq=False)
class PairTest:
    # The one with fewer weights first, where there is a test.
    fits: tuple[NamedFit, NamedFit]
    # Under one-vs-all, whose yes/no models are compared.
    event: str = ""
    test: ChiSquareTest | None = None
    # Why there is no test.
    reason: str = ""


@dataclass(frozen=True, eq=False)
class Comparison:
    fits: Sequence[NamedFit]
    tests: list[PairTest]
    tables: list[ResultTable]


def compare(*analyses: Analysis) -> Comparison:
    """Odds ratios are for the steps of the last one."""
    if not analyses:
        raise UserError("Give at least one fit to compare.")
    fits: list[NamedFit] = []
    for analysis in analyses:
        fits.append(named_after(fits, finish(summarize(analysis))))
    return side_by_side(fits, analyses[-1].model.per)


def named_after(earlier: Sequence[NamedFit], summary: FitSummary) -> NamedFit:
    number, before = (earlier[-1].number + 1, earlier[-1].summary) if earlier else (1, None)
    return NamedFit(number, fit_name(number, summary, before), summary)


def side_by_side(fits: Sequence[NamedFit], per: Mapping[str, float]) -> Comparison:
    tests = [test for pair in combinations(fits, 2) for test in _pair_tests(*pair)]
    tables = [_measure_table(fits), *([_pair_table(tests)] if tests else []), _ratios(fits, per)]
    return Comparison(fits, tests, tables)


def _pair_tests(*pair: NamedFit) -> Iterator[PairTest]:
    small, large = sorted(pair, key=lambda fit: sum(n for _, n in fit.summary.deviances.values()))
    if reason := _why_untestable(small, large):
        yield PairTest((pair[0], pair[1]), reason=reason)
        return
    for run, (deviance, weights) in large.summary.deviances.items():
        higher, fewer = small.summary.deviances[run]
        event = run if large.summary.spec.kind is Kind.ONE_VS_ALL else ""
        test = ChiSquareTest.of(higher - deviance, weights - fewer)
        yield PairTest((small, large), event, test, "" if test else "They are the same model.")


def _why_unlike(one: FitSummary, other: FitSummary) -> str:
    """Why their likelihoods are not of the same thing, or nothing."""
    if (one.spec.outcome, one.classes) != (other.spec.outcome, other.classes):
        return "Their outcomes differ."
    if one.rows != other.rows:
        return "They were trained on different rows."
    return "" if one.outcomes == other.outcomes else "Their outcomes differ."


def _why_untestable(small: NamedFit, large: NamedFit) -> str:
    less, more = small.summary, large.summary
    if reason := _why_unlike(less, more):
        return reason
    if less.spec.kind is not more.spec.kind:
        return "They are different kinds of model."
    for fit in (small, large):
        if fit.summary.obstacle:
            return f"In fit {fit.number}, {fit.summary.obstacle}."
    if not more.has_cells_of(less):
        return "A predictor's values differ between them."
    # Terms that were dropped for repeating others can undo a nesting that the set-ups promise.
    fits_worse = any(
        deviance > less.deviances[run][0] + SLACK for run, (deviance, _) in more.deviances.items()
    )
    return (
        "Neither is a special case of the other." if fits_worse or not more.contains(less) else ""
    )


def _measure_table(fits: Sequence[NamedFit]) -> ResultTable:
    summaries = [fit.summary for fit in fits]

    def row(name: str, values: Iterable[float | None], form: str) -> tuple[str, ...]:
        return name, *(DASH if value is None else format(value, form) for value in values)

    rows = [
        row("Training rows", (fit.people for fit in summaries), ","),
        row("AIC", (fit.statistics.aic for fit in summaries), ",.1f"),
        row("BIC", (fit.statistics.bic for fit in summaries), ",.1f"),
    ]
    aucs = [
        {"training rows": fit.training_auc, "test rows": fit.test_auc, **fit.resampled_aucs}
        for fit in summaries
    ]
    for basis in {basis: None for each in aucs for basis in each if each[basis] is not None}:
        rows.append(row(f"AUC, {basis}", (each.get(basis) for each in aucs), ".3f"))
    note = "A lower AIC or BIC is better. The training AUC flatters the larger model."
    is_summed = {fit.spec.kind is Kind.ONE_VS_ALL for fit in summaries}
    if len(is_summed) > 1 or any(_why_unlike(summaries[0], fit) for fit in summaries):
        note = (
            "These AICs and BICs cannot be compared: they are not all of the same rows and outcome."
        )
    elif any(fit.obstacle for fit in summaries):
        note += " With a penalty, or short of the optimum, AIC and BIC are only a rough guide."
    names = (f"{fit.name}." for fit in fits)
    headers = ("", *(fit.heading for fit in fits))
    return ResultTable("Fits side by side", headers, tuple(rows), sentences(note, *names))


def _pair_table(tests: Sequence[PairTest]) -> ResultTable:
    rows, notes = [], []
    for each in tests:
        first, second = each.fits
        pair = f"{second.heading} against {first.number}" + f", {each.event}" * bool(each.event)
        if each.test:
            rows.append((pair, *chi_square_cells(each.test)))
        else:
            notes.append(f"{pair}: no test. {each.reason}")
    if rows:
        meaning = "A small p says that the first named, which is the larger model, fits better."
        if any(fit.summary.spec.select_backward for t in tests if t.test for fit in t.fits):
            meaning += " Where selection chose the predictors, p cannot be taken at face value."
        notes.insert(0, meaning)
    title = "Likelihood-ratio tests between fits"
    return ResultTable(title, ("", *TEST_HEADERS), tuple(rows), "\n".join(notes))


def _ratios(fits: Sequence[NamedFit], per: Mapping[str, float]) -> ResultTable:
    """Ratios share a row only if they are for the same odds and the same comparison."""
    targets = dict.fromkeys(fit.summary.odds_of for fit in fits)
    is_mixed, rows = len(targets) > 1, dict[tuple[str, ...], list[str]]()
    has_classes = any(len(fit.summary.classes) > 2 for fit in fits) and any(
        effect.event for fit in fits for effect in fit.summary.effects
    )
    words = (*["Odds of"] * is_mixed, *["Class"] * has_classes, "Predictor", "Comparison")
    for place, fit in enumerate(fits, start=len(words)):
        target = fit.summary.odds_of
        for effect in fit.summary.effects:
            predictor = effect.contrast.predictor
            blank = [
                *[target] * is_mixed,
                *[effect.event] * has_classes,
                predictor.shown_name,
                effect.describe(per),
                *[DASH] * len(fits),
            ]
            row = rows.setdefault((target, *effect_key(effect)), blank)
            row[place] = ratio_cells(effect.log_odds(per))[0]
    return ResultTable(
        "Adjusted odds ratios" + ("" if is_mixed else f" for {next(iter(targets))}"),
        (*words, *(fit.heading for fit in fits)),
        tuple(map(tuple, rows.values())),
        "Brackets hold 95 % intervals, where they are valid. A dash means that the fit has no "
        "such odds ratio.",
        len(words),
    )
