"""Values that were read as written, but that probably mean something else."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from logit_desktop.arrays import Vector
from logit_desktop.data.columns import (
    CategoryColumn,
    Column,
    NumberColumn,
    level_key,
    unreadable_cells,
)
from logit_desktop.data.names import name_words
from logit_desktop.data.options import ReadOptions, reread
from logit_desktop.data.table import Table
from logit_desktop.data.unreadable import as_kind, cells_at, named_cells, unreadable_notice
from logit_desktop.digits import brief, exact
from logit_desktop.messages import Notice, Remedy, counted, listed, quoted

_NINES = [10**digits - 1 for digits in range(2, 10)]
HIGH_CODES = frozenset(
    [9, 99.9, 99.99, 999.9, 999.99, 9999.9]
    + [code for nines in _NINES for code in (nines, nines - 1, nines - 2)]
    + [nines // 9 * digit for nines in _NINES for digit in (7, 8)]
)
LOW_CODES = frozenset([-1, -7, -8, *(-code for code in HIGH_CODES)])
FEWEST_ORDINARY = 5
HEAPED_CODES = (777, 888, 999, 999.9, 7777, 8888, 9999, 99999)
# A heap is this many times as high as any of the values on either side of it.
HEAP_HEIGHT, NEIGHBOURS = 5, 10
HEAP_SAMPLE = 5_000
TICKS = {"x", "✓", "✔", "y", "yes"}
DATE_WORDS = {"date", "datum", "fecha", "dob", "born", "birthdate", "admitted", "discharged"}
# A spreadsheet's day numbers for 1920 and 2064.
USUAL_DAY_NUMBERS = (7_300, 60_000)


def suspect_notices(table: Table, column: Column) -> list[Notice]:
    notices = [unreadable_notice(table, column)] if unreadable_cells(column) else []
    if isinstance(column, NumberColumn) and not column.missing.all():
        notices += _missing_code_notices(table, column) + _day_number_notices(table, column)
    if isinstance(column, CategoryColumn):
        notices += _punctuation_notices(table, column) + _tick_notices(column)
    return notices


def likely_missing_codes(column: NumberColumn) -> list[float]:
    """Customary codes such as 999 and −9, where they lie far outside the other values."""
    lowest, highest = column.extent or (0, 0)
    if highest not in HIGH_CODES and lowest not in LOW_CODES:
        return []
    distinct, counts = np.unique(column.values[~column.missing], return_counts=True)
    first, last = 0, len(distinct) - 1
    while first < last and distinct[last] in HIGH_CODES and distinct[last] / 2 > distinct[first]:
        if distinct[last] == 9 and last < len(distinct) - 1:
            break  # a column has codes of one length
        last -= 1
    while first < last and distinct[first] in LOW_CODES:
        first += 1
    if counts[first : last + 1].sum() < FEWEST_ORDINARY or first == last:
        return []
    low, high = float(distinct[first]), float(distinct[last])
    codes = []
    for code, count in zip(distinct.tolist(), counts.tolist(), strict=True):
        if code > high:
            # Ages and percentages do reach 99, so a short code needs a wider gap than a long one.
            gap = (0.1 if count > 2 else 0.5) if code > 100 else 1.0 if count > 1 else 2.0
            if code - high > gap * (high - low) and code > 1.5 * high:
                codes.append(code)
        elif code < low and (low > 1 if code == -1 else low >= 0 or low - code > high - low):
            codes.append(code)
    return codes


def heaped_codes(values: Vector) -> list[float]:
    """A code within the range of the real values shows only by how often it comes."""
    sample = values[:: len(values) // HEAP_SAMPLE + 1]
    if not np.isin(sample, HEAPED_CODES).any():
        return []
    distinct, counts = np.unique(sample[~np.isnan(sample)], return_counts=True)
    if len(distinct) <= 2 * NEIGHBOURS:
        return []
    codes = []
    for at in np.flatnonzero(np.isin(distinct, HEAPED_CODES)).tolist():
        around = np.append(counts[:at][-NEIGHBOURS:], counts[at + 1 :][:NEIGHBOURS])
        if counts[at] >= HEAP_HEIGHT * around.max():
            codes.append(float(distinct[at]))
    return codes


def _missing_code_notices(table: Table, column: NumberColumn) -> list[Notice]:
    far_out = likely_missing_codes(column)
    if not (codes := far_out or heaped_codes(column.values)):
        return []
    is_code = np.isin(column.values, codes)
    rows, others = np.flatnonzero(is_code).tolist(), column.values[~is_code]
    texts = [exact(code) for code in codes]
    sign = (
        f"while its other values run from {brief(np.nanmin(others))} to {brief(np.nanmax(others))}"
        if far_out
        else "far more often than the values around it"
    )
    message = (
        f"{quoted(column.name)} has {listed(texts)} in {counted(len(rows), 'cell')}, first on "
        f"{table.place(rows[0])}, {sign}. That looks like a code for “missing”. Taken as a real "
        "value, it would distort the model."
    )
    remedy = as_missing(table.read_with, column.name, codes)
    return [Notice("missing-code", message, (remedy,), cells=cells_at(column, rows))]


def as_missing(options: ReadOptions, name: str, codes: Iterable[float]) -> Remedy:
    known, texts = options.column_missing_codes, [exact(code) for code in sorted(codes)]
    return reread(
        f"Treat {listed(texts)} as missing",
        column_missing_codes={**known, name: (*known.get(name, ()), *texts)},
    )


def holds_day_numbers(column: Column) -> bool:
    """Whether it is named like a date, and has numbers that a spreadsheet would store dates as."""
    if not isinstance(column, NumberColumn) or not DATE_WORDS & set(name_words(column.name)):
        return False
    earliest, latest = USUAL_DAY_NUMBERS
    return not ((column.values < earliest) | (column.values > latest)).any()


def _day_number_notices(table: Table, column: NumberColumn) -> list[Notice]:
    if column.name in table.read_with.kinds or not holds_day_numbers(column):
        return []
    message = (
        f"{quoted(column.name)} holds numbers such as {column.text(int(column.missing.argmin()))}, "
        "which look like dates that a spreadsheet has turned into a count of days."
    )
    return [Notice("day-numbers", message, (as_kind(table.read_with, column.name, "date"),))]


def _tick_notices(column: CategoryColumn) -> list[Notice]:
    if len(column.levels) != 1 or level_key(column.levels[0]) not in TICKS:
        return []
    if not (blanks := np.flatnonzero(column.missing)[:1].tolist()):
        return []
    message = (
        f"{quoted(column.name)} has only {quoted(column.levels[0])} and blanks, and a blank counts "
        "as missing. If it means “no”, give it that name with Rename or Merge Values."
    )
    return [Notice("ticks", message, severity="info", cells=cells_at(column, blanks))]


def _punctuation_notices(table: Table, column: CategoryColumn) -> list[Notice]:
    alike: dict[str, list[int]] = defaultdict(list)
    for code, level in enumerate(column.levels):
        alike[level.strip(".,;:'\"")].append(code)
    for codes in alike.values():
        if len(codes) > 1:
            rare, *_, usual = sorted(codes, key=lambda code: int(column.counts[code]))
            rows = np.flatnonzero(column.codes == rare).tolist()
            message = (
                f"In {quoted(column.name)}, {named_cells(table, column, rows)} and the more usual "
                f"{quoted(column.levels[usual])} differ only in punctuation. They count as "
                "separate groups until they are corrected or merged."
            )
            return [Notice("similar-levels", message, cells=cells_at(column, rows))]
    return []
