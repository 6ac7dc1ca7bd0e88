"""A table's cells as they stood in the file, for handing them back with predictions added."""

from dataclasses import dataclass

import polars as pl

from logit_desktop.data.options import DecimalMark


@dataclass(frozen=True, eq=False)
class Written:
    """`cells` has a column of text for each of the Table's columns, and the same rows."""

    cells: pl.DataFrame
    delimiter: str = ","
    decimal_mark: DecimalMark = "."
