"""How much a model rests on each of its training rows."""

from dataclasses import dataclass

import numpy as np

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.attempt import Attempt
from logit_desktop.analysis.boundary import sample_of
from logit_desktop.analysis.details.validity import absence, sentences
from logit_desktop.analysis.fit_checks import MOST_COOKS_DISTANCE
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.analysis.views import yes_no_views
from logit_desktop.arrays import Indices, Vector
from logit_desktop.digits import chance, rounded
from logit_desktop.jobs import Job, Progress
from logit_desktop.model.spec import Kind
from logit_desktop.stats.diagnostics import Influence, influence

MOST_LISTED = 10
# A sample must not hide the very rows that the plot is for.
EXTREMES_DRAWN = 200


@dataclass(frozen=True, eq=False)
class RowInfluence:
    """For one yes/no question. `rows` are the table's, and the other arrays follow them."""

    question: str
    rows: Indices
    actual: Indices
    risks: Vector
    figures: Influence
    # Places in `rows`: the most influential first, and those to plot.
    leading: Indices
    drawn: Indices


def row_influences(attempt: Attempt) -> Job[list[RowInfluence]]:
    valid = {each.event for each in attempt.class_runs if attempt.allows_inference(each)}
    if not valid:
        return []
    problem, found = attempt.problem, []
    progress = Progress("Looking for influential rows")
    yield progress
    for view in yes_no_views(attempt):
        yield progress
        if problem.layout.kind.is_joint or view.question in valid:
            figures = influence(view.features, view.is_event, view.risks, view.rows.people)
            rows, leading = view.rows.indices, _highest(figures.cooks_distance)
            drawn = np.union1d(sample_of(len(rows)), [leading, _highest(figures.leverage)])
            actual = problem.preparation.outcome.actual[rows].astype(np.intp)
            found.append(
                RowInfluence(
                    view.question, rows, actual, view.risks, figures, leading[:MOST_LISTED], drawn
                )
            )
    return found


def _highest(values: Vector) -> Indices:
    least = np.partition(values, -min(EXTREMES_DRAWN, len(values)))[-EXTREMES_DRAWN:][0]
    places = np.flatnonzero(values >= least)
    return places[np.argsort(-values[places], kind="stable")[:EXTREMES_DRAWN]]


def influence_tables(analysis: Analysis, found: list[RowInfluence]) -> list[ResultTable]:
    """One for each question or, with none, one that says why."""
    model, title = analysis.model, "Most influential rows"
    headers = ("Row", model.outcome, "Fitted risk", "Leverage", "Cook's distance")
    missing = absence(analysis.attempt, "figures of influence")
    if not missing and model.kind.is_joint and len(found) < len(model.classes) - 1:
        missing = "A yes/no stand-in whose classes are separated has no figures of influence."
    if not found:
        return [ResultTable(title, headers, (), missing)]
    notes = [
        "Leverage is how unusual a row's predictors are, and Cook's distance how far the weights "
        f"would move without it. Check a row over {MOST_COOKS_DISTANCE} for mistakes; a true value "
        "is no reason to drop it."
    ]
    if model.kind.is_joint:
        notes.append("The figures are those of a yes/no stand-in for the model.")
    elif analysis.attempt.has_firth:
        notes.append("Under Firth's method they are approximate.")
    if analysis.problem.people is not None:
        notes.append(f"They are for one {model.noun} of each row.")
    return [
        ResultTable(
            title if model.kind is Kind.BINARY else f"{title}: {each.question}",
            headers,
            tuple(influence_cells(analysis, each, place) for place in each.leading.tolist()),
            sentences(*notes, missing),
            2,
        )
        for each in found
    ]


def influence_cells(analysis: Analysis, found: RowInfluence, place: int) -> tuple[str, ...]:
    return (
        analysis.table.place(int(found.rows[place])).capitalize(),
        analysis.model.classes[found.actual[place]],
        chance(found.risks[place]),
        rounded(found.figures.leverage[place]),
        rounded(found.figures.cooks_distance[place]),
    )
