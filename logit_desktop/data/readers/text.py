"""Delimited and space-aligned text, from a file or the clipboard."""

import codecs
import io
import locale
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import BinaryIO

import chardet
import clevercsv
import numpy as np

from logit_desktop.data import refusals
from logit_desktop.data.grid import Grid, Piece, RawColumn
from logit_desktop.data.options import DELIMITERS, ReadOptions, reread
from logit_desktop.data.readers.splitting import count_of, split_lines
from logit_desktop.data.source import PastedText, Source
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import Notice, UserError, quoted

SAMPLE_BYTES = 64_000
SAMPLE_LINES, FEWEST_SAMPLE_LINES, ENOUGH_LETTERS = 100, 30, 4_000
PREVIEW_BYTES = 1_000_000
# Each step over this many bytes is too short for the window to feel it.
STEP_BYTES = 1_000_000
BLOCK_BYTES = 4_000_000
_CERTAIN = ("utf", "ascii")
UNICODE_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
MEDIA = {"application/pdf": "a PDF document", "image": "a picture"}
MARKUP = {
    rb"(?i)<(!doctype|html|table|\?xml|meta|head|style)\b": "a web page or an XML file",
    rb'\[?\s*\{\s*"[^"\n]*"\s*:': "a JSON file",
    rb"\{\\rtf": "a word-processor document",
}


def read(source: Source, options: ReadOptions, most_rows: int | None) -> Job[Grid]:
    text = yield from open_text(source, options, is_preview=bool(most_rows))
    return Grid.joined([piece.grid for piece in text.pieces(set())])


@dataclass(frozen=True)
class Text:
    """A text whose encoding is known, and that can be gone through without being held whole."""

    source: Source
    options: ReadOptions
    encoding: str
    is_ascii: bool
    line_count: int
    is_preview: bool

    def pieces(self, floats: set[int]) -> Iterator[Piece]:
        with refusals.opening(self.source), _opened(self.source, self.is_preview) as file:
            yield from self._pieces(file, floats)

    def _pieces(self, file: BinaryIO, floats: set[int]) -> Iterator[Piece]:
        steps = _steps(file)
        if not (self.is_ascii and self.encoding.lower() in ("ascii", "utf-8")):
            errors = "replace" if self.is_preview else "strict"
            steps = _as_utf8(self.source, steps, self.encoding, errors)
        texts = _whole_lines(_with_plain_line_ends(steps))
        top = self._top(texts)
        delimiter = self.options.delimiter
        if declared := re.match(rb'(?i)"?sep=([ -~\t])"?[,;\t]*(?=\n)', top):
            delimiter = delimiter or declared[1].decode()
            top = top[declared.end() :]
        delimiter = delimiter or _delimiter(top)
        encoding = None if isinstance(self.source, PastedText) else self.encoding
        found = replace(self.options, encoding=encoding, delimiter=delimiter)
        starts_quoted = bool(re.match(rb'".*"\n"', top))
        is_guessed = not (self.options.encoding or self.encoding.lower().startswith(_CERTAIN))
        notices = (_legacy_encoding_notice(self.encoding),) if is_guessed else ()
        for block in split_lines(chain([top], texts), delimiter, not self.is_preview, floats):
            grid = Grid(
                columns=tuple(RawColumn("", column) for column in block.cells),
                lines=block.lines,
                found=found,
                line_word="line",
                widths=block.widths,
                starts_quoted=starts_quoted,
                notices=notices + block.notices,
            )
            yield Piece(grid, min((block.next_line - 1) / max(self.line_count, 1), 1))

    def _top(self, texts: Iterator[bytes]) -> bytes:
        """Enough of the start to tell how the text is laid out."""
        top = b""
        for text in texts:
            top += text
            if len(top) > SAMPLE_BYTES and re.search(rb"\S", text):
                break
        if not re.search(rb"\S", top):
            raise refusals.empty(self.source)
        for pattern, what in MARKUP.items():
            if re.match(pattern, top[:SAMPLE_BYTES].lstrip()):
                raise refusals.not_a_table(self.source, what)
        return top


def open_text(source: Source, options: ReadOptions, is_preview: bool = False) -> Job[Text]:
    """A single accent far down the file decides its encoding, so all of it is looked through."""
    beyond_ascii, size, line_count = None, 0, 0
    with refusals.opening(source), _opened(source, is_preview) as file:
        for step in _steps(file):
            if beyond_ascii is None and not step.isascii():
                beyond_ascii = size
            size, line_count = (
                size + len(step),
                line_count + (count_of(step, "\n") or count_of(step, "\r")),
            )
            yield Progress(f"Reading {source.name}")
        file.seek(beyond_ascii or 0)
        encoding = "utf-8" if isinstance(source, PastedText) else options.encoding
        encoding = encoding or _encoding(
            source, file.read(SAMPLE_BYTES + STEP_BYTES * (beyond_ascii is not None))
        )
    return Text(source, options, encoding, beyond_ascii is None, line_count, is_preview)


