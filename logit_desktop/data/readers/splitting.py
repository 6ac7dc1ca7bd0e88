"""Lines of text into cells, remembering each row's line and how many cells it had.

polars is fast, but pads short lines in silence. So its result for a block of lines is taken only
when counting proves every line regular, and the `csv` module splits the other blocks. Both give
the same cells, so it never matters where a block ends.
"""

import codecs
import csv
import io
import math
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice, zip_longest

import numpy as np
import polars as pl

from logit_desktop.arrays import Indices
from logit_desktop.data.limits import check_shape
from logit_desktop.messages import Notice, UserError, quoted

FIRST_BLOCK_BYTES = 32_000
IRREGULAR_BLOCK_BYTES = 500_000
# A count over this many bytes stays in the processor's cache.
COUNTED_BYTES = 500_000
ALIGNMENT_LINES = 200
BLOCKS_AT_ONCE = 2


@dataclass(frozen=True, eq=False)
class Block:
    cells: pl.DataFrame
    lines: Indices
    widths: Indices
    next_line: int
    notices: tuple[Notice, ...] = ()

    @property
    def usual_width(self) -> int:
        return int(np.bincount(self.widths[-99:]).argmax())


def split_lines(
    texts: Iterator[bytes], delimiter: str, strict: bool, floats: set[int]
) -> Iterator[Block]:
    """Each text is whole lines of UTF-8 that end in LF. Unless `strict`, only show the first.

    The caller may at any time add to `floats` the columns that can just as well come as numbers.
    """
    if len(delimiter.encode()) != 1 or delimiter in '"\r\n':
        raise UserError(
            f"Columns cannot be split at {quoted(delimiter)}. Choose one sign, such as a comma.",
            code="delimiter",
        )
    if delimiter == " ":
        texts, delimiter = _unaligned(texts)
    queue = _Queue(texts)
    if strict:
        queue.put_back(*_parted(queue.take(), FIRST_BLOCK_BYTES))
    block = _split_any(queue, delimiter, 1, strict)
    yield block
    with ThreadPoolExecutor(BLOCKS_AT_ONCE) as pool:
        while strict and queue.has_more():
            split = partial(
                _split_regular, delimiter=delimiter, width=block.usual_width, floats=floats
            )
            cells = queue.split_next(pool, split)
            if cells is not None:
                queue.take()
                lines = block.next_line + np.arange(cells.height)
                block = Block(cells, lines, np.full(cells.height, cells.width), int(lines[-1]) + 1)
            else:
                parts = _parted(queue.take(), IRREGULAR_BLOCK_BYTES, every=True)
                queue.put_back(*parts)
                if len(parts) > 1:
                    continue
                block = _split_any(queue, delimiter, block.next_line, strict)
            yield block


def count_of(data: bytes, sign: str) -> int:
    values = np.frombuffer(data, np.uint8)
    starts = range(0, len(data), COUNTED_BYTES)
    return sum(int(np.count_nonzero(values[at : at + COUNTED_BYTES] == ord(sign))) for at in starts)


@dataclass
class _Waiting:
    text: bytes
    cells: Future[pl.DataFrame | None] | None = None


class _Queue:
    """The text that is still to be split. The next few blocks are split ahead of their turn."""

    def __init__(self, texts: Iterator[bytes]) -> None:
        self._texts = map(_Waiting, texts)
        self._waiting = deque[_Waiting]()

    def has_more(self, count: int = 1) -> bool:
        self._waiting.extend(islice(self._texts, max(count - len(self._waiting), 0)))
        return len(self._waiting) >= count

    def take(self) -> bytes:
        return self._waiting.popleft().text if self.has_more() else b""

    def put_back(self, *texts: bytes) -> None:
        self._waiting.extendleft(_Waiting(text) for text in reversed(texts) if text)

    def split_next(
        self, pool: Executor, split: Callable[[bytes], pl.DataFrame | None]
    ) -> pl.DataFrame | None:
        self.has_more(BLOCKS_AT_ONCE)
        for each in islice(self._waiting, BLOCKS_AT_ONCE):
            each.cells = each.cells or pool.submit(split, each.text)
        assert self._waiting[0].cells is not None
        return self._waiting[0].cells.result()


def _parted(text: bytes, size: int, every: bool = False) -> list[bytes]:
    """Cut at the first line end past `size` bytes or, with `every`, again and again."""
    parts: list[bytes] = []
    start = 0
    while (every or not parts) and 0 < (end := text.find(b"\n", start + size) + 1) < len(text):
        parts.append(text[start:end])
        start = end
    return [*parts, text[start:]]


def _unaligned(texts: Iterator[bytes]) -> tuple[Iterator[bytes], str]:
    """Where wider gaps part the columns, a single space is inside a cell: "General surgery"."""
    first = next(texts)
    top = (line.strip(b" ") for line in first.split(b"\n", ALIGNMENT_LINES)[:ALIGNMENT_LINES])
    sample = list(filter(None, top)) or [b""]

    def lines_alike(gap: bytes) -> int:
        return int(np.bincount([len(re.findall(gap, line)) for line in sample])[1:].max(initial=0))

    has_wide_gaps = lines_alike(rb" {2,}") >= max(lines_alike(rb" +"), len(sample) / 2)

    def trimmed(text: bytes) -> bytes:
        lines: Iterable[bytes] = (line.strip(b" \n") + b"\n" for line in io.BytesIO(text))
        if has_wide_gaps:
            lines = (re.sub(rb" {2,}", b"\t", line) for line in lines)
        return b"".join(lines)

    return map(trimmed, chain([first], texts)), "\t" if has_wide_gaps else " "


