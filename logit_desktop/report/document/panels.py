"""Fitting a table to the page: its columns' widths, and which rows belong together."""

import re
from dataclasses import dataclass
from itertools import accumulate
from unicodedata import east_asian_width

import numpy as np

from logit_desktop.analysis.tables import ResultTable

# Widths are in digits of the tables' font. This many fit across the page.
ACROSS = 96
PADDING = 2.5
NARROW = frozenset(" \xa0.,:;'()ijltfrI-")
# Longer text is wrapped; the second is how far words give way to figures.
WIDEST_COLUMN, NARROWEST_WORDS = 60, 16
# A table of up to this many rows is never split between pages.
MOST_ROWS_KEPT_WHOLE = 22
# With up to this many columns of figures, the words are squeezed instead.
MOST_FIGURES_KEPT_WHOLE = 4


@dataclass(frozen=True)
class Panel:
    """A table or, if it is too wide, its words with as many of its figures as fit."""

    headers: tuple[str, ...]
    rows: list[tuple[str, ...]]
    # Of the page's width.
    shares: list[float]
    word_columns: int
    emphasized: frozenset[tuple[int, int]]

    @property
    def is_kept_whole(self) -> bool:
        return len(self.rows) <= MOST_ROWS_KEPT_WHOLE

    def holds_next(self, row: int) -> bool:
        """Whether a page must not end after this row."""
        count = len(self.rows)
        if row == count - 1:
            return False
        is_at_an_end, is_heading = row in (0, count - 2), not any(self.rows[row][1:])
        return self.is_kept_whole or is_at_an_end or is_heading or not self.rows[row + 1][0]


def panels(grid: ResultTable) -> list[Panel]:
    words, needs = range(grid.word_columns), [_needs(grid, at) for at in range(len(grid.headers))]
    groups: list[list[int]] = [[*words]]
    for at in range(grid.word_columns, len(needs)):
        may_split = len(needs) - len(words) > MOST_FIGURES_KEPT_WHOLE and groups[-1] != [*words]
        if may_split and sum(needs[each][1] for each in (*groups[-1], at)) > ACROSS:
            groups.append([*words])
        groups[-1].append(at)
    return [
        Panel(
            tuple(grid.headers[at] for at in places),
            [tuple(row[at] for at in places) for row in grid.rows],
            _shares([needs[at] for at in places]),
            grid.word_columns,
            frozenset((row, places.index(at)) for row, at in grid.emphasized if at in places),
        )
        for places in groups
    ]


def _needs(grid: ResultTable, column: int) -> tuple[float, ...]:
    """Four widths: squeezed, the least that reads well, with no figure wrapped, and roomy."""
    header, cells = grid.headers[column], {row[column] for row in grid.rows}
    longest = max(map(_width, cells), default=0)
    # Bold letters are wider.
    word = min(1.1 * max(map(_width, header.split(" "))), NARROWEST_WORDS)
    if column < grid.word_columns:
        least = snug = min(longest, NARROWEST_WORDS)
        squeezed = min(longest, NARROWEST_WORDS / 2)
    else:
        # An interval can go beneath its estimate.
        parts = (part for cell in cells for part in re.split(r" (?=\()", cell))
        squeezed = least = max(map(_width, parts), default=0)
        snug = longest
    roomy = min(max(longest, 1.1 * _width(header)), WIDEST_COLUMN)
    widths = accumulate((squeezed, least, snug, roomy), max)
    return tuple(max(width, word) + PADDING for width in widths)


def _shares(needs: list[tuple[float, ...]]) -> list[float]:
    """Every column goes equally far from one of its widths to the next, until the page is full."""
    steps = np.array(needs)
    widths = np.array([np.interp(ACROSS, steps.sum(axis=0), each) for each in steps])
    return list(map(float, widths / widths.sum()))


def _width(text: str) -> float:
    return sum(
        0.55
        if each in NARROW
        else 1.8
        if east_asian_width(each) in "WF"
        else 1.35
        if each.isupper() or each in "%mw"
        else 1
        for each in text
    )