def _opened(source: Source, is_preview: bool) -> BinaryIO:
    if isinstance(source, PastedText):
        return io.BytesIO(source.text.encode(errors="replace"))
    if not is_preview:
        return source.open("rb")
    with source.open("rb") as file:
        return io.BytesIO(file.read(PREVIEW_BYTES))


def _steps(file: BinaryIO) -> Iterator[bytes]:
    while step := file.read(STEP_BYTES):
        yield step


def _with_plain_line_ends(steps: Iterable[bytes]) -> Iterator[bytes]:
    is_after_cr = False
    for step in steps:
        rest = step.removeprefix(b"\n") if is_after_cr else step
        is_after_cr = step.endswith(b"\r")
        if b"\r" in rest:
            # Striking one byte out is several times quicker than replacing a pair.
            values = np.frombuffer(rest, np.uint8)
            is_lone = is_after_cr or ((values[:-1] == 13) & (values[1:] != 10)).any()
            rest = (
                rest.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
                if is_lone
                else rest.replace(b"\r", b"")
            )
        # NUL is the padding of fixed-width exports.
        yield rest.replace(b"\0", b"") if b"\0" in rest else rest


def _whole_lines(steps: Iterable[bytes]) -> Iterator[bytes]:
    held: list[bytes | memoryview] = []
    size = 0
    for step in steps:
        size += len(step)
        if size >= BLOCK_BYTES and (end := step.rfind(b"\n") + 1):
            yield b"".join([*held, memoryview(step)[:end]])
            held, size = [step[end:]], len(step) - end
        else:
            held.append(step)
    if rest := b"".join(held):
        yield rest if rest.endswith(b"\n") else rest + b"\n"


def _encoding(source: Source, sample: bytes) -> str:
    code_page = locale.getencoding() if sys.platform == "win32" else "cp1252"
    guess = chardet.detect(
        sample, max_bytes=len(sample), include_encodings=(*UNICODE_ENCODINGS, code_page)
    )
    if guess["encoding"] is None:
        media = guess["mime_type"] or ""
        known = (what for prefix, what in MEDIA.items() if media.startswith(prefix))
        raise refusals.not_a_table(source, next(known, "in a format that cannot be opened here"))
    return guess["encoding"]


def _as_utf8(source: Source, steps: Iterable[bytes], encoding: str, errors: str) -> Iterator[bytes]:
    try:
        "".encode(encoding)  # refuses codecs that are not for text
        for count, text in enumerate(codecs.iterdecode(steps, encoding, errors)):
            yield (text if count else text.removeprefix("\ufeff")).encode()
    except LookupError:
        raise UserError(
            f"There is no encoding called {quoted(encoding)}. "
            "Usual ones are UTF-8, UTF-16 and Windows-1252.",
            code="encoding",
        ) from None
    except UnicodeError:
        raise UserError(
            f"Some letters in {quoted(source.name)} are not valid in the encoding {encoding}. "
            "Choose the encoding that it was saved in, or save it again as “CSV UTF-8”.",
            code="encoding",
        ) from None


def _legacy_encoding_notice(encoding: str) -> Notice:
    return Notice(
        "encoding",
        f"Letters beyond A to Z were read in the encoding {encoding}. If names look garbled, "
        "choose another encoding, or save the file again as “CSV UTF-8”.",
        severity="info",
    )


def _delimiter(data: bytes) -> str:
    lines = data[:SAMPLE_BYTES].decode(errors="ignore").split("\n")
    if len(data) > SAMPLE_BYTES and len(lines) > 1:
        lines.pop()  # cut off in the middle
    lines = [line for line in lines if line.strip()][:SAMPLE_LINES]
    # Long lines have many delimiters each, so fewer of them say as much, and much sooner.
    enough = ENOUGH_LETTERS // max(map(len, lines[-FEWEST_SAMPLE_LINES:]), default=1)
    sample = "\n".join(lines[: max(enough, FEWEST_SAMPLE_LINES)])
    dialect = clevercsv.Detector().detect(sample, delimiters=list(DELIMITERS))
    if dialect is None:
        raise UserError(
            "It is not clear what separates the columns of this file.",
            *(
                reread(f"Split at {name}", delimiter=sign)
                for sign, name in DELIMITERS.items()
                if sign in sample
            ),
            code="ambiguous",
        )
    # A single column has no delimiter, and a tab is the sign least likely to be in its cells.
    return dialect.delimiter or "\t"
