"""From a file, or pasted text, to a Table: cells, then the table among them, then types."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
import polars as pl

from logit_desktop.data import limits
from logit_desktop.data.cells.convert import Converted, convert
from logit_desktop.data.cells.missing import missing_notices
from logit_desktop.data.cells.notation import Notation
from logit_desktop.data.cells.sifting import TextNeeded
from logit_desktop.data.cells.survey import Survey
from logit_desktop.data.columns import unreadable_cells
from logit_desktop.data.gathering import Gathered, gather
from logit_desktop.data.grid import Grid
from logit_desktop.data.layout.hindsight import Hindsight, Misjudged
from logit_desktop.data.opening import check_size, open_cells, read_grid
from logit_desktop.data.options import AUTOMATIC, ReadOptions
from logit_desktop.data.source import PastedText, Source
from logit_desktop.data.suspects import suspect_notices
from logit_desktop.data.table import Table
from logit_desktop.jobs import Job, Progress, finish
from logit_desktop.messages import Notice, UserError, listed, quoted

__all__ = ["PastedText", "Preview", "Reading", "preview", "read_table"]

PREVIEW_ROWS = 50
SHARED_ROWS = 20_000

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True, eq=False)
class Reading:
    """`options` are as they were asked for, and `found` as they were resolved."""

    table: Table
    notices: tuple[Notice, ...]
    source: Source
    options: ReadOptions
    found: ReadOptions


@dataclass(frozen=True)
class Preview:
    """The first rows of raw cells, each with its line number, and how they were split."""

    sheets: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    lines: tuple[int, ...]
    found: ReadOptions


def read_table(source: Source, options: ReadOptions = AUTOMATIC) -> Job[Reading]:
    yield Progress(f"Reading {source.name}")
    check_size(source)
    known, may_sift = Hindsight(), True
    # polars works on one column with one core, so long columns are handled side by side.
    pool = ThreadPoolExecutor(pl.thread_pool_size())
    try:
        cells = yield from open_cells(source, options)
        while True:
            yield Progress("Finding the table")
            try:
                table = yield from gather(cells, options, known, may_sift, pool)
                return (yield from _typed_reading(source, options, *table, pool))
            except Misjudged:
                pass
            except TextNeeded:
                may_sift = False
    except MemoryError:
        raise limits.out_of_memory() from None
    finally:
        pool.shutdown(cancel_futures=True)


def preview(source: Source, options: ReadOptions = AUTOMATIC) -> Preview:
    """Never refuses: what cannot be split into cells at all has no rows."""
    try:
        grid = finish(read_grid(source, options, PREVIEW_ROWS))
    except UserError:
        return Preview((), (), (), options)
    lines = grid.lines[:PREVIEW_ROWS].tolist()
    rows = grid.rows(np.arange(len(lines)))
    if grid.named:
        rows, lines = [[column.name for column in grid.columns], *rows], [0, *lines]
    return Preview(grid.sheets, tuple(map(tuple, rows)), tuple(lines), grid.found)


def _typed_reading(
    source: Source, options: ReadOptions, grid: Grid, columns: list[Gathered], pool: Executor
) -> Job[Reading]:
    shared = pool if len(grid.lines) > SHARED_ROWS else None
    surveys = yield from _each_column("Checking the columns", Gathered.survey, columns, shared)
    table = Table(source.name, (), grid.lines, grid.line_word, options)
    notation = Notation.of(surveys, grid.found, table)

    def typed(survey: Survey) -> Converted:
        column, found = convert(survey, notation)
        return column, found + suspect_notices(table, column)

    converted = yield from _each_column("Converting the columns", typed, surveys, shared)
    missing = {survey.raw.name: survey.read_as_missing for survey in surveys}
    notices = [*grid.notices, *missing_notices(missing, options)]
    notices += [notice for _, found in converted for notice in found]
    table = replace(table, columns=tuple(column for column, _ in converted))
    notices += _empty_column_notices(table)
    notices.sort(key=lambda notice: notice.severity == "info")
    resolved = replace(grid.found, decimal_mark=notation.mark, date_order=notation.order)
    return Reading(table, tuple(notices), source, options, resolved)


def _each_column(
    activity: str, work: Callable[[Item], Result], columns: Sequence[Item], pool: Executor | None
) -> Job[list[Result]]:
    results: list[Result] = []
    for result in pool.map(work, columns) if pool else map(work, columns):
        results.append(result)
        yield Progress(activity, len(results) / len(columns))
    return results


def _empty_column_notices(table: Table) -> list[Notice]:
    names = [
        quoted(column.name)
        for column in table.columns
        if not column.text(0) and column.missing.all() and not unreadable_cells(column)
    ]
    message = f"There are no values in {listed(names)}."
    if table.line_word == "row":
        message += " If formulas should fill it, open the workbook and save it again."
    return [Notice("empty-columns", message, severity="info")] if names else []
