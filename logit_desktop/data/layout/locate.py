"""Cuts the table out of a grid, whole or piece by piece, and says what was left out."""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from logit_desktop.arrays import Indices
from logit_desktop.data.grid import Grid, Piece, RawColumn, first_of_each_code
from logit_desktop.data.layout import asides
from logit_desktop.data.layout.header import column_names
from logit_desktop.data.layout.hindsight import Hindsight, Misjudged
from logit_desktop.data.layout.left_out import LeftOut
from logit_desktop.data.layout.profile import SAMPLE_ROWS, Profile
from logit_desktop.data.layout.ragged import WidthCheck
from logit_desktop.data.layout.sums import Sums
from logit_desktop.data.layout.top import read_top, require_rows
from logit_desktop.data.options import DELIMITERS, NO_HEADER, ReadOptions, reread
from logit_desktop.data.unreadable import excerpt
from logit_desktop.messages import Notice

# The top of the table is judged by this many rows, however the file is cut into pieces.
HEAD_ROWS = 5_000


def locate_in_pieces(
    pieces: Iterable[Piece], options: ReadOptions, known: Hindsight, keep_blank: bool = False
) -> Generator[Piece, None, None]:
    """Named columns, and only the rows that are data. The last piece has all the notices.

    `keep_blank` keeps rows of empty cells among the data, so that scores line up with the file.
    """
    locator = None
    for stretch, is_last in _stretches(pieces, options):
        if stretch.grid.named:
            yield Piece(_with_tidy_names(stretch.grid, options))
            return
        locator = locator or _Locator(stretch, options, known, keep_blank)
        if grid := locator.cut(stretch, is_last):
            yield Piece(grid, 1 if is_last else stretch.fraction)


@dataclass(frozen=True, eq=False)
class _Stretch:
    grid: Grid
    blank: Indices
    fraction: float

    @property
    def rows(self) -> Indices:
        rows = np.arange(len(self.grid.lines))
        return np.delete(rows, self.blank) if len(self.blank) else rows


def _stretches(pieces: Iterable[Piece], options: ReadOptions) -> Iterator[tuple[_Stretch, bool]]:
    """Pieces joined so that the first holds the whole head, and the last all closing rows."""
    held: list[_Stretch] = []
    coming: list[_Stretch] = []
    head_lacks, coming_count = HEAD_ROWS, 0
    for piece in pieces:
        grid = piece.grid
        blank = np.arange(0) if grid.named else asides.blank_rows(grid)
        stretch = _Stretch(grid, blank, piece.fraction)
        if head_lacks > 0:
            held.append(stretch)
            head_lacks -= int((grid.lines[stretch.rows] >= (options.header_row or 0)).sum())
            continue
        coming.append(stretch)
        coming_count += len(grid.lines) - len(blank)
        if coming_count > asides.MOST_CLOSING_ROWS:
            yield _joined(held), False
            held, coming, coming_count = coming, [], 0
    yield _joined(held + coming), True


def _joined(stretches: list[_Stretch]) -> _Stretch:
    starts = np.cumsum([0, *(len(each.grid.lines) for each in stretches)])
    blank = np.concatenate([each.blank + at for each, at in zip(stretches, starts, strict=False)])
    return _Stretch(Grid.joined([each.grid for each in stretches]), blank, stretches[-1].fraction)


def _with_tidy_names(grid: Grid, options: ReadOptions) -> Grid:
    require_rows(grid.lines if grid.columns else grid.lines[:0])
    names = column_names([column.name for column in grid.columns], options)
    named = (replace(old, name=new) for old, new in zip(grid.columns, names, strict=True))
    return replace(grid, columns=tuple(named))


