"""What SPSS, Stata and SAS files share: variable labels, value labels and declared codes."""

import datetime
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from logit_desktop.data import refusals
from logit_desktop.data.grid import Grid, RawColumn
from logit_desktop.data.limits import check_shape
from logit_desktop.data.options import ReadOptions, reread
from logit_desktop.data.readers.isolation import isolated
from logit_desktop.data.readers.typed_frame import typed_grid
from logit_desktop.data.readers.variables import Values, read_variables
from logit_desktop.jobs import Job
from logit_desktop.messages import Notice, listed, quoted


def read_labelled(
    function: str,
    what: str,
    source: Path,
    options: ReadOptions,
    most_rows: int | None,
    **choices: object,
) -> Job[Grid]:
    parts: list[pl.DataFrame] = []

    def take(values: Values) -> None:
        check_shape(values.height, len(values.columns))
        parts.append(pl.DataFrame(values.columns, strict=False))

    job = partial(read_variables, function, source, most_rows, encoding=options.encoding, **choices)
    codebook = yield from isolated(job, take, refusals.damaged(source, what))
    frame = pl.concat(parts, how="vertical_relaxed")
    singles = {name: pl.Float32 for name in codebook.singles if frame.schema[name] == pl.Float64}
    grid = typed_grid(frame.cast(singles), options)  # type: ignore[arg-type]
    columns, declared = [], []
    for column in grid.columns:
        column = replace(column, label=codebook.labels.get(column.name) or "")
        if not options.keep_codes:
            is_code = _in_ranges(column, codebook.missing_ranges.get(column.name, []))
            if is_code.any():
                declared.append(column.name)
                column = replace(column, cells=column.cells.set(is_code, None))
            column = replace(column, value_labels=codebook.value_labels.get(column.name, {}))
        columns.append(column)
    notice = Notice(
        "declared-missing",
        f"Codes that the file declares as missing were read so in {listed(map(quoted, declared))}.",
        (reread("Read all codes as they are", keep_codes=True),),
        "info",
    )
    return replace(grid, columns=tuple(columns), notices=(notice,) if declared else ())


def _in_ranges(column: RawColumn, ranges: list[dict[str, Any]]) -> pl.Series:
    inside = pl.repeat(False, len(column.cells), eager=True)
    for bounds in ranges:
        # Dates and times are text by now, which sorts as they do.
        low, high = (
            str(each) if isinstance(each, datetime.date | datetime.time) else each
            for each in (bounds["lo"], bounds["hi"])
        )
        if isinstance(low, str) == (column.cells.dtype == pl.String):
            inside |= (column.cells >= low) & (column.cells <= high)
    return inside.fill_null(False)
