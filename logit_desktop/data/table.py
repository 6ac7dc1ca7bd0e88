"""Typed columns of equal length."""

from collections.abc import KeysView
from dataclasses import dataclass
from functools import cached_property

from logit_desktop.arrays import Indices
from logit_desktop.data.columns import Column
from logit_desktop.data.options import AUTOMATIC, ReadOptions
from logit_desktop.messages import UserError, listed, quoted


@dataclass(frozen=True, eq=False)
class Table:
    """Immutable, and equal only to itself: an edit makes a new table."""

    name: str
    columns: tuple[Column, ...]
    # Where each row stood in its file, counting from 1; 0 for a row that was added later.
    lines: Indices | None = None
    line_word: str = "row"
    # A remedy for one column adds to these, so that it keeps what was settled for the others.
    read_with: ReadOptions = AUTOMATIC

    @property
    def row_count(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    def place(self, row: int) -> str:
        """Where the user finds a row: "line 18" of a text file, or "row 18" of a sheet."""
        if self.lines is None:
            return f"row {row + 1}"
        line = int(self.lines[row])
        return f"{self.line_word} {line}" if line else f"added row {row + 1}"

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    @property
    def names(self) -> KeysView[str]:
        return self._by_name.keys()

    def __contains__(self, name: str) -> bool:
        return name in self._by_name

    def __getitem__(self, name: str) -> Column:
        if name not in self:
            raise UserError(
                f"There is no column {quoted(name)} in {quoted(self.name)}. "
                f"Its columns are {listed(map(quoted, self._by_name), most=12)}.",
                code="no-such-column",
            )
        return self._by_name[name]
