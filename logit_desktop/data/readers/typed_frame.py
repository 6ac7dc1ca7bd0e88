"""A Grid from a format that names its columns and stores their types."""

import numpy as np
import polars as pl

from logit_desktop.data.grid import Grid, RawColumn
from logit_desktop.data.options import ReadOptions
from logit_desktop.messages import Notice, listed, quoted

LARGEST_EXACT_WHOLE_NUMBER = 2**53


def typed_grid(frame: pl.DataFrame, options: ReadOptions) -> Grid:
    unusable = [
        name
        for name, dtype in frame.schema.items()
        if dtype.is_nested() or dtype in (pl.Binary, pl.Object)
    ]
    message = (
        f"Left out, because a cell holds a list or raw bytes: {listed(map(quoted, unusable))}."
    )
    return Grid(
        columns=tuple(_column(cells) for cells in frame if cells.name not in unusable),
        lines=np.arange(frame.height) + 1,
        found=options,
        named=True,
        notices=(Notice("skipped-columns", message, severity="info"),) if unusable else (),
    )


def _column(cells: pl.Series) -> RawColumn:
    dtype = cells.dtype
    # Each gets its shortest spelling: 0.1, and not 0.10000000149. polars has none for halves.
    if dtype == pl.Float32:
        cells = cells.cast(pl.String).cast(pl.Float64)
    elif dtype == pl.Float16:
        halves, places = np.unique(cells.to_numpy().astype(np.float16), return_inverse=True)
        cells = pl.Series(cells.name, halves.astype(str).astype(float)[places])
    if dtype.is_numeric():
        numbers = cells.cast(pl.Float64).fill_nan(None)
        if dtype.is_float() or not (numbers.abs() >= LARGEST_EXACT_WHOLE_NUMBER).any():
            return RawColumn(cells.name, numbers)
    if isinstance(dtype, pl.Datetime):
        return RawColumn(cells.name, cells.dt.to_string("%Y-%m-%d %H:%M:%S"))
    if isinstance(dtype, pl.Duration):
        return RawColumn(cells.name, cells.dt.total_microseconds() / 1e6, unit="s")
    levels = dtype.categories.to_list() if isinstance(dtype, pl.Enum) else []
    return RawColumn(
        cells.name, cells.cast(pl.String), value_labels={name: name for name in levels}
    )
