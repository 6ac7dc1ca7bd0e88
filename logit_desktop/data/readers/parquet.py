"""Parquet files."""

from pathlib import Path

import polars as pl

from logit_desktop.data import refusals
from logit_desktop.data.grid import Grid
from logit_desktop.data.limits import check_shape
from logit_desktop.data.options import ReadOptions
from logit_desktop.data.readers.typed_frame import typed_grid
from logit_desktop.jobs import Job, Progress


def read(source: Path, options: ReadOptions, most_rows: int | None) -> Job[Grid]:
    try:
        scan = pl.scan_parquet(source.absolute(), glob=False, n_rows=most_rows)
        check_shape(scan.select(pl.len()).collect().item(), len(scan.collect_schema()))
        yield Progress("Reading cells")
        return typed_grid(scan.collect(), options)
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        raise refusals.damaged(source, "Parquet file") from error
