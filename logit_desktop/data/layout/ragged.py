"""Lines with too few or too many cells, whose values may have slipped into the wrong columns."""

import numpy as np

from logit_desktop.arrays import Indices
from logit_desktop.data.grid import Grid
from logit_desktop.data.layout.asides import is_blank
from logit_desktop.data.options import ReadOptions, reread
from logit_desktop.messages import UserError, counted

SAMPLE_LINES = 1_000


class WidthCheck:
    """`names` and `header_width` describe the header, if there is one. `widths` are the rows'."""

    def __init__(
        self, names: list[str], header_width: int | None, widths: Indices, options: ReadOptions
    ) -> None:
        self._options, self._has_header = options, header_width is not None
        self._usual = usual = int(np.bincount(widths[:SAMPLE_LINES]).argmax())
        self._expected = expected = usual if header_width is None else header_width
        # A delimiter at the end of the header alone, or of every row alone, does no harm.
        self._allowed = [expected] if any(names[usual:]) else [expected, usual]
        self.uneven_count, self._overflows = 0, False
        self._first_line = self._first_width = 0

    def look_at(self, grid: Grid, rows: Indices) -> None:
        assert grid.widths is not None
        widths = grid.widths[rows]
        if min(self._allowed) == self._expected and (widths == self._expected).all():
            return
        overflowing = np.zeros(len(rows), bool)
        for column in grid.columns[min(self._allowed) :]:
            overflowing |= ~is_blank(column.cells.gather(rows)).to_numpy()
        uneven = overflowing
        if not self._options.fill_short_lines:
            uneven = overflowing | ~np.isin(widths, self._allowed)
        if uneven.any() and not self.uneven_count:
            first = int(uneven.argmax())
            self._first_line, self._first_width = int(grid.lines[rows[first]]), int(widths[first])
        self.uneven_count += int(uneven.sum())
        self._overflows |= bool(overflowing.any())

    def refusal(self) -> UserError:
        width, expected, others = self._first_width, self._expected, self.uneven_count - 1
        by_header = self._has_header and width != expected
        standard = f"the header has {expected}" if by_header else f"most lines have {self._usual}"
        cause = (
            "A cell may have been left out"
            if width < expected
            else "A cell may hold the sign that separates the columns, such as a decimal comma"
        )
        remedies = []
        if not self._overflows:
            remedies.append(reread("Only empty cells at the end differ", fill_short_lines=True))
        if expected == 1:
            remedies.append(reread("Read it as a single column", delimiter="\t"))
        return UserError(
            f"Line {self._first_line} has {counted(width, 'cell')}, but {standard}"
            f"{f', and {_more_lines(others)}' if others else ''}. {cause}, which would put values "
            "in the wrong columns. Correct the file and open it again.",
            *remedies,
            code="uneven-lines",
        )


def _more_lines(count: int) -> str:
    return counted(count, "more line differs", "more lines differ")