def _split_regular(
    text: bytes, delimiter: str, width: int, floats: set[int]
) -> pl.DataFrame | None:
    has_quotes = b'"' in text
    if delimiter == " " or text.startswith(codecs.BOM_UTF8):
        return None
    if has_quotes and (_has_padded_quotes(text, delimiter) or count_of(text, '"') % 2):
        return None
    cells = _parsed(text, delimiter, width, floats)
    if cells is None and floats:
        floats.clear()  # or a file with many NAs would be split twice throughout
        cells = _parsed(text, delimiter, width, floats)
    if cells is None:
        return None
    # polars refuses a long line, so with the right total of delimiters no line is short either.
    surplus = count_of(text, delimiter) - cells.height * (width - 1)
    if has_quotes:
        inside = cells.select(pl.col(pl.String).str.count_matches(delimiter, literal=True).sum())
        surplus -= sum(inside.row(0))
    if surplus or cells.height != count_of(text, "\n"):
        return None
    has_empty = has_quotes and b'""' in text
    return cells.with_columns(pl.col(pl.String).replace("", None)) if has_empty else cells


def _parsed(text: bytes, delimiter: str, width: int, floats: set[int]) -> pl.DataFrame | None:
    schema = {str(at): pl.Float64 if at in floats else pl.String for at in range(width)}
    try:
        cells = pl.read_csv(text, has_header=False, separator=delimiter, schema=schema)
    except (pl.exceptions.PolarsError, OSError):  # it takes text that starts with x^ for a zip
        return None
    # Cells such as "inf" and "NaN" are needed as they were written.
    return (
        cells
        if all(math.isfinite(each.sum()) for each in cells if each.dtype == pl.Float64)
        else None
    )


def _has_padded_quotes(text: bytes, delimiter: str) -> bool:
    starts = (f'{delimiter} "'.encode(), b'  "', b'\n "')
    return b' "' in text and (text.startswith(b' "') or any(each in text for each in starts))


def _split_any(queue: _Queue, delimiter: str, line: int, strict: bool) -> Block:
    """The next text, and as much of what follows as its last row takes."""
    text = queue.take()
    stream, is_last_row = io.BytesIO(text), False
    record_lines: list[str] = []

    def decoded() -> Iterator[str]:
        nonlocal stream, is_last_row
        while True:
            for raw in stream:
                is_last_row = is_last_row or stream.tell() == len(text)
                record_lines.append(raw.decode())
                yield record_lines[-1]
            if not queue.has_more():
                return
            stream = io.BytesIO(queue.take())

    rows: list[list[str]] = []
    lines: list[int] = []
    notices: list[Notice] = []
    quote = '"' if strict or count_of(text, '"') % 2 == 0 else None
    try:
        for row in csv.reader(
            decoded(), delimiter=delimiter, skipinitialspace=True, quotechar=quote
        ):
            if strict and (len(record_lines) > 1 or (row and row[-1].endswith("\n"))):
                notices += _check_long_quote(record_lines, delimiter, len(row), line)
            rows.append(_with_spaces(row, record_lines, delimiter) if strict else row)
            lines.append(line)
            line += len(record_lines)
            record_lines.clear()
            if is_last_row:
                break
    except csv.Error:
        raise UserError(
            f'A quotation mark (") opens on line {line} and is not closed properly, so the lines '
            "below it cannot be told apart. Remove or close it, and open the file again."
            if '"' in record_lines[0]
            else f"Line {line} has a cell of more than {csv.field_size_limit():,} characters, "
            "which is too long for a table.",
            code="unclosed-quote",
        ) from None
    queue.put_back(stream.read())
    widths = np.fromiter(map(len, rows), np.intp, len(rows)).clip(1)
    check_shape(len(rows) - 1, int(widths.max()))
    columns = list(zip_longest(*rows)) or [(None,) * len(rows)]
    cells = pl.DataFrame(
        [
            pl.Series(str(position), [cell or None for cell in column], pl.String)
            for position, column in enumerate(columns)
        ]
    )
    return Block(cells, np.array(lines), widths, line, tuple(notices[:1]))


def _with_spaces(row: list[str], texts: list[str], delimiter: str) -> list[str]:
    """Spaces were skipped only to find padded quotation marks. Without any, they are put back."""
    record = "".join(texts)
    if delimiter == " " or not (record[0] == " " or f"{delimiter} " in record):
        return row
    if _has_padded_quotes(record.encode(), delimiter):
        return row
    return next(csv.reader(texts, delimiter=delimiter))


def _check_long_quote(texts: list[str], delimiter: str, width: int, line: int) -> list[Notice]:
    """A quoted cell may hold line breaks, but a stray quotation mark swallows whole rows."""
    next(csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=True))
    if width < 2 or any(text.count(delimiter) < width - 1 for text in texts):
        return []
    message = (
        f"Lines {line} to {line + len(texts) - 1} were read as one row, because quotation marks "
        '(") join them. They look like separate rows: if they are, remove the marks from the file.'
    )
    return [Notice("joined-lines", message)]
