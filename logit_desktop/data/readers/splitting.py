"""Lines of text into cells, remembering each row's line and how many cells it had.

polars is fast, but pads short lines in silence. So its result for a block of lines is taken only
when counting proves every line regular, and the `csv` module splits the other blocks.
"""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np
import polars as pl

from logit_desktop.arrays import Indices
from logit_desktop.data.grid import Grid, RawColumn
from logit_desktop.data.limits import check_shape
from logit_desktop.data.options import ReadOptions
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import Notice, UserError, quoted

FIRST_BLOCK_BYTES = 32_000
BLOCK_BYTES = 8_000_000
IRREGULAR_BLOCK_BYTES = 500_000
# A count over this many bytes stays in the processor's cache.
COUNTED_BYTES = 500_000
ALIGNMENT_LINES = 200
BLOCKS_AT_ONCE = 2
SPLITTING = "Splitting lines into cells"


@dataclass(frozen=True, eq=False)
class _Block:
    cells: pl.DataFrame
    lines: Indices
    widths: Indices
    end: int
    next_line: int
    notices: tuple[Notice, ...] = ()


def split_lines(
    data: bytes, delimiter: str, found: ReadOptions, most_rows: int | None
) -> Job[Grid]:
    """`data` is UTF-8, with LF line ends. With `most_rows`, show the start and refuse nothing."""
    if len(delimiter.encode()) != 1 or delimiter in '"\r\n':
        raise UserError(
            f"Columns cannot be split at {quoted(delimiter)}. Choose one sign, such as a comma.",
            code="delimiter",
        )
    if delimiter == " ":
        data, delimiter = _unaligned(data)
    if not data.endswith(b"\n"):
        data = b"".join([data, b"\n"])  # unlike +, this lets other threads run
    size = len(data) if most_rows else FIRST_BLOCK_BYTES
    blocks = [_split_any(data, delimiter, 0, size, 1, strict=not most_rows)]
    if not most_rows:
        check_shape(_count(data, "\n") - 1, _usual_width(blocks[0]))
    while (last := blocks[-1]).end < len(data):
        yield Progress(SPLITTING, last.end / len(data))
        width = _usual_width(last)
        yield from _add_regular(blocks, data, delimiter, width)
        if (last := blocks[-1]).end < len(data):
            end = _line_end(data, last.end + IRREGULAR_BLOCK_BYTES)
            cells = _split_regular(data, delimiter, last.end, end, width)
            blocks.append(
                _split_any(data, delimiter, last.end, IRREGULAR_BLOCK_BYTES, last.next_line)
                if cells is None
                else _regular_block(cells, last, end)
            )
    widths = np.concatenate([block.widths for block in blocks])
    check_shape(len(widths) - 1, int(widths.max()))
    cells = pl.concat([block.cells for block in blocks], how="diagonal", rechunk=False)
    return Grid(
        columns=tuple(RawColumn("", column) for column in cells),
        lines=np.concatenate([block.lines for block in blocks]),
        found=found,
        line_word="line",
        widths=widths,
        starts_quoted=bool(re.match(rb'".*"\n"', data)),
        notices=tuple(notice for block in blocks for notice in block.notices)[:1],
    )


def _unaligned(data: bytes) -> tuple[bytes, str]:
    """Where wider gaps part the columns, a single space is inside a cell: "General surgery"."""
    lines = [line.strip(b" ") for line in data.split(b"\n")]
    sample = [line for line in lines[:ALIGNMENT_LINES] if line] or [b""]

    def lines_alike(gap: bytes) -> int:
        return int(np.bincount([len(re.findall(gap, line)) for line in sample])[1:].max(initial=0))

    if lines_alike(rb" {2,}") >= max(lines_alike(rb" +"), len(sample) / 2):
        return b"\n".join(re.sub(rb" {2,}", b"\t", line) for line in lines), "\t"
    return b"\n".join(lines), " "


def _usual_width(block: _Block) -> int:
    return max(int(np.median(block.widths[-99:])), 1)


