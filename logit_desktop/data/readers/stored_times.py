"""The dates and durations of SPSS, Stata and SAS files, where pyreadstat fails or loses days."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple

Columns = dict[str, list[Any]]
Ranges = dict[str, list[dict[str, Any]]]
Load = Callable[..., tuple[Columns, Any]]

DAY, SECOND = timedelta(days=1), timedelta(seconds=1)


class Calendar(NamedTuple):
    """What a format counts from, and in which units for a date and for a time."""

    origin: datetime
    date_unit: timedelta
    time_unit: timedelta


_SAS = Calendar(datetime(1960, 1, 1), DAY, SECOND)
CALENDARS = {
    "read_sav": Calendar(datetime(1582, 10, 14), SECOND, SECOND),
    "read_dta": Calendar(datetime(1960, 1, 1), DAY, timedelta(milliseconds=1)),
    "read_sas7bdat": _SAS,
    "read_xport": _SAS,
}


def load_columns(load: Load, names: Sequence[str], calendar: Calendar) -> tuple[Columns, Ranges]:
    """The columns in this order, and the ranges that are declared as missing in them."""
    columns, ranges = _within_calendar(load, names, every=True)
    # In Stata, a time of day is a date and time of which only the time is shown.
    may_last = calendar.time_unit == SECOND
    doubtful = [n for n in names if n not in columns or (may_last and _is_clock(columns[n]))]
    if doubtful:
        stored, about = load(usecols=doubtful, disable_datetime_conversion=True)
        for name in doubtful:
            numbers, codes = stored[name], about.missing_ranges.get(name, [])
            kind = time if name in columns else _kind_of(load, name, numbers)
            if kind is not time or not may_last:
                columns[name] = [_moment_text(each, kind, calendar) for each in numbers]
                ranges[name] = [
                    {end: _moment_text(each, kind, calendar) for end, each in bounds.items()}
                    for bounds in codes
                ]
            # pyreadstat makes a time of day of a duration, and drops its whole days.
            elif name not in columns or any(map(_is_beyond_a_day, numbers)):
                columns[name] = [None if each is None else each * SECOND for each in numbers]
                ranges[name] = codes
    return {name: columns[name] for name in names}, ranges


def _within_calendar(
    load: Load, names: Sequence[str], every: bool = False
) -> tuple[Columns, Ranges]:
    """One date beyond the year 9999 stops the whole read, so its column is found by halving."""
    with suppress(OverflowError):
        columns, about = load(usecols=None if every else list(names))
        return columns, dict(about.missing_ranges)
    if len(names) == 1:
        return {}, {}
    half = len(names) // 2
    first, second = _within_calendar(load, names[:half]), _within_calendar(load, names[half:])
    return first[0] | second[0], first[1] | second[1]


def _kind_of(load: Load, name: str, numbers: list[Any]) -> type:
    """Date, date and time, or time: what pyreadstat makes of the column's smallest number."""
    sizes = ((abs(each), row) for row, each in enumerate(numbers) if each is not None)
    with suppress(OverflowError):
        _, row = min(sizes, default=(0, 0))
        return type(load(usecols=[name], row_offset=row, row_limit=1)[0][name][0])
    return date


def _moment_text(number: float | None, kind: type, calendar: Calendar) -> str | None:
    if number is None:
        return None
    try:
        if kind is date:
            return str((calendar.origin + number * calendar.date_unit).date())
        moment = (calendar.origin + number * calendar.time_unit).replace(microsecond=0)
        return str(moment.time() if kind is time else moment)
    except OverflowError:
        return f"{number:.0f} (off the calendar)"


def _is_clock(values: list[Any]) -> bool:
    return isinstance(next((each for each in values if each is not None), None), time)


def _is_beyond_a_day(seconds: float | None) -> bool:
    return seconds is not None and not 0 <= seconds < DAY.total_seconds()
