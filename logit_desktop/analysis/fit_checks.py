"""Findings about a fitted model, each with its remedy. A sound model raises none."""

from collections.abc import Iterator

import numpy as np

from logit_desktop.analysis.attempt import Attempt
from logit_desktop.analysis.checks import leave_out
from logit_desktop.analysis.problem import Problem
from logit_desktop.analysis.views import View, yes_no_views
from logit_desktop.data.columns import NumberColumn
from logit_desktop.digits import p_value, rounded
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import Cell, Notice, Remedy, listed, quoted
from logit_desktop.model.learning import spline_terms
from logit_desktop.model.model import Model
from logit_desktop.model.spec import Kind, Penalty, Shape, with_shape
from logit_desktop.model.terms import Amount, Product
from logit_desktop.stats.diagnostics import added_terms_p, gvif, influence
from logit_desktop.stats.proportional_odds import Brant, brant
from logit_desktop.stats.weighted import headcounts
from logit_desktop.stats.whitening import Centring

MOST_INFLATION = 10
MOST_COOKS_DISTANCE = 0.5
MOST_ROWS_NAMED = 5
# For all of a model's tests together, so that a sound model rarely raises a notice by chance.
FALSE_ALARMS = 0.005
# A bend that it takes more rows than this to show is too slight to matter.
ROWS_FOR_CURVES = 10_000
MOST_TERMS_CHECKED = 300
# Among more, only a wild value can sway the fit, and those have a notice of their own.
MOST_ROWS_FOR_INFLUENCE = 100_000


def check_fit(attempt: Attempt, model: Model) -> Job[list[Notice]]:
    """Only where inference holds: the checks speak of the optimum."""
    problem = attempt.problem
    is_ordinary = all(
        attempt.allows_inference(each) and each.separation is None for each in attempt.class_runs
    )
    if not is_ordinary or len(problem.encoder.terms) > MOST_TERMS_CHECKED:
        return []
    yield Progress("Checking the model")
    notices = _overlap_notices(problem, model) + _odds_notices(problem)
    curves: dict[str, list[float]] = {}
    influential: dict[int, float] = {}
    for view in yes_no_views(attempt):
        yield Progress("Checking the model")
        for name, p in _curvature(problem, view):
            curves.setdefault(name, []).append(p)
        influential |= _influential(view)
    return notices + _curve_notices(problem, curves) + _influence_notices(problem, influential)


def inflations(problem: Problem, model: Model) -> dict[str, tuple[float, int]]:
    """Each predictor's and interaction's GVIF, with its number of terms."""
    groups, covariance = problem.encoder.groups, model.equations[0].covariance
    if model.kind is Kind.BINARY and covariance is not None:
        slopes = np.array(covariance)[1:, 1:]
    else:
        # As for a linear regression, since there is no one set of slopes.
        features = problem.features
        shares = headcounts(problem.people, len(features)) / problem.preparation.training.count
        slopes = np.linalg.pinv(Centring.of(features, shares).covariance(features, shares))
    figures = zip(groups.items(), gvif(slopes, list(groups.values())), strict=True)
    return {name: (figure, len(places)) for (name, places), figure in figures}


def proportional_odds(problem: Problem) -> Brant | None:
    """Brant's test, overall and for each of the encoder's groups."""
    groups, classes = list(problem.encoder.groups.values()), len(problem.layout.classes)
    if problem.layout.kind is not Kind.ORDINAL or classes < 3:
        return None
    return brant(problem.features, problem.actual, classes, groups, problem.people)


def _overlap_notices(problem: Problem, model: Model) -> list[Notice]:
    products = [term for term in problem.encoder.terms if isinstance(term, Product)]
    # An interaction overlaps with its own parts by construction.
    excused = {name for term in products for name in (term.group, *term.columns)}
    found = {
        n: g ** (1 / df) for n, (g, df) in inflations(problem, model).items() if n not in excused
    }
    high = sorted((name for name in found if found[name] > MOST_INFLATION), key=lambda n: -found[n])
    if not high:
        return []
    message = (
        f"{listed(f'{quoted(name)} ({rounded(found[name], 2)})' for name in high)} "
        f"{'says' if len(high) == 1 else 'say'} much the same as other predictors (variance "
        "inflation in brackets). Predictions are sound, but the separate odds ratios are unsteady."
    )
    spec = problem.preparation.spec
    ridge = Remedy("Use ridge", {"penalty": Penalty.RIDGE, "select_backward": False})
    return [Notice("overlap", message, (leave_out(spec, high[0]), ridge))]