def _count(data: bytes, sign: str) -> int:
    values = np.frombuffer(data, np.uint8)
    starts = range(0, len(data), COUNTED_BYTES)
    return sum(int(np.count_nonzero(values[at : at + COUNTED_BYTES] == ord(sign))) for at in starts)


def _line_end(data: bytes, position: int) -> int:
    return data.find(b"\n", position) + 1 or len(data)


def _add_regular(blocks: list[_Block], data: bytes, delimiter: str, width: int) -> Job[None]:
    """Add large blocks until one is irregular. One is counted while the next is being split."""
    pending = deque[tuple[Future[pl.DataFrame | None], int]]()
    start, ahead = blocks[-1].end, 1
    with ThreadPoolExecutor(BLOCKS_AT_ONCE) as pool:
        while pending or start < len(data):
            while start < len(data) and len(pending) < ahead:
                end = _line_end(data, start + BLOCK_BYTES)
                pending.append(
                    (pool.submit(_split_regular, data, delimiter, start, end, width), end)
                )
                start = end
            future, end = pending.popleft()
            if (cells := future.result()) is None:
                return
            blocks.append(_regular_block(cells, blocks[-1], end))
            ahead = BLOCKS_AT_ONCE  # only now, or an irregular file would waste twice the work
            yield Progress(SPLITTING, end / len(data))


def _regular_block(cells: pl.DataFrame, previous: _Block, end: int) -> _Block:
    lines = previous.next_line + np.arange(cells.height)
    return _Block(cells, lines, np.full(cells.height, cells.width), end, int(lines[-1]) + 1)


def _split_regular(
    data: bytes, delimiter: str, start: int, end: int, width: int
) -> pl.DataFrame | None:
    text = data[start:end]
    has_quotes = b'"' in text
    padded_quotes = has_quotes and (f'{delimiter} "'.encode() in text or b'  "' in text)
    if delimiter == " " or padded_quotes or (has_quotes and _count(text, '"') % 2):
        return None
    try:
        schema = {str(position): pl.String for position in range(width)}
        cells = pl.read_csv(text, has_header=False, separator=delimiter, schema=schema)
    except pl.exceptions.PolarsError:
        return None
    # polars refuses a long line, so with the right total of delimiters no line is short either.
    surplus = _count(text, delimiter) - cells.height * (width - 1)
    if has_quotes:
        inside = cells.select(pl.all().str.count_matches(delimiter, literal=True).sum())
        surplus -= sum(inside.row(0))
    return None if surplus or cells.height != _count(text, "\n") else cells


def _split_any(
    data: bytes, delimiter: str, start: int, size: int, line: int, strict: bool = True
) -> _Block:
    stream = io.BytesIO(data)
    stream.seek(start)
    record_lines: list[str] = []

    def decoded() -> Iterator[str]:
        for raw in stream:
            record_lines.append(raw.decode())
            yield record_lines[-1]

    rows: list[list[str]] = []
    lines: list[int] = []
    notices: list[Notice] = []
    quote = '"' if strict or _count(data, '"') % 2 == 0 else None
    try:
        for row in csv.reader(
            decoded(), delimiter=delimiter, skipinitialspace=True, quotechar=quote
        ):
            if strict and (len(record_lines) > 1 or (row and row[-1].endswith("\n"))):
                notices += _check_long_quote(record_lines, delimiter, len(row), line)
            rows.append(row)
            lines.append(line)
            line += len(record_lines)
            record_lines.clear()
            if stream.tell() >= start + size:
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
    widths = np.fromiter(map(len, rows), np.intp, len(rows))
    check_shape(len(rows) - 1, int(widths.max()))
    columns = list(zip_longest(*rows)) or [(None,) * len(rows)]
    cells = pl.DataFrame(
        {
            str(position): pl.Series([cell or None for cell in column], dtype=pl.String)
            for position, column in enumerate(columns)
        }
    )
    return _Block(cells, np.array(lines), widths, stream.tell(), line, tuple(notices))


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
