"""The part of reading an SPSS, Stata or SAS file that runs in the child process.

It does without polars, whose import would take longer than most such files do.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from logit_desktop.data.readers.stored_times import CALENDARS, load_columns
from logit_desktop.jobs import Job, Progress

CELLS_PER_STEP = 100_000


@dataclass(frozen=True)
class Values:
    """The next few rows of a file that has `height` rows in all, column by column."""

    height: int
    columns: Mapping[str, list[Any]]


@dataclass(frozen=True)
class Codebook:
    """What the file says about its columns, by their names."""

    labels: Mapping[str, str | None]
    value_labels: Mapping[str, Mapping[float | str, str]]
    missing_ranges: Mapping[str, list[dict[str, Any]]]
    # Stored in single precision, as Stata does unless told otherwise.
    singles: tuple[str, ...]


def read_variables(
    function: str, source: Path, most_rows: int | None, **choices: object
) -> Job[Codebook]:
    """`function` names one of pyreadstat's. The values come as the `partial` of each step."""
    import pyreadstat

    def load(**extent: object) -> Any:
        # An open file suits a path in any script.
        with source.open("rb") as file:
            return getattr(pyreadstat, function)(file, output_format="dict", **choices, **extent)

    _, about = load(metadataonly=True, disable_datetime_conversion=True)
    no_rows = Values(most_rows or about.number_rows or 0, {name: [] for name in about.column_names})
    yield Progress("Reading cells", partial=no_rows)
    rows = partial(load, row_limit=most_rows or 0)
    columns, missing_ranges = load_columns(rows, about.column_names, CALENDARS[function])
    height = max(map(len, columns.values()), default=0)
    step = CELLS_PER_STEP // max(len(columns), 1) + 1
    for start in range(0, height, step):
        part = {name: list(values[start : start + step]) for name, values in columns.items()}
        yield Progress("Reading cells", start / height, Values(height, part))
    singles = tuple(name for name, kind in about.readstat_variable_types.items() if kind == "float")
    return Codebook(
        about.column_names_to_labels, about.variable_value_labels, missing_ranges, singles
    )
