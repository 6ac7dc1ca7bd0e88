"""A row filter's conditions, such as "age ≥ 18"."""

import operator
import re
from dataclasses import dataclass

import numpy as np

from logit_desktop.arrays import Mask
from logit_desktop.data.columns import DateColumn, NumberColumn
from logit_desktop.data.levels import LevelFinder
from logit_desktop.data.table import Table
from logit_desktop.data.typed_number import read_typed_number
from logit_desktop.messages import UserError, quoted

COMPARISONS = {
    "=": operator.eq,
    "≠": operator.ne,
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
}
FOR_LEVELS = ("=", "≠")
_AS_TYPED = {"==": "=", "!=": "≠", "<>": "≠", "<=": "≤", ">=": "≥"}
_SIGN = re.compile("|".join([*_AS_TYPED, *COMPARISONS]))


@dataclass(frozen=True)
class Condition:
    column: str
    sign: str
    value: str

    def __str__(self) -> str:
        return f"{self.column} {self.sign} {self.value}"

    @classmethod
    def read(cls, text: str, table: Table) -> "Condition":
        """From "age >= 18". Names and levels may hold signs too, so the table settles the split."""
        splits = [(text[: m.start()].strip(), m[0], text[m.end() :]) for m in _SIGN.finditer(text)]
        if not splits:
            raise UserError(f"{quoted(text)} is not a condition such as “age >= 18”.")
        name, sign, value = next((each for each in splits if each[0] in table), splits[0])
        return cls(table[name].name, _AS_TYPED.get(sign, sign), value.strip())

    def holds(self, table: Table) -> Mask:
        """A row with no value in the column meets no condition."""
        column, compare = table[self.column], COMPARISONS[self.sign]
        try:
            if isinstance(column, NumberColumn):
                is_met = compare(column.values, read_typed_number(self.value))
            elif isinstance(column, DateColumn):
                # polars is slow to import.
                from logit_desktop.data.cells.dates import read_typed_date

                moment = np.datetime64(read_typed_date(self.value))
                day = moment.astype("datetime64[D]")
                # A bare date stands for its whole day.
                values = column.values.astype(day.dtype) if day == moment else column.values
                is_met = compare(values, moment)
            elif self.sign in FOR_LEVELS:
                levels = column.categories.levels
                level = LevelFinder(levels).require(self.value, self.column)
                is_met = compare(column.categories.codes, levels.index(level))
            else:
                raise UserError("A category can only be equal to a value, or not.")
        except UserError as error:
            raise UserError(f"In the filter {quoted(str(self))}: {error}", code="filter") from None
        return np.asarray(is_met & ~column.missing)
