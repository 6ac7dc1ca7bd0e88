"""How a table's cells were written, for handing them back in the same way."""

from dataclasses import dataclass

from logit_desktop.data.grid import Grid
from logit_desktop.data.options import DecimalMark


@dataclass(frozen=True)
class Style:
    delimiter: str = ","
    decimal_mark: DecimalMark = "."
    is_ascii: bool = True

    @classmethod
    def of(cls, grid: Grid, mark: DecimalMark | None, is_ascii: bool) -> "Style":
        delimiter = grid.found.delimiter
        if delimiter is None:
            return cls(is_ascii=is_ascii)
        delimiter = "," if delimiter == " " or len(grid.columns) == 1 else delimiter
        return cls(delimiter, mark or ("," if delimiter == ";" else "."), is_ascii)
