"""A source's cells, from the reader for its format."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import Protocol

import polars as pl

from logit_desktop.data import limits, refusals
from logit_desktop.data.formats import TEXT, Format, format_of
from logit_desktop.data.grid import Grid, Piece
from logit_desktop.data.options import ReadOptions
from logit_desktop.data.source import PastedText, Source
from logit_desktop.jobs import Job

SIGNATURE_BYTES = 64


class Cells(Protocol):
    """They can be gone through any number of times."""

    @property
    def line_count(self) -> int: ...

    @property
    def is_ascii(self) -> bool: ...

    def pieces(self, floats: set[int]) -> Iterable[Piece]:
        """Columns whose positions are put in `floats` may from then on come as numbers."""


def open_cells(source: Source, options: ReadOptions) -> Job[Cells]:
    """Only text comes in several pieces, and is never held whole."""
    if _format_of(source) is TEXT:
        from logit_desktop.data.readers.text import open_text  # a workbook can do without it

        return (yield from open_text(source, options))
    return _Whole((yield from read_grid(source, options)))


def read_grid(source: Source, options: ReadOptions, most_rows: int | None = None) -> Job[Grid]:
    file_format = _format_of(source)
    if file_format is not TEXT:
        check_size(source)
    reader = import_module(f"logit_desktop.data.readers.{file_format.reader}")
    with refusals.opening(source):
        grid: Grid = yield from reader.read(source, options, most_rows)
    return grid


def check_size(source: Source) -> None:
    if not isinstance(source, PastedText):
        with refusals.opening(source):
            limits.check_file_size(source.stat().st_size)


def _format_of(source: Source) -> Format:
    if isinstance(source, PastedText):
        return TEXT
    with refusals.opening(source), source.open("rb") as file:
        first_bytes = file.read(SIGNATURE_BYTES)
    if not first_bytes:
        raise refusals.empty(source)
    return format_of(source.suffix, first_bytes)


@dataclass(frozen=True)
class _Whole:
    grid: Grid

    @property
    def line_count(self) -> int:
        return len(self.grid.lines)

    @cached_property
    def is_ascii(self) -> bool:
        columns = self.grid.columns
        texts = (raw.cells for raw in columns if raw.cells.dtype == pl.String)
        return all(f"{raw.name}{raw.value_labels}".isascii() for raw in columns) and not any(
            each.str.contains(r"[^\x00-\x7f]").any() for each in texts
        )

    def pieces(self, floats: set[int]) -> Iterable[Piece]:
        return [Piece(self.grid)]
