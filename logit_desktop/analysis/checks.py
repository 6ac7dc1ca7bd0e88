"""Findings about the data that are worth knowing before training."""

import numpy as np

from logit_desktop.analysis.outcome import Outcome
from logit_desktop.analysis.review import FOLLOW_UP, ROWS_TO_JUDGE, objection, review
from logit_desktop.arrays import Indices
from logit_desktop.data.columns import CategoryColumn, Column, NumberColumn, level_key
from logit_desktop.data.table import Table
from logit_desktop.data.unreadable import cells_at, named_cells
from logit_desktop.messages import Notice, Remedy, counted, listed, quoted
from logit_desktop.model.encoder import Encoder
from logit_desktop.model.learning import is_amount
from logit_desktop.model.predictors import MISTAKEN_SDS, CategoryPredictor, NumberPredictor
from logit_desktop.model.rows import Rows
from logit_desktop.model.spec import Kind, Penalty, Spec, without

# More far-out values than this are a long tail, as incomes have, and not slips.
MOST_SLIPS = 5
EVENTS_PER_TERM = 10
FEWEST_PER_LEVEL = 5
UNEVEN_FOLLOW_UP = 2
_BASELINES = {"none", "no", "never", "normal", "absent", "placebo", "control"}
_COUNT_NAMES = {"count", "counts", "freq", "frequency", "n"}


def leave_out(spec: Spec, *names: str) -> Remedy:
    label = f"Leave out {listed(names, most=2)}"
    return Remedy(label, {"predictors": without(spec.predictors, *names)})


def check_size(spec: Spec, outcome: Outcome, training: Rows, encoder: Encoder) -> list[Notice]:
    counts = np.bincount(
        outcome.actual.take(training.indices), training.people, len(outcome.classes)
    )
    rarest, terms = int(counts.argmin()), len(encoder.terms)
    # Ordered classes share their slopes, so all but the largest count as events.
    is_ordinal = spec.kind is Kind.ORDINAL
    events = int(counts.sum() - counts.max() if is_ordinal else counts[rarest])
    if events >= EVENTS_PER_TERM * terms or spec.penalty.shrinks:
        return []
    which = (
        "outside the commonest class"
        if is_ordinal
        else f"with {spec.outcome} = {outcome.classes[rarest]}"
    )
    message = (
        f"Training has {counted(events, spec.noun)} {which} for {counted(terms, 'term')}, where "
        f"{EVENTS_PER_TERM} for each is the usual minimum. The model may fit chance, and do worse "
        "on new cases. Use fewer predictors, or shrink the weights."
    )
    remedy = Remedy("Shrink with ridge", {"penalty": Penalty.RIDGE, "select_backward": False})
    is_grave = events < EVENTS_PER_TERM * terms / 2
    return [Notice("few-events", message, (remedy,), "warning" if is_grave else "info")]


def check_predictors(
    table: Table, spec: Spec, outcome: Outcome, training: Rows, encoder: Encoder
) -> list[Notice]:
    notices = []
    members = [np.flatnonzero(outcome.actual == place) for place in range(len(outcome.classes))]
    for predictor in encoder.predictors:
        column = table[predictor.name]
        if sum(map(len, members)) >= ROWS_TO_JUDGE and _gives_away(column, members, spec):
            message = (
                f"{quoted(column.name)} alone gives {quoted(spec.outcome)} away in every row. "
                "If it is only known once the outcome is, it cannot help with a new case."
            )
            notices.append(Notice("gives-outcome-away", message, (leave_out(spec, column.name),)))
        if isinstance(predictor, NumberPredictor) and isinstance(column, NumberColumn):
            notices += _slip_notices(table, column, predictor, outcome)
        else:
            notices += _rare_level_notices(spec, column.categories, training)
    notices += _follow_up_notices(table, spec, members) + _reference_notices(spec, encoder)
    return notices + _code_notices(table, spec) + _count_notices(spec)


def _follow_up_notices(table: Table, spec: Spec, members: list[Indices]) -> list[Notice]:
    """Someone who was seen for a month counts as free of the event, like one seen for years."""
    for column in table.columns if spec.kind is Kind.BINARY else ():
        if not isinstance(column, NumberColumn) or objection(table, column) is not FOLLOW_UP:
            continue
        spared, stricken = (column.values[rows[~column.missing[rows]]] for rows in members)
        if len(spared) < ROWS_TO_JUDGE:
            continue
        short, long = np.quantile(spared, [0.1, 0.9])
        # Then the outcome is an event within a set time, and everybody was seen for that long.
        outlast_events = len(stricken) and spared.min() >= np.quantile(stricken, 0.9)
        if long > UNEVEN_FOLLOW_UP * short and not outlast_events:
            message = (
                f"{quoted(column.name)} differs widely among those without the event, so the "
                "risks are for no set period. For a risk within a set time, make that the outcome, "
                "and leave out whoever was lost sooner."
            )
            return [Notice("uneven-follow-up", message)]
    return []


