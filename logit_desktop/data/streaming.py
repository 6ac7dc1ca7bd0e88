"""A table piece by piece, with its cells as written. A text file is never held whole."""

from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, replace

import polars as pl

from logit_desktop.data.cells.numbers import SAMPLE_CELLS, evident_mark
from logit_desktop.data.cells.survey import Survey, with_labels
from logit_desktop.data.formats import TEXT
from logit_desktop.data.grid import Grid, Piece
from logit_desktop.data.layout.hindsight import Hindsight
from logit_desktop.data.layout.locate import locate_in_pieces
from logit_desktop.data.options import DecimalMark, ReadOptions
from logit_desktop.data.reading import format_of_file, read_grid
from logit_desktop.data.source import Source
from logit_desktop.jobs import Job

# Of a file that had to be read whole, this many cells are passed on at a time.
PIECE_CELLS = 1_000_000
FEWEST_PIECE_ROWS = SAMPLE_CELLS


@dataclass(frozen=True)
class Stream:
    """It can be gone through any number of times."""

    options: ReadOptions
    is_ascii: bool
    _cells: Callable[[], Iterable[Piece]]

    def pieces(self, known: Hindsight) -> Generator[Piece, None, None]:
        """The last has the notices. After Misjudged, call this again with the same `known`."""
        for piece in locate_in_pieces(self._cells(), self.options, known, keep_blank=True):
            if piece.grid.found.delimiter is None:
                yield from self._parts(piece.grid)
            else:
                yield piece

    def _parts(self, grid: Grid) -> Iterator[Piece]:
        grid = replace(grid, columns=tuple(with_labels(raw, self.options) for raw in grid.columns))
        count, step = len(grid.lines), max(PIECE_CELLS // len(grid.columns), FEWEST_PIECE_ROWS)
        for start in range(0, count, step):
            yield Piece(grid.at(slice(start, start + step)), min((start + step) / count, 1))


def open_stream(source: Source, options: ReadOptions) -> Job[Stream]:
    if format_of_file(source) is TEXT:
        from logit_desktop.data.readers.text import open_text  # a workbook can do without it

        text = yield from open_text(source, options)
        return Stream(options, text.is_ascii, text.pieces)
    grid = yield from read_grid(source, options)
    words = [f"{raw.name}{raw.value_labels}" for raw in grid.columns]
    texts = [raw.cells for raw in grid.columns if raw.cells.dtype == pl.String]
    is_ascii = "".join(words).isascii() and not any(
        each.str.contains(r"[^\x00-\x7f]").any() for each in texts
    )
    return Stream(options, is_ascii, lambda: [Piece(grid)])


def marks_at_top(first: Grid, options: ReadOptions) -> frozenset[DecimalMark]:
    """The decimal marks that the user chose, or else that the columns' first rows prove."""
    if options.decimal_mark:
        return frozenset([options.decimal_mark])
    tops = [raw.at(slice(SAMPLE_CELLS)) for raw in first.columns if raw.cells.dtype == pl.String]
    marked = [raw for raw in tops if raw.cells.str.contains("[0-9][.,]|[.,][0-9]").any()]
    if not marked:
        return frozenset()
    evident = evident_mark(marked, first.found)
    surveys = (Survey(raw, options, evident) for raw in marked)
    proven = (survey.numerals.proven_mark for survey in surveys if survey.kind == "number")
    return frozenset(filter(None, proven))
