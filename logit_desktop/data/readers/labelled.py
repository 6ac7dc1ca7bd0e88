"""What SPSS, Stata and SAS files share: variable labels, value labels and declared codes."""

from collections.abc import Callable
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
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import Notice, listed, quoted


def read_labelled(
    read_file: Callable[..., Any],
    what: str,
    source: Path,
    options: ReadOptions,
    most_rows: int | None,
) -> Job[Grid]:
    job = partial(_load, read_file, source, options.encoding, most_rows)
    frame, about = yield from isolated(
        job, lambda shape: check_shape(*shape), refusals.damaged(source, what)
    )
    grid = typed_grid(frame, options)
    columns, declared = [], []
    for column in grid.columns:
        column = replace(column, label=about.column_names_to_labels.get(column.name) or "")
        if not options.keep_codes:
            is_code = _in_ranges(column, about.missing_ranges.get(column.name, []))
            if is_code.any():
                declared.append(column.name)
                column = replace(column, cells=column.cells.set(is_code, None))
            column = replace(column, value_labels=about.variable_value_labels.get(column.name, {}))
        columns.append(column)
    notice = Notice(
        "declared-missing",
        f"Codes that the file declares as missing were read so in {listed(map(quoted, declared))}.",
        (reread("Read all codes as they are", keep_codes=True),),
        "info",
    )
    return replace(grid, columns=tuple(columns), notices=(notice,) if declared else ())


def _load(
    read_file: Callable[..., Any], source: Path, encoding: str | None, most_rows: int | None
) -> Job[tuple[pl.DataFrame, Any]]:
    """Runs in the child process. Its one `partial` is the table's shape."""

    def load(**choices: object) -> tuple[pl.DataFrame, Any]:
        # An open file suits a path in any script.
        with source.open("rb") as file:
            frame, about = read_file(file, output_format="polars", encoding=encoding, **choices)
        return frame, about

    _, about = load(metadataonly=True)
    shape = most_rows or about.number_rows or 0, about.number_columns
    yield Progress("Reading cells", partial=shape)
    return load(row_limit=most_rows or 0)


def _in_ranges(column: RawColumn, ranges: list[dict[str, Any]]) -> pl.Series:
    inside = pl.repeat(False, len(column.cells), eager=True)
    for bounds in ranges:
        if isinstance(bounds["lo"], str) == (column.cells.dtype == pl.String):
            inside |= (column.cells >= bounds["lo"]) & (column.cells <= bounds["hi"])
    return inside.fill_null(False)
