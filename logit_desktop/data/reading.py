"""From a file, or pasted text, to a Table."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from logit_desktop.data.columns import Column, NumberColumn, TextColumn
from logit_desktop.data.options import AUTOMATIC, ReadOptions
from logit_desktop.data.source import PastedText, Source
from logit_desktop.data.table import Table
from logit_desktop.data.unreadable import unreadable_notice
from logit_desktop.data.written import Written
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import Notice, UserError, quoted

__all__ = ["PastedText", "Preview", "Reading", "preview", "read_table"]


@dataclass(frozen=True, eq=False)
class Reading:
    """`options` are as they were asked for, and `found` as they were resolved."""

    table: Table
    notices: tuple[Notice, ...]
    source: Source
    options: ReadOptions
    found: ReadOptions
    written: Written | None = None


@dataclass(frozen=True)
class Preview:
    """The first rows of raw cells, each with its line number, and how they were split."""

    sheets: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    lines: tuple[int, ...]
    found: ReadOptions


def read_table(
    source: Source, options: ReadOptions = AUTOMATIC, *, keep_written: bool = False
) -> Job[Reading]:
    yield Progress(f"Reading {source.name}")
    cells = _cells(source)
    columns = tuple(_typed(texts, options) for texts in cells)
    table = Table(source.name, columns, np.arange(cells.height) + 2, "line", options)
    notices = tuple(
        unreadable_notice(table, c) for c in columns if isinstance(c, NumberColumn) and c.unreadable
    )
    found = replace(options, header_row=1)
    return Reading(table, notices, source, options, found, Written(cells) if keep_written else None)


def preview(source: Source, options: ReadOptions = AUTOMATIC) -> Preview:
    cells = _cells(source).head(50).fill_null("")
    rows = (tuple(cells.columns), *cells.rows())
    return Preview((), rows, tuple(range(1, len(rows) + 1)), options)


def _cells(source: Source) -> pl.DataFrame:
    try:
        if isinstance(source, PastedText):
            return pl.read_csv(source.text.encode(), separator="\t", infer_schema=False)
        if source.suffix == ".xlsx":
            from python_calamine import CalamineWorkbook

            names, *rows = CalamineWorkbook.from_path(source).get_sheet_by_index(0).to_python()
            texts = [[str(cell) or None for cell in row] for row in rows]
            return pl.DataFrame(texts, schema=[str(name) for name in names], orient="row")
        return pl.read_csv(source.read_bytes(), infer_schema=False)
    except (OSError, pl.exceptions.PolarsError) as error:
        raise UserError(f"{quoted(source.name)} could not be read.") from error


def _typed(texts: pl.Series, options: ReadOptions) -> Column:
    texts = texts.replace("NA", None)
    numbers = texts.cast(pl.Float64, strict=False)
    kind = options.kinds.get(texts.name)
    if kind == "number" or (kind is None and numbers.count() > texts.count() / 2):
        rows = (numbers.is_null() & texts.is_not_null()).arg_true()
        unreadable = {row: texts[row] for row in rows}
        return NumberColumn(name=texts.name, values=numbers.to_numpy(), unreadable=unreadable)
    column = TextColumn(name=texts.name, values=texts.fill_null("").to_numpy())
    return column if kind == "text" else column.categories
