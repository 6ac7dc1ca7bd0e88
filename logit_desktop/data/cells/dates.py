"""Dates in the usual orders, with or without a time of day."""

import datetime
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from logit_desktop.arrays import Mask, Vector
from logit_desktop.data.cells.spellings import Spellings, matches
from logit_desktop.data.options import DateOrder
from logit_desktop.messages import UserError

Moments = NDArray[np.datetime64]

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = f"(?:{'|'.join(MONTHS)})[a-z]*"
_NAMED = rf"[0-9]{{1,2}}[-/. ]*{_MONTH}[-/., ]*|{_MONTH}\.? [0-9]{{1,2}}(?:st|nd|rd|th)?,? "
_NUMBERED = "|".join(f"[0-9]{{1,2}}{sign}[0-9]{{1,2}}{sign}" for sign in ("-", "/", r"\. ?"))
DATE = (
    rf"(?i)^(?P<date>[0-9]{{4}}[-/.][0-9]{{1,2}}[-/.][0-9]{{1,2}}"
    rf"|(?:{_NAMED}|{_NUMBERED})(?:[0-9]{{4}}|[0-9]{{2}}))"
    r"(?:(?:[ T:]|, )(?P<hour>[0-9]{1,2}):(?P<minute>[0-9]{2})"
    r"(?::(?P<second>[0-9]{2})(?:\.[0-9]+)?)?"
    r" ?(?P<half>[ap]m)? ?(?:Z|UTC|[-+][0-9]{2}:?[0-9]{2})?)?$"
)
ISO_FORMATS = {10: "%Y-%m-%d", 19: "%Y-%m-%d %H:%M:%S"}
NO_MOMENT = np.datetime64("NaT", "s")
SPREADSHEET_DAY_ZERO = np.datetime64("1899-12-30", "s")
LAST_SPREADSHEET_DAY = 2_958_465


def no_moments(count: int) -> Moments:
    return np.full(count, NO_MOMENT)


def from_day_numbers(days: Vector) -> Moments:
    """A spreadsheet counts days from the end of 1899."""
    seconds = np.where((days > 0) & (days <= LAST_SPREADSHEET_DAY), days, np.nan) * 86_400
    moments: Moments = SPREADSHEET_DAY_ZERO + np.round(seconds).astype("timedelta64[s]")
    return moments


@dataclass(frozen=True, eq=False)
class Dates:
    """A column seen as dates."""

    spellings: Spellings

    @cached_property
    def dated(self) -> Mask:
        return matches(self.spellings.texts, DATE)

    @cached_property
    def has_short_years(self) -> bool:
        return self._iso is None and bool(self._parts["short_year"].any())

    def moments(self, order: DateOrder) -> Moments:
        """The moment that each spelling stands for, or NaT."""
        if self._iso is not None:
            return self._iso
        first, second, third = pl.col("first"), pl.col("second_number"), pl.col("third")
        month_name = pl.col("month_name")
        year_first = pl.col("year_first")
        if order == "ymd":
            year_first |= pl.col("short_year") & month_name.is_null()
        named = month_name.is_not_null()
        year = pl.when(named).then(second).when(year_first).then(first).otherwise(third)
        day = second if order == "mdy" else first
        month = first if order == "mdy" else second
        day = pl.when(named).then(first).when(year_first).then(third).otherwise(day)
        month = pl.when(named).then(month_name).when(year_first).then(second).otherwise(month)
        # A two-digit year is the latest such year that does not lie far ahead.
        latest = datetime.date.today().year + 1
        year = pl.when(pl.col("short_year")).then(latest - (latest - year) % 100).otherwise(year)
        clock = (pl.col(part).fill_null(0) for part in ("hour", "minute", "second"))
        written = self._parts.select(pl.format("{}-{}-{} {}:{}:{}", year, month, day, *clock))
        return _moments(written.to_series(), ISO_FORMATS[19])

    @cached_property
    def orders(self) -> list[DateOrder]:
        """The orders that read the most cells: none if it is all one, and two if it is open."""
        if self._iso is not None:
            return []
        day_first, month_first = self.moments("dmy"), self.moments("mdy")
        if np.array_equal(day_first, month_first, equal_nan=True):
            return []
        lead = self.spellings.count(np.isnat(month_first)) - self.spellings.count(
            np.isnat(day_first)
        )
        if lead:
            return ["dmy" if lead > 0 else "mdy"]
        # Nobody writes the month first with points.
        pointed = matches(self.spellings.texts, r"^[0-9]+\.")
        return ["dmy"] if pointed[self.dated].all() else ["dmy", "mdy"]

    @cached_property
    def _iso(self) -> Moments | None:
        """The fast way for a column that is all in the international form."""
        texts = self.spellings.texts
        form = ISO_FORMATS.get(len(texts[0])) if len(texts) else None
        if form is None or not matches(texts, "^[0-9]{4}-").all():
            return None
        moments = _moments(texts, form)
        return None if np.isnat(moments).any() else moments

    @cached_property
    def _parts(self) -> pl.DataFrame:
        groups = self.spellings.texts.str.to_lowercase().str.extract_groups(DATE).struct.unnest()
        date, hour, half = pl.col("date"), pl.col("hour").cast(pl.Int32), pl.col("half")
        numbers = date.str.extract_all("[0-9]+").cast(pl.List(pl.Int32))
        year_first = date.str.contains("^[0-9]{4}")
        return groups.select(
            pl.col("minute", "second").cast(pl.Int32),
            hour=pl.when(half.is_null()).then(hour).otherwise(hour % 12 + 12 * (half == "pm")),
            first=numbers.list.get(0, null_on_oob=True),
            second_number=numbers.list.get(1, null_on_oob=True),
            third=numbers.list.get(2, null_on_oob=True),
            month_name=date.str.extract("([a-z]{3})").replace_strict(
                MONTHS, range(1, 13), default=None, return_dtype=pl.Int32
            ),
            year_first=year_first,
            short_year=~year_first & ~date.str.contains("[0-9]{4}$"),
        )


def read_typed_date(text: str) -> np.datetime64:
    dates = Dates(Spellings.of(pl.Series([text])))
    readings = {dates.moments(order)[0] for order in dates.orders or ["dmy"]}
    moment: np.datetime64 = readings.pop()
    if readings or np.isnat(moment) or dates.has_short_years:
        raise UserError("Type a date as year-month-day, such as 2024-01-31.", code="not-a-date")
    return moment


def _moments(texts: pl.Series, form: str) -> Moments:
    return texts.str.to_datetime(form, time_unit="ms", strict=False).to_numpy().astype("M8[s]")
