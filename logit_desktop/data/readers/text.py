"""Delimited and space-aligned text, from a file or the clipboard."""

import codecs
import locale
import re
import sys
from collections.abc import Iterator
from dataclasses import replace

import chardet
import clevercsv
import numpy as np

from logit_desktop.data import refusals
from logit_desktop.data.grid import Grid
from logit_desktop.data.options import DELIMITERS, ReadOptions, reread
from logit_desktop.data.readers.splitting import split_lines
from logit_desktop.data.source import PastedText, Source
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import Notice, UserError, quoted

SAMPLE_BYTES = 64_000
SAMPLE_LINES, FEWEST_SAMPLE_LINES, ENOUGH_LETTERS = 100, 30, 4_000
PREVIEW_BYTES = 1_000_000
# Each step over this many bytes is too short for the window to feel it.
STEP_BYTES = 1_000_000
LAST_ASCII = 127
UNICODE_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
MEDIA = {"application/pdf": "a PDF document", "image": "a picture"}
MARKUP = {
    rb"(?i)<(!doctype|html|table|\?xml|meta|head|style)\b": "a web page or an XML file",
    rb'\[?\s*\{\s*"[^"\n]*"\s*:': "a JSON file",
    rb"\{\\rtf": "a word-processor document",
}


def read(source: Source, options: ReadOptions, most_rows: int | None) -> Job[Grid]:
    notices: tuple[Notice, ...] = ()
    if isinstance(source, PastedText):
        data, encoding = source.text.removeprefix("\ufeff").encode(errors="replace"), None
    else:
        with source.open("rb") as file:
            data = file.read(PREVIEW_BYTES if most_rows else -1)
        beyond_ascii = _first_step_beyond_ascii(data)
        encoding = options.encoding or _encoding(source, data, beyond_ascii or 0)
        if beyond_ascii is not None or encoding.lower() not in ("ascii", "utf-8"):
            data = yield from _as_utf8(source, data, encoding, "replace" if most_rows else "strict")
        if not options.encoding and not encoding.lower().startswith(("utf", "ascii")):
            notices = (_legacy_encoding_notice(encoding),)
    if b"\r" in data or b"\0" in data:
        # NUL is the padding of fixed-width exports.
        data = b"".join(
            block.replace(b"\r\n", b"\n").replace(b"\r", b"\n").replace(b"\0", b"")
            for block in _blocks(data)
        )
    if not re.search(rb"\S", data):
        raise refusals.empty(source)
    for pattern, what in MARKUP.items():
        if re.match(pattern, data[:SAMPLE_BYTES].lstrip()):
            raise refusals.not_a_table(source, what)

    delimiter = options.delimiter
    if declared := re.match(rb'(?i)"?sep=([ -~\t])"?[,;\t]*(?=\n)', data):
        delimiter = delimiter or declared[1].decode()
        data = data[declared.end() :]
    delimiter = delimiter or _delimiter(data)
    found = replace(options, encoding=encoding, delimiter=delimiter)
    grid = yield from split_lines(data, delimiter, found, most_rows)
    return replace(grid, notices=notices + grid.notices)


def _blocks(data: bytes) -> Iterator[bytes]:
    """Pieces that never part a CR from its LF."""
    start = 0
    while start < len(data):
        end = start + STEP_BYTES
        end += data[end - 1 : end + 1] == b"\r\n"
        yield data[start:end]
        start = end


def _first_step_beyond_ascii(data: bytes) -> int | None:
    """A single accent far down the file decides its encoding."""
    values, starts = np.frombuffer(data, np.uint8), range(0, len(data), STEP_BYTES)
    return next((at for at in starts if values[at : at + STEP_BYTES].max() > LAST_ASCII), None)


def _encoding(source: Source, data: bytes, start: int) -> str:
    code_page = locale.getencoding() if sys.platform == "win32" else "cp1252"
    sample = data[start : start + STEP_BYTES + SAMPLE_BYTES]
    guess = chardet.detect(
        sample, max_bytes=len(sample), include_encodings=(*UNICODE_ENCODINGS, code_page)
    )
    if guess["encoding"] is None:
        media = guess["mime_type"] or ""
        known = (what for prefix, what in MEDIA.items() if media.startswith(prefix))
        raise refusals.not_a_table(source, next(known, "in a format that cannot be opened here"))
    return guess["encoding"]


def _as_utf8(source: Source, data: bytes, encoding: str, errors: str) -> Job[bytes]:
    converted: list[bytes] = []
    try:
        "".encode(encoding)  # refuses codecs that are not for text
        for text in codecs.iterdecode(_blocks(data), encoding, errors):
            converted.append(text.encode())
            yield Progress(f"Reading {source.name}")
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
    return b"".join(converted).removeprefix(codecs.BOM_UTF8)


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
