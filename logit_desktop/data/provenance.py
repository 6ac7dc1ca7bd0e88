"""Where a table came from, so that it can be read again."""

import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self

from logit_desktop.data.options import ReadOptions
from logit_desktop.data.source import Source

if TYPE_CHECKING:
    from logit_desktop.data.reading import Reading


@dataclass(frozen=True)
class Provenance:
    """`options` are as they were asked for, and `found` as they were resolved."""

    # None for pasted text that a project has not kept.
    source: Source | None
    options: ReadOptions
    found: ReadOptions
    # Equal if a second reading saw the same rows of the same sheet of an unchanged file.
    fingerprint: str
    # A project may come from anyone, so the path that it names is left alone until the user agrees.
    is_trusted: bool = True

    @classmethod
    def of(cls, reading: "Reading") -> Self:
        source, lines = reading.source, reading.table.lines
        size = modified = 0
        if isinstance(source, Path):
            source, status = source.absolute(), source.stat()
            size, modified = status.st_size, status.st_mtime_ns
        rows = 0 if lines is None else zlib.crc32(lines.astype("<i8").data)
        fingerprint = f"{size} {modified} {rows} {reading.found.sheet or ''}"
        return cls(source, reading.options, reading.found, fingerprint)
