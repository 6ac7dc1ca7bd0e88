"""How to read a file. Whatever is left at its default is found out from the file itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from logit_desktop.data.columns import Kind
from logit_desktop.data.names import spelled_as
from logit_desktop.messages import Remedy

DecimalMark = Literal[".", ","]
DateOrder = Literal["dmy", "mdy", "ymd"]

NO_HEADER = 0
# A space stands for any run of spaces.
DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "vertical bars", " ": "spaces"}


@dataclass(frozen=True)
class ReadOptions:
    sheet: str | None = None
    # The line or sheet row that holds the column names, counting from 1, or NO_HEADER.
    header_row: int | None = None
    delimiter: str | None = None
    decimal_mark: DecimalMark | None = None
    encoding: str | None = None
    date_order: DateOrder | None = None
    # Cells that mean "missing", beside the usual spellings: in all columns, and by column.
    missing_codes: tuple[str, ...] = ()
    column_missing_codes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # Usual spellings of "missing" that are real values in this file, such as NA for North America.
    real_values: tuple[str, ...] = ()
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    # The columns in which a cell that is not a number, or not a date, counts as missing.
    unreadable_as_missing: tuple[str, ...] = ()
    # By column, whether spellings that differ only in letter case are one level.
    merge_case: Mapping[str, bool] = field(default_factory=dict)
    # Read notes, totals and repeated header lines as data.
    keep_all_rows: bool = False
    # Tell columns of the same name apart as "age" and "age (2)".
    number_repeated_names: bool = False
    # Take the cells that a short line lacks to be its last ones, and drop empty surplus ones.
    fill_short_lines: bool = False
    # Read the codes of an SPSS or Stata file as they are: no value labels, none declared missing.
    keep_codes: bool = False

    def kind_of(self, column: str) -> Kind | None:
        """A model's "age" also speaks for a file's "AGE"."""
        return self.kinds.get(spelled_as(self.kinds, column))

    def missing_codes_of(self, column: str) -> tuple[str, ...]:
        return (*self.missing_codes, *self.column_missing_codes.get(column, ()))


AUTOMATIC = ReadOptions()


def reread(label: str, **changes: Any) -> Remedy:
    """The remedy of reading the file again with other options."""
    return Remedy(label, changes, target="reading")
