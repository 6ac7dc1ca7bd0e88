"""Labels such as Max and SD, which are people and places as often as they are summaries."""

import re
from collections.abc import Callable

import numpy as np
import polars as pl

from logit_desktop.arrays import Indices, Vector
from logit_desktop.data.cells.numbers import parse_numbers
from logit_desktop.data.grid import Grid
from logit_desktop.data.layout.profile import Profile, Row, is_value
from logit_desktop.data.numerals import OTHER_MARK

SAMPLING_ERRORS = 4
STATISTICS: dict[str, Callable[[Vector], float]] = {
    "min": np.min,
    "max": np.max,
    "mean": np.mean,
    "sd": lambda values: float(np.std(values, ddof=1)),
    **dict.fromkeys(("sum", "suma", "soma"), np.sum),
}


def could_be_a_name(label: str) -> bool:
    return label.strip().lower() in STATISTICS


def is_statistic(grid: Grid, profile: Profile, row: Row, above: Indices, is_part: bool) -> bool:
    """Whether most of the row's numbers are what its label says of the rows `above`.

    With `is_part`, those are only the end of a long table.
    """
    label = next(filter(None, row)).lower()
    found = [
        _agrees(row[at], label, grid.columns[at].cells.gather(above), is_part)
        for at in profile.valued
        if is_value(row[at])
    ]
    return 2 * sum(found) > len(found)


@np.errstate(over="ignore", invalid="ignore")
def _agrees(cell: str, label: str, cells: pl.Series, is_part: bool) -> bool:
    decimals = re.search(r"[.,](\d+)$", cell)
    rounding = 0.5 * 0.1 ** len(decimals[1] if decimals else "")
    for mark in OTHER_MARK:
        values, stated = parse_numbers(cells, mark), parse_numbers(pl.Series([cell]), mark)[0]
        values = values[~np.isnan(values)]
        if len(values) < 2:
            continue
        found, leeway = STATISTICS[label](values), rounding
        if is_part and label in ("min", "max"):
            found = STATISTICS[label](np.array([found, stated]))
        elif is_part:
            leeway += SAMPLING_ERRORS * float(np.std(values)) / np.sqrt(len(values))
        if np.isclose(found, stated, atol=leeway):
            return True
    return False
