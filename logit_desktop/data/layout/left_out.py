"""Rows that were not read as data, kept in mind just enough to tell the user about them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from logit_desktop.arrays import Indices
from logit_desktop.data.grid import Grid
from logit_desktop.data.options import reread
from logit_desktop.data.unreadable import excerpt
from logit_desktop.messages import Notice, Remedy, listed

MOST_NAMED = 6
KEEP_ROWS = reread("Read as data", keep_all_rows=True)


@dataclass
class LeftOut:
    code: str
    what: str
    count: int = 0
    _lines: list[int] = field(default_factory=list)
    _line_word: str = ""
    _first_text: str = ""

    def add(self, grid: Grid, rows: Sequence[int] | Indices) -> "LeftOut":
        if len(rows) and not self.count:
            self._line_word = grid.line_word.capitalize()
            self._first_text = excerpt(", ".join(filter(None, grid.rows(np.array(rows[:1]))[0])))
        self._lines += [int(grid.lines[row]) for row in rows[: MOST_NAMED - len(self._lines)]]
        self.count += len(rows)
        return self

    def notice(self, undo: Remedy = KEEP_ROWS) -> Notice:
        one, lines = self.count == 1, list(map(str, self._lines))
        if self.count > MOST_NAMED:
            lines[-1] = f"{self.count - MOST_NAMED + 1:,} more"
        message = (
            f"{self._line_word}{'' if one else 's'} {listed(lines, MOST_NAMED)} "
            f"({'' if one else 'starting '}{self._first_text}) {'was' if one else 'were'} "
            f"{self.what}."
        )
        return Notice(self.code, message, (undo,), "info")
