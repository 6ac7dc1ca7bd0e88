"""A result as a table of text, which the window, the command line and reports only lay out."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ResultTable:
    title: str
    headers: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""
    # How many columns, from the left, hold words and not figures.
    word_columns: int = 1
    # The cells, as (row, column), that the eye should find first.
    emphasized: frozenset[tuple[int, int]] = frozenset()
