"""What only the later rows of a long file show about its earlier ones.

A file that is too long to hold is read in pieces. When a piece shows that the earlier ones were
misjudged, reading starts again with that knowledge, so the result is that of the file read whole.
"""

from dataclasses import dataclass, field


class Misjudged(Exception):
    """Start again from the top of the file."""


@dataclass
class Hindsight:
    # Positions of the columns that have no name but are not empty.
    filled: set[int] = field(default_factory=set)
    # Whether "total" and its like are levels in the first column, and so mark no subtotals.
    labels_are_levels: bool = False
    # Positions of the columns whose sums tell whether the last rows are totals.
    summed: set[int] = field(default_factory=set)
