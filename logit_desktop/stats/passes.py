"""Long columns in runs that fit the processor's cache, shared among its cores."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from logit_desktop.engine.threads import map_in_threads

Item = TypeVar("Item")
Result = TypeVar("Result")

# With fewer, handing work to a thread costs more than it saves.
RUN_ROWS = 1 << 15
MOST_RUNS = 64


def each_run(work: Callable[[slice], Result], rows: int) -> list[Result]:
    """What `work` gives for each run of rows, in order. No rows are one run too."""
    height = max(RUN_ROWS, -(-rows // MOST_RUNS))
    runs = [slice(first, first + height) for first in range(0, max(rows, 1), height)]
    return map_in_threads(work, runs)


def each_column(work: Callable[[Item], Result], columns: Sequence[Item], rows: int) -> list[Result]:
    return map_in_threads(work, columns) if rows > RUN_ROWS else list(map(work, columns))
