"""The decimal mark and the date order, which one column may prove for the others."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from logit_desktop.data.cells.survey import Survey
from logit_desktop.data.options import DateOrder, DecimalMark, ReadOptions, reread
from logit_desktop.data.table import Table
from logit_desktop.data.unreadable import excerpt
from logit_desktop.digits import exact
from logit_desktop.messages import Notice, Remedy, UserError, quoted

MARK_NAMES: dict[DecimalMark, str] = {".": "point", ",": "comma"}


@dataclass(frozen=True)
class Notation:
    """What the user chose, or else what the file proves. `places` names rows in messages."""

    marks: frozenset[DecimalMark]
    orders: frozenset[DateOrder]
    options: ReadOptions
    places: Table

    @classmethod
    def of(cls, surveys: Sequence[Survey], options: ReadOptions, places: Table) -> "Notation":
        marks = [survey.numerals.proven_mark for survey in surveys if survey.kind == "number"]
        orders = [survey.dates.orders for survey in surveys if survey.kind == "date"]
        proven_orders = [possible[0] for possible in orders if len(possible) == 1]
        return cls(
            frozenset([options.decimal_mark] if options.decimal_mark else filter(None, marks)),
            frozenset([options.date_order] if options.date_order else proven_orders),
            options,
            places,
        )

    @property
    def mark(self) -> DecimalMark | None:
        return next(iter(self.marks)) if len(self.marks) == 1 else None

    @property
    def order(self) -> DateOrder | None:
        return next(iter(self.orders)) if len(self.orders) == 1 else None

    def mark_for(self, survey: Survey) -> tuple[DecimalMark, list[Notice]]:
        numerals = survey.numerals
        if not numerals.is_ambiguous:
            return numerals.proven_mark or self.mark or ".", []
        if self.options.decimal_mark:
            return self.options.decimal_mark, []
        row, text = next(iter(numerals.rest.cells(numerals.either_way).items()))
        at = numerals.rest.index[np.searchsorted(numerals.rest.rows, row)]
        meanings = {mark: exact(float(values[at])) for mark, values in numerals.readings.items()}
        sign: DecimalMark = "," if "," in numerals.bare[int(at)] else "."
        answers = _answers(meanings)
        where = f"In {quoted(survey.raw.name)}, {excerpt(text)} on {self.places.place(row)}"
        if self.mark == sign or (sign == "." and not self.marks and self.options.delimiter == ","):
            return sign, []
        if self.mark:
            message = (
                f"{where} was read as {meanings[self.mark]}, since the file’s other numbers have "
                f"a decimal {MARK_NAMES[self.mark]}."
            )
            return self.mark, [Notice("thousands", message, (answers[sign],), "info")]
        # Files with semicolons come from the countries where a point separates thousands.
        if sign == "." and not self.marks and self.options.delimiter != ";":
            message = (
                f"{where} was read with a decimal point. If the point separates thousands, "
                "the column’s values are a thousand times too small."
            )
            return ".", [Notice("decimal-point", message, (answers[","],))]
        raise mark_question(where, sign, meanings)

    def order_for(self, survey: Survey) -> DateOrder:
        dates = survey.dates
        if self.options.date_order == "ymd" and dates.has_short_years:
            return "ymd"
        if len(dates.orders) < 2:
            return dates.orders[0] if dates.orders else "dmy"
        if self.order in dates.orders:
            return self.order
        day_first, month_first = dates.moments("dmy"), dates.moments("mdy")
        differing = dates.dated & ~(day_first == month_first)
        row, text = next(iter(dates.spellings.cells(differing).items()))
        raise UserError(
            f"In {quoted(survey.raw.name)}, {excerpt(text)} on {self.places.place(row)} can be "
            "read in two ways, and the other dates do not settle it. Which comes first, the day "
            "or the month?",
            reread("The day comes first", date_order="dmy"),
            reread("The month comes first", date_order="mdy"),
            code="ambiguous",
        )


def mark_question(where: str, sign: DecimalMark, meanings: Mapping[DecimalMark, str]) -> UserError:
    """`meanings` has the cell's value with each decimal mark."""
    return UserError(
        f"{where} could mean {meanings['.']} or {meanings[',']}, and the rest of the file does "
        f"not settle it. Does the {MARK_NAMES[sign]} mark decimals or thousands?",
        *_answers(meanings).values(),
        code="ambiguous",
    )


def _answers(meanings: Mapping[DecimalMark, str]) -> dict[DecimalMark, Remedy]:
    return {mark: reread(f"It means {text}", decimal_mark=mark) for mark, text in meanings.items()}
