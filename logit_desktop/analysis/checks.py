"""Findings about the data that are worth knowing before training."""

from functools import reduce

import numpy as np

from logit_desktop.analysis.outcome import Outcome
from logit_desktop.analysis.review import ROWS_TO_JUDGE, review
from logit_desktop.arrays import Codes, Indices
from logit_desktop.data.columns import Column, NumberColumn
from logit_desktop.data.table import Table
from logit_desktop.data.unreadable import cells_at, named_cells
from logit_desktop.messages import Notice, Remedy, counted, listed, quoted
from logit_desktop.model.encoder import Encoder, is_amount
from logit_desktop.model.predictors import MISTAKEN_SDS, NumberPredictor
from logit_desktop.model.spec import Spec, without

# More far-out values than this are a long tail, as incomes have, and not slips.
MOST_SLIPS = 5


def leave_out(spec: Spec, *names: str) -> Remedy:
    label = f"Leave out {listed(names, most=2)}"
    return Remedy(label, {"predictors": without(spec.predictors, *names)})


def missing_notices(table: Table, spec: Spec, gaps: Codes) -> list[Notice]:
    """`gaps` counts each row's missing values among the columns that the model uses."""
    if not gaps.any():
        return []
    # Wholly blank rows, as at the end of a typed table, hold nothing that could be lost.
    is_filled = ~reduce(np.logical_and, (column.missing for column in table.columns))
    total, incomplete = int(is_filled.sum()), int(np.count_nonzero(gaps[is_filled]))
    if not incomplete:
        return []
    columns = [table[name] for name in (spec.outcome, *spec.predictors)]
    counts = {column.name: int((column.missing & is_filled).sum()) for column in columns}
    gappy = sorted((name for name in counts if counts[name]), key=lambda name: -counts[name])
    message = (
        f"{incomplete:,} of {counted(total, 'row')} {'is' if incomplete == 1 else 'are'} "
        "left out for a missing value, in "
        f"{listed(f'{quoted(name)} ({counts[name]:,})' for name in gappy)}."
    )
    worst = table[gappy[0]]
    regained = int((worst.missing & (gaps == 1)).sum())
    remedies: tuple[Remedy, ...] = ()
    if regained >= total / 10 and worst.name != spec.outcome and len(columns) > 2:
        message += f" Without {quoted(worst.name)}, {regained:,} of them could be used."
        remedies = (leave_out(spec, worst.name),)
    cells = cells_at(worst, np.flatnonzero(worst.missing & is_filled)[:1000].tolist())
    return [Notice("rows-left-out", message, remedies, cells=cells)]


def check_predictors(table: Table, spec: Spec, outcome: Outcome, encoder: Encoder) -> list[Notice]:
    notices = []
    members = [np.flatnonzero(outcome.is_event(name)) for name in outcome.classes]
    for predictor in encoder.predictors:
        column = table[predictor.name]
        if sum(map(len, members)) >= ROWS_TO_JUDGE and _gives_away(column, members, spec):
            message = (
                f"{quoted(column.name)} alone gives {quoted(spec.outcome)} away in every row. "
                "If it is only known once the outcome is, it cannot help with a new case."
            )
            notices.append(Notice("gives-outcome-away", message, (leave_out(spec, column.name),)))
        if isinstance(predictor, NumberPredictor) and isinstance(column, NumberColumn):
            notices += _slip_notices(table, column, predictor)
    return notices + _code_notices(table, spec)


def _gives_away(column: Column, members: list[Indices], spec: Spec) -> bool:
    """Whether no two classes share a level, or a stretch of the column's range."""
    # A few rows of each class nearly always overlap already, which spares a pass over them all.
    for most in (50, None):
        samples = [rows[:most] for rows in members]
        if isinstance(column, NumberColumn) and is_amount(column, spec):
            values = [column.values[rows] for rows in samples]
            spans = np.array(sorted((each.min(), each.max()) for each in values))
            overlap = bool((spans[1:, 0] <= spans[:-1, 1]).any())
        else:
            levels = np.concatenate([np.unique(column.categories.codes[rows]) for rows in samples])
            overlap = len(np.unique(levels)) < len(levels)
        if overlap:
            return False
    return True


def _slip_notices(table: Table, column: NumberColumn, predictor: NumberPredictor) -> list[Notice]:
    reach = MISTAKEN_SDS * predictor.sd
    far = np.flatnonzero(np.abs(column.values - predictor.mean) > reach)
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
