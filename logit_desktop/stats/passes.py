"""Long columns in runs that fit the processor's cache, shared among its cores."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import chain
from typing import Any, TypeVar

from logit_desktop.engine.threads import map_in_threads, single_threaded_blas

Item = TypeVar("Item")
Result = TypeVar("Result")

# With fewer, handing work to a thread costs more than it saves.
RUN_ROWS = 1 << 15
MOST_RUNS = 64
BLOCK_CELLS = 1 << 16
FEWEST_BLOCK_ROWS = 256


def each_run(work: Callable[[slice], Result], rows: int, least: int = RUN_ROWS) -> list[Result]:
    """What `work` gives for each run of at least `least` rows, in order. No rows are one run."""
    height = max(least, -(-rows // MOST_RUNS))
    runs = [slice(first, first + height) for first in range(0, max(rows, 1), height)]
    return map_in_threads(work, runs)


def block_sum(work: Callable[[slice], Any], rows: int, width: int) -> Any:
    """The total of what `work` gives for each block of a matrix's rows."""
    return sum(_in_blocks(work, sum, rows, width))


def each_block(work: Callable[[slice], Result], rows: int, width: int) -> list[Result]:
    return list(chain(*_in_blocks(work, list, rows, width)))


def _in_blocks(
    work: Callable[[slice], Any], gather: Callable[[Iterator[Any]], Any], rows: int, width: int
) -> list[Any]:
    """A block fits the cache with all its columns. Each run of blocks is gathered as it goes."""
    height = max(BLOCK_CELLS // max(width, 1), FEWEST_BLOCK_ROWS)

    def do_run(run: slice) -> Any:
        start, stop, _ = run.indices(rows)
        return gather(work(slice(at, min(at + height, stop))) for at in range(start, stop, height))

    # Long enough that the runs' width × width sums take less room than the matrix.
    return each_run(do_run, rows, 4 * max(height, width))


def each_of(work: Callable[[Item], Result], items: Sequence[Item], rows: int) -> list[Result]:
    """For items, such as columns, that each take a pass over this many rows."""
    return map_in_threads(work, items) if rows > RUN_ROWS else list(map(work, items))


def own_threads(rows: int) -> AbstractContextManager[None]:
    """For a stretch of work. Between small products, BLAS's threads spin on the cores we need."""
    return single_threaded_blas if rows > FEWEST_BLOCK_ROWS else nullcontext()
