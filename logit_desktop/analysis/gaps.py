"""What missing values cost, whichever way they are handled."""

from functools import reduce

import numpy as np

from logit_desktop.analysis.checks import leave_out
from logit_desktop.arrays import Mask
from logit_desktop.data.table import Table
from logit_desktop.data.unreadable import cells_at
from logit_desktop.messages import Notice, Remedy, counted, listed, quoted
from logit_desktop.model.spec import Gaps, Spec

# Losing this share of the rows is worth a remedy.
MANY = 0.1
COSTS = {
    Gaps.LEAVE_OUT: "Fewer rows give wider intervals, and a bias if those left out differ.",
    Gaps.FILL: "A gap becomes the training rows' median, or their commonest level. That keeps "
    "every row, but pulls weights towards 0 and makes intervals too narrow.",
    Gaps.FILL_AND_MARK: "A gap is filled, and a “was missing” term learns what a gap means. That "
    "helps prediction while gaps arise in the same way, but can bias the odds ratios.",
}


def gap_notices(table: Table, spec: Spec, wanted: Mask) -> list[Notice]:
    names = [name for name in (spec.outcome, spec.counts, *spec.predictors) if name]
    gaps = {name: table[name].missing & wanted for name in names if table[name].missing.any()}
    if not gaps:
        return []
    # Wholly blank rows, as at the end of a typed table, hold nothing that could be lost.
    is_filled = ~reduce(np.logical_and, (column.missing for column in table.columns))
    gaps = {name: found for name, each in gaps.items() if (found := each & is_filled).any()}
    gaps = dict(sorted(gaps.items(), key=lambda each: -np.count_nonzero(each[1])))
    filled = {
        n: g for n, g in gaps.items() if n in spec.predictors and spec.gaps is not Gaps.LEAVE_OUT
    }
    fatal = {name: each for name, each in gaps.items() if name not in filled}
    total = int(np.count_nonzero(wanted & is_filled))
    notices = [_left_out(table, spec, fatal, total)] if fatal else []
    if filled:
        message = f"Missing values are filled in: {_tally(filled)}. {COSTS[spec.gaps]}"
        notices.append(Notice("gaps-filled", message, severity="info"))
    return notices


def _tally(gaps: dict[str, Mask]) -> str:
    return listed(f"{quoted(name)} ({np.count_nonzero(each):,})" for name, each in gaps.items())


def _left_out(table: Table, spec: Spec, gaps: dict[str, Mask], total: int) -> Notice:
    per_row = sum(gaps.values(), start=np.zeros(table.row_count, np.int32))
    lost, worst = int(np.count_nonzero(per_row)), next(iter(gaps))
    message = (
        f"{lost:,} of {counted(total, 'row')} {'is' if lost == 1 else 'are'} left out for a "
        f"missing value, in {_tally(gaps)}."
    )
    remedies = []
    if lost >= MANY * total and worst in spec.predictors:
        message += f" {COSTS[Gaps.LEAVE_OUT]}"
        regained = int(np.count_nonzero(gaps[worst] & (per_row == 1)))
        if regained >= MANY * total and len(spec.predictors) > 1:
            message += f" Without {quoted(worst)}, {regained:,} of them could be used."
            remedies.append(leave_out(spec, worst))
        remedies.append(Remedy("Fill the gaps", {"gaps": Gaps.FILL}))
    cells = cells_at(table[worst], np.flatnonzero(gaps[worst])[:1000].tolist())
    return Notice("rows-left-out", message, tuple(remedies), cells=cells)
