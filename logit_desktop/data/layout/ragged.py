"""Lines with too few or too many cells, whose values may have slipped into the wrong columns."""

import numpy as np

from logit_desktop.arrays import Indices
from logit_desktop.data.grid import Grid
from logit_desktop.data.layout.asides import is_blank
from logit_desktop.data.options import ReadOptions, reread
from logit_desktop.messages import UserError, counted


def check_widths(grid: Grid, header: int | None, rows: Indices, options: ReadOptions) -> None:
    if grid.widths is None:
        return
    widths = grid.widths[rows]
    usual = int(np.bincount(widths).argmax())
    expected = usual if header is None else int(grid.widths[header])
    if (widths == expected).all():
        return
    # A delimiter at the end of the header alone, or of every row alone, does no harm.
    names = [] if header is None else grid.rows(np.array([header]))[0]
    allowed = {expected} if any(names[usual:]) else {expected, usual}
    overflowing = np.zeros(len(rows), bool)
    for column in grid.columns[min(allowed) :]:
        overflowing |= ~is_blank(column.cells.gather(rows)).to_numpy()
    uneven = overflowing if options.fill_short_lines else overflowing | ~np.isin(widths, [*allowed])
    if not uneven.any():
        return
    first = int(uneven.argmax())
    width = int(widths[first])
    by_header = header is not None and width != expected
    standard = f"the header has {expected}" if by_header else f"most lines have {usual}"
    others = int(uneven.sum()) - 1
    cause = (
        "A cell may have been left out"
        if width < expected
        else "A cell may hold the sign that separates the columns, such as a decimal comma"
    )
    remedies = []
    if not overflowing.any():
        remedies.append(reread("Only empty cells at the end differ", fill_short_lines=True))
    if expected == 1:
        remedies.append(reread("Read it as a single column", delimiter="\t"))
    raise UserError(
        f"Line {grid.lines[rows[first]]} has {counted(width, 'cell')}, but {standard}"
        f"{f', and {_more_lines(others)}' if others else ''}. {cause}, which would put values "
        "in the wrong columns. Correct the file and open it again.",
        *remedies,
        code="uneven-lines",
    )


def _more_lines(count: int) -> str:
    return counted(count, "more line differs", "more lines differ")