def _odds_notices(problem: Problem) -> list[Notice]:
    test = proportional_odds(problem)
    if test is None or test.overall.p >= 2 * FALSE_ALARMS:
        return []
    worst, _ = min(
        zip(problem.encoder.groups, test.groups, strict=True), key=lambda each: each[1].p
    )
    p = p_value(test.overall.p)
    message = (
        "An ordinal model takes each effect to be the same at every threshold, but here they "
        f"differ (Brant's test, p {p if p[0] == '<' else '= ' + p}), most for {quoted(worst)}."
    )
    return [
        Notice(
            "not-proportional", message, (Remedy("Use multinomial", {"kind": Kind.MULTINOMIAL}),)
        )
    ]


def _curvature(problem: Problem, view: View) -> Iterator[tuple[str, float]]:
    """For each straight line, the p of a score test of adding a spline."""
    encoder, table = problem.encoder, problem.preparation.table
    if (count := len(view.rows)) > ROWS_FOR_CURVES:
        view = view.part(np.random.default_rng(0).choice(count, ROWS_FOR_CURVES, replace=False))
    rows, extras = view.rows, {}
    for name, places in encoder.groups.items():
        column = table[name] if name in encoder.by_name else None
        is_line = (
            isinstance(encoder.terms[places[0]], Amount)
            and problem.preparation.spec.shape_of(name) is Shape.LINE
        )
        if is_line and isinstance(column, NumberColumn):
            inputs = {name: encoder.by_name[name].filled(column.values[rows.indices])}
            if pieces := spline_terms(name, inputs[name], rows.people, 4):
                extras[name] = np.column_stack(
                    [t.evaluate(encoder.by_name, inputs) for t in pieces]
                )
    if extras:
        sample = view.features, view.is_event, view.risks
        found = added_terms_p(*sample, list(extras.values()), rows.people)
        yield from ((name, p) for name, p in zip(extras, found, strict=True) if p is not None)


def _curve_notices(problem: Problem, curves: dict[str, list[float]]) -> list[Notice]:
    tests = sum(map(len, curves.values()))
    names = [name for name, found in curves.items() if min(found) < FALSE_ALARMS / tests]
    if not names:
        return []
    message = (
        f"The effect of {listed(map(quoted, names))} is clearly curved, and a straight line "
        "misjudges the risk along part of the range."
    )
    shapes = with_shape(problem.preparation.spec.shapes, Shape.SPLINE, *names)
    return [Notice("curved", message, (Remedy("Use a spline", {"shapes": shapes}),))]


def _influential(view: View) -> dict[int, float]:
    """By row of the table, the Cook's distances that are too large."""
    if len(view.rows) > MOST_ROWS_FOR_INFLUENCE:
        return {}
    distances = influence(view.features, view.is_event, view.risks, view.rows.people).cooks_distance
    places = np.flatnonzero(distances > MOST_COOKS_DISTANCE)
    return dict(zip(view.rows.indices[places].tolist(), distances[places].tolist(), strict=True))


def _influence_notices(problem: Problem, distances: dict[int, float]) -> list[Notice]:
    rows = sorted(distances, key=lambda row: -distances[row])[:MOST_ROWS_NAMED]
    if not rows:
        return []
    table, spec = problem.preparation.table, problem.preparation.spec
    is_one = len(rows) == 1
    message = (
        f"The model rests heavily on {listed(map(table.place, rows))} (Cook's distance "
        f"{'' if is_one else 'up to '}{rounded(distances[rows[0]], 2)}). Check "
        f"{'it' if is_one else 'them'} for mistakes; a true value is no reason to drop a row."
    )
    label = "Try without it" if is_one else "Try without them"
    remedy = Remedy(label, {"excluded": tuple(sorted({*spec.excluded, *rows}))})
    return [
        Notice("influential", message, (remedy,), cells=tuple(Cell(spec.outcome, r) for r in rows))
    ]
