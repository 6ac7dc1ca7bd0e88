"""A table piece by piece, with its cells as written."""

from collections.abc import Generator
from dataclasses import replace

import polars as pl

from logit_desktop.data.cells.numbers import SAMPLE_CELLS, evident_mark
from logit_desktop.data.cells.survey import Survey, with_labels
from logit_desktop.data.grid import Grid, Piece
from logit_desktop.data.layout.hindsight import Hindsight
from logit_desktop.data.layout.locate import locate_in_pieces
from logit_desktop.data.opening import Cells
from logit_desktop.data.options import DecimalMark, ReadOptions

# Of a file that had to be read whole, this many cells are passed on at a time.
PIECE_CELLS = 1_000_000


def written_pieces(
    cells: Cells, options: ReadOptions, known: Hindsight
) -> Generator[Piece, None, None]:
    """The last has the notices. After Misjudged, call this again with the same `known`."""
    for piece in locate_in_pieces(cells.pieces(set()), options, known, keep_blank=True):
        grid = piece.grid
        if grid.found.delimiter is not None:
            yield piece
            continue
        grid = replace(grid, columns=tuple(with_labels(raw, options) for raw in grid.columns))
        count, step = len(grid.lines), max(PIECE_CELLS // len(grid.columns), SAMPLE_CELLS)
        for start in range(0, count, step):
            yield Piece(grid.at(slice(start, start + step)), min((start + step) / count, 1))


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
