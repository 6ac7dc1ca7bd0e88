"""Fitting a table to the page: its columns' widths, and which rows belong together."""

from dataclasses import dataclass
from unicodedata import east_asian_width

from logit_desktop.analysis.tables import ResultTable

# Widths are in digits of the tables' font. This many fit across the page.
ACROSS = 96
PADDING = 2.5
NARROW = frozenset(" \xa0.,:;'()ijltfrI-")
# Longer text is wrapped; the second is how far words give way to figures.
WIDEST_COLUMN, NARROWEST_WORDS, WIDEST_FIGURES = 60, 14, 26
# A table of up to this many rows is never split between pages.
MOST_ROWS_KEPT_WHOLE = 22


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
        is_at_an_end = row in (0, count - 2)
        return self.is_kept_whole or is_at_an_end or not self.rows[row + 1][0]


def panels(grid: ResultTable) -> list[Panel]:
    words = list(range(grid.word_columns))
    least, most = zip(*(_needs(grid, at) for at in range(len(grid.headers))), strict=True)
    groups: list[list[int]] = [[]]
    for at in range(grid.word_columns, len(grid.headers)):
        if groups[-1] and sum(least[each] for each in (*words, *groups[-1], at)) > ACROSS:
            groups.append([])
        groups[-1].append(at)
    found = []
    for places in (words + group for group in groups):
        spare = max(ACROSS - sum(least[at] for at in places), 0)
        wanted = sum(most[at] - least[at] for at in places)
        granted = min(spare / wanted, 1) if wanted else 0
        widths = [least[at] + granted * (most[at] - least[at]) for at in places]
        found.append(
            Panel(
                tuple(grid.headers[at] for at in places),
                [tuple(row[at] for at in places) for row in grid.rows],
                [width / sum(widths) for width in widths],
                grid.word_columns,
                frozenset((row, places.index(at)) for row, at in grid.emphasized if at in places),
            )
        )
    return found


def _needs(grid: ResultTable, column: int) -> tuple[float, float]:
    """The width below which a column reads badly, and that at which nothing in it wraps."""
    header = grid.headers[column]
    longest = max(map(_width, {row[column] for row in grid.rows}), default=0)
    # Bold letters are wider.
    word = min(1.1 * max(map(_width, header.split(" "))), NARROWEST_WORDS)
    cap = NARROWEST_WORDS if column < grid.word_columns else WIDEST_FIGURES
    least = max(min(longest, cap), word)
    most = min(max(longest, 1.1 * _width(header)), WIDEST_COLUMN)
    return least + PADDING, max(most, least) + PADDING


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