def _reference_notices(spec: Spec, encoder: Encoder) -> list[Notice]:
    """By the alphabet, mild comes before none."""
    usual = {
        each.name: level
        for each in encoder.predictors
        if isinstance(each, CategoryPredictor) and each.name not in spec.references
        if level_key(each.reference) not in _BASELINES
        for level in each.levels
        if level_key(level) in _BASELINES
    }
    if not usual:
        return []
    levels = listed(map(quoted, dict.fromkeys(usual.values())))
    message = (
        f"The odds ratios of {listed(map(quoted, usual))} compare with the first value in the "
        f"list, where readers will expect {levels}."
    )
    remedy = Remedy(f"Compare with {levels}", {"references": {**spec.references, **usual}})
    return [Notice("usual-reference", message, (remedy,), "info")]


def _gives_away(column: Column, members: list[Indices], spec: Spec) -> bool:
    """Whether no two classes share a level, or a stretch of the column's range."""
    # A few rows of each class nearly always overlap already, which spares a pass over them all.
    for most in (50, None):
        samples = [rows[:most] for rows in members]
        if isinstance(column, NumberColumn) and is_amount(column, spec):
            values = [column.values[rows] for rows in samples]
            spans = np.array(sorted((each.min(), each.max()) for each in values))
            overlap = not (spans[1:, 0] > spans[:-1, 1]).all()
        else:
            levels = np.concatenate([np.unique(column.categories.codes[rows]) for rows in samples])
            overlap = len(np.unique(levels)) < len(levels)
        if overlap:
            return False
    return True


def _slip_notices(
    table: Table, column: NumberColumn, predictor: NumberPredictor, outcome: Outcome
) -> list[Notice]:
    reach = MISTAKEN_SDS * predictor.sd
    if all(abs(end - predictor.mean) <= reach for end in column.extent or ()):
        return []
    far = np.flatnonzero((np.abs(column.values - predictor.mean) > reach) & (outcome.actual >= 0))
    if len(far) > MOST_SLIPS:
        return []
    rows = [row for row in far.tolist() if predictor.distance(column.values[row])]
    if not rows:
        return []
    message = (
        f"In {quoted(column.name)}, {named_cells(table, column, rows)} "
        f"{'lies' if len(rows) == 1 else 'lie'} over {MISTAKEN_SDS} standard deviations from the "
        "mean. That is likely a mistake, and one such value can bend the whole model."
    )
    return [Notice("likely-mistake", message, cells=cells_at(column, rows))]


def _rare_level_notices(spec: Spec, column: CategoryColumn, training: Rows) -> list[Notice]:
    codes = column.codes.take(training.indices)
    counts = np.bincount(codes + 1, training.people, len(column.levels) + 1)[1:].astype(int)
    rare = np.flatnonzero((counts > 0) & (counts < FEWEST_PER_LEVEL))
    if not len(rare) or spec.penalty.shrinks:
        return []
    message = (
        f"In {quoted(column.name)}, "
        f"{listed(f'{quoted(column.levels[code])} ({counts[code]})' for code in rare)} "
        f"{'has' if len(rare) == 1 else 'have'} under {FEWEST_PER_LEVEL} training rows, too "
        "few for a weight that means much. Merge rare values with others, or leave the column out."
    )
    cells = cells_at(column, training.indices[np.isin(codes, rare)].tolist())
    return [Notice("rare-levels", message, (leave_out(spec, column.name),), cells=cells)]


def _code_notices(table: Table, spec: Spec) -> list[Notice]:
    amounts = without(spec.predictors, *spec.categorical)
    names = [name for name in amounts if review(table[name]).may_be_codes]
    if not names:
        return []
    values = f" ({', '.join(table[names[0]].categories.levels)})" if len(names) == 1 else ""
    message = (
        f"{listed(map(quoted, names))} {'holds' if len(names) == 1 else 'hold'} only a few whole "
        f"numbers{values}, now used as amounts. Codes for groups must be treated as a category."
    )
    remedies = tuple(
        Remedy(f"Treat {name} as a category", {"categorical": (*spec.categorical, name)})
        for name in names[:3]
    )
    return [Notice("may-be-codes", message, remedies, severity="info")]


def _count_notices(spec: Spec) -> list[Notice]:
    """A table of counts, taken as one person a row, gives a model of nothing."""
    names = [name for name in spec.predictors if name.casefold() in _COUNT_NAMES]
    if spec.counts or not names:
        return []
    message = f"If {quoted(names[0])} says how many people each row stands for, it is no predictor."
    changes = {"counts": names[0], "predictors": without(spec.predictors, names[0])}
    return [Notice("may-be-counts", message, (Remedy("Count the rows by it", changes),))]
