"""What a table's rows usually look like, against which headers, notes and totals stand out."""

import re
from collections import Counter
from dataclasses import dataclass, field

from logit_desktop.data.cells.dates import DATE
from logit_desktop.data.cells.missing import is_usual_missing

Row = list[str]

SAMPLE_ROWS = 120
_NUMERIC = re.compile(r"[^\w]*\d[\d\W]*([eE][-+]?\d+)?")
_DATE = re.compile(DATE)
# A word where numbers belong says more than a number does, since years serve as names too.
WORD_WEIGHT = 3


def is_value(cell: str) -> bool:
    """Whether a cell looks like a number, a date or a time, however it is written."""
    return bool(_NUMERIC.fullmatch(cell) or _DATE.match(cell))


def is_rule(row: Row) -> bool:
    """A line drawn with signs, as database programs put under a header and around a table."""
    return bool(re.fullmatch(r"[-=:+ ]*[-=]{3}[-=:+ ]*", " ".join(row)))


def is_word(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not is_value(cell) and not is_usual_missing(cell)


@dataclass(frozen=True)
class Profile:
    """Column positions: those in use, those of numbers or dates, and those of repeating levels."""

    used: set[int]
    valued: set[int]
    repeating: set[int]
    sample: list[Row]
    _spellings: dict[int, Counter[str]] = field(default_factory=dict)

    @classmethod
    def of(cls, sample: list[Row]) -> "Profile":
        # Titles and headers are at the top, so the lower half shows the data.
        body = sample[len(sample) // 2 :]
        most_filled = max(sum(map(bool, row)) for row in body)
        body = [row for row in body if 3 * sum(map(bool, row)) > most_filled]
        used, valued, repeating = set(), set(), set()
        for position, column in enumerate(zip(*body, strict=True)):
            if 2 * sum(map(bool, column)) >= len(body):
                used.add(position)
            if 2 * sum(map(bool, map(_NUMERIC.fullmatch, column))) >= len(body):
                valued.add(position)
                continue
            cells = [cell for cell in column if cell and not is_usual_missing(cell)]
            if cells and 2 * sum(map(is_value, cells)) >= len(cells):
                valued.add(position)
            elif cells and 2 * len(set(cells)) <= len(cells):
                repeating.add(position)
        return cls(used, valued, repeating, sample)

    def coverage(self, row: Row) -> float:
        """The share of the columns in use that this row fills."""
        return sum(bool(row[position]) for position in self.used) / max(len(self.used), 1)

    def spellings_at(self, position: int) -> Counter[str]:
        """A note far down may reach past all the columns of the sample."""
        if position not in self._spellings:
            cells = (row[position] for row in self.sample if position < len(row))
            self._spellings[position] = Counter(map(str.casefold, cells))
        return self._spellings[position]

    def occurrences(self, position: int, cell: str) -> int:
        return self.spellings_at(position)[cell.casefold()]

    def words_for_values(self, row: Row) -> int:
        return sum(is_word(row[position]) for position in self.valued)

    def values(self, row: Row) -> int:
        return sum(is_value(row[position]) for position in self.valued)

    def familiar_levels(self, row: Row) -> int:
        """How many of the row's levels other rows have too. Its own copies do not count."""
        copies = self.sample.count(row)
        return sum(
            self.occurrences(position, cell) > copies and is_word(cell)
            for position, cell in enumerate(row)
            if position not in self.valued
        )

    def resembles_data(self, row: Row) -> bool:
        strange = sum(
            is_word(row[position]) and self.occurrences(position, row[position]) <= 1
            for position in self.repeating
        )
        doubts = strange + WORD_WEIGHT * self.words_for_values(row)
        return self.values(row) + self.familiar_levels(row) > doubts

    def has_data(self, row: Row) -> bool:
        return bool(self.values(row) or self.familiar_levels(row))