class _Locator:
    def __init__(
        self, first: _Stretch, options: ReadOptions, known: Hindsight, keep_blank: bool
    ) -> None:
        self._options, self._known, self._keep_blank = options, known, keep_blank
        head, rows = first.grid, first.rows
        count = int(np.searchsorted(head.lines[rows], options.header_row or 0)) + HEAD_ROWS
        if len(rows) > count:
            head, rows = head.at(slice(rows[count - 1] + 1)), rows[:count]
            if head.widths is not None:
                head = replace(head, columns=head.columns[: head.widths.max()])
        self._top = top = read_top(head, rows, options)
        self._sums = Sums(top.grid, top.rows, top.profile.valued, known)
        self._widths: WidthCheck | None = None
        self._is_first = True
        self._names: list[str] = []
        self._grid_notices: tuple[Notice, ...] = ()
        self._totals = LeftOut("totals", "left out as a total or summary")
        self._notes = LeftOut("notes", "left out as a note below the table")
        self._repeats = LeftOut("repeated-header", "left out as a repeat of the header")

    def cut(self, stretch: _Stretch, is_last: bool) -> Grid | None:
        grid, rows = stretch.grid.widened(len(self._top.names)), stretch.rows
        self._grid_notices = first_of_each_code(self._grid_notices + grid.notices)
        if self._is_first:
            rows = rows[np.searchsorted(rows, self._top.rows[0]) :]
        if not self._options.keep_all_rows:
            rows = self._without_asides(grid, rows, is_last)
        if self._is_first:
            require_rows(rows)
        is_even = self._check_widths(grid, rows, is_last)
        if self._keep_blank:
            rows = self._with_blank(grid, rows, stretch.blank, is_last)
        # After an uneven line, the rest is looked at only to say how many more there are.
        table = self._table(grid, rows, is_last) if is_even and (len(rows) or is_last) else None
        self._is_first = False
        return table

    def _without_asides(self, grid: Grid, rows: Indices, is_last: bool) -> Indices:
        profile, names = self._top.profile, self._top.names
        totals: list[int] = []
        if is_last:
            totals, notes = asides.closing_rows(grid, profile, rows, self._sums)
            rows = rows[: len(rows) - len(totals) - len(notes)]
            self._notes.add(grid, notes)
        else:
            self._sums.pass_over(grid, rows)
        within = [] if self._known.labels_are_levels else asides.subtotals(grid, profile, rows)
        if within is None:
            self._known.labels_are_levels, within = True, []
            if self._totals.count:
                raise Misjudged
        repeats = asides.repeated_headers(grid, names, rows) if any(names) else []
        self._totals.add(grid, within + totals)
        self._repeats.add(grid, repeats)
        return rows[~np.isin(rows, within + repeats)] if within or repeats else rows

    def _check_widths(self, grid: Grid, rows: Indices, is_last: bool) -> bool:
        top = self._top
        if grid.widths is None or top.grid.widths is None:
            return True
        if self._widths is None:
            width = None if top.header is None else int(top.grid.widths[top.header])
            self._widths = WidthCheck(top.names, width, grid.widths[rows], self._options)
        self._widths.look_at(grid, rows)
        if is_last and self._widths.uneven_count:
            raise self._widths.refusal()
        return not self._widths.uneven_count

    def _with_blank(self, grid: Grid, rows: Indices, blank: Indices, is_last: bool) -> Indices:
        top = self._top
        if self._is_first:
            blank = blank[blank > rows[0]]
        if is_last:
            blank = blank[blank < rows.max(initial=0)]
        if grid.widths is not None and top.grid.widths is not None:
            # A line with nothing on it is only spacing, unless the table has one column.
            blank = blank[grid.widths[blank] >= top.grid.widths[top.rows[0]]]
        return np.union1d(rows, blank) if len(blank) else rows

    def _table(self, grid: Grid, rows: Indices, is_last: bool) -> Grid:
        top, known = self._top, self._known
        if len(rows) < len(grid.lines):
            is_unbroken = len(rows) and rows[-1] - rows[0] + 1 == len(rows)
            grid = grid.at(slice(rows[0], rows[-1] + 1) if is_unbroken else rows)
        unnamed = {at for at, name in enumerate(top.names) if not name} - known.filled
        if filled := {at for at in unnamed if not _is_empty(grid.columns[at])}:
            known.filled |= filled
            if not self._is_first:
                raise Misjudged
        kept = [at for at, name in enumerate(top.names) if name or at in known.filled]
        if self._is_first:
            self._names = column_names([top.names[at] for at in kept], self._options)
        columns = tuple(
            replace(grid.columns[at], name=name, label=about.label, unit=about.unit)
            for at, name in zip(kept, self._names, strict=True)
            for about in [top.grid.columns[at]]
        )
        header_row = NO_HEADER if top.header is None else int(top.grid.lines[top.header])
        return replace(
            grid,
            columns=columns,
            found=replace(grid.found, header_row=header_row),
            named=True,
            widths=None,
            notices=self._notices() if is_last else (),
        )

    def _notices(self) -> tuple[Notice, ...]:
        top = self._top
        return (
            *self._grid_notices,
            *top.notices,
            *(each.notice() for each in (self._totals, self._notes, self._repeats) if each.count),
            *_splitting_notices(top.grid, top.profile, self._names, self._options),
        )


def _splitting_notices(
    grid: Grid, profile: Profile, names: list[str], options: ReadOptions
) -> list[Notice]:
    """Signs that the lines were not split where their author meant them to be."""
    if options.delimiter:
        return []
    if len(names) == 1 and (signs := [sign for sign in ",;|" if sign in names[0]]):
        message = (
            f"There is only one column, {excerpt(names[0])}, which looks like several joined by "
            f"{DELIMITERS[signs[0]]}. Split it with the spreadsheet’s Text to Columns, and save it."
        )
        return [Notice("one-column", message)]
    if grid.found.delimiter == " " and not profile.valued:
        remedy = reread("Read it as a single column", delimiter="\t")
        return [
            Notice("split-at-spaces", "The lines were split into columns at spaces.", (remedy,))
        ]
    return []


def _is_empty(column: RawColumn) -> bool:
    return all(asides.is_blank(cells).all() for cells in (column.cells[:SAMPLE_ROWS], column.cells))
