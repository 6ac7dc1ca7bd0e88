"""The job that reads a file, scores it and writes it, a piece at a time.

What is written first can depend on what is read last: there is a column of problems only if some
row has one. Such a discovery starts the file again, so the result never depends on the pieces.
"""

from contextlib import ExitStack, closing, suppress
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import numpy as np

from logit_desktop.analysis.batch.entries import (
    Entries,
    Fault,
    Marks,
    category_entries,
    number_entries,
)
from logit_desktop.analysis.batch.tally import Tally
from logit_desktop.analysis.corrections import NO_CORRECTIONS, Corrections
from logit_desktop.analysis.scoring import answer_columns, matched_names, options_for
from logit_desktop.arrays import Indices
from logit_desktop.data.cells.amounts import Amounts
from logit_desktop.data.cells.missing import missing_notices
from logit_desktop.data.cells.notation import mark_question
from logit_desktop.data.columns import CategoryColumn, Column, TextColumn
from logit_desktop.data.export import (
    Adding,
    Destination,
    Rows,
    check_destination,
    is_workbook,
    writing,
)
from logit_desktop.data.grid import Grid, RawColumn
from logit_desktop.data.layout.hindsight import Hindsight, Misjudged
from logit_desktop.data.numerals import OTHER_MARK
from logit_desktop.data.opening import Cells, open_cells
from logit_desktop.data.options import AUTOMATIC, DecimalMark, ReadOptions
from logit_desktop.data.streaming import marks_at_top, written_pieces
from logit_desktop.data.units import stated_unit
from logit_desktop.data.unreadable import excerpt
from logit_desktop.data.written import Style
from logit_desktop.digits import exact
from logit_desktop.files import refuse_to_overwrite
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import Notice, UserError, listed, quoted
from logit_desktop.model.model import Model
from logit_desktop.model.predictors import CategoryPredictor, NumberPredictor

LONGEST_QUOTE = 60


def score_file(
    model: Model,
    source: Path,
    destination: Destination | None,
    options: ReadOptions = AUTOMATIC,
    corrections: Corrections = NO_CORRECTIONS,
) -> Job[Tally]:
    """Without a destination, only find out what the result would be."""
    if isinstance(destination, Path):
        refuse_to_overwrite(destination, source)
    check_destination(destination)
    options = options_for(model, options)
    cells = yield from open_cells(source, options)
    scorer = _Scorer(model, source.name, cells, options, corrections, destination)
    if isinstance(destination, Path) and not is_workbook(destination):
        return (yield from scorer.settle(is_writing=True))
    # A stream cannot be started again and a workbook is slow to write, so these are tried first.
    tally = yield from scorer.settle(is_writing=False)
    if destination is None:
        return tally
    try:
        return (yield from scorer.go_through(is_writing=True))
    except Misjudged:
        message = f"{quoted(source.name)} changed while it was being scored. Score it again."
        raise UserError(message, code="cannot-read") from None


class _Scorer:
    def __init__(
        self,
        model: Model,
        name: str,
        cells: Cells,
        options: ReadOptions,
        corrections: Corrections,
        destination: Destination | None,
    ) -> None:
        self._model, self._name, self._cells = model, name, cells
        self._options, self._corrections, self._destination = options, corrections, destination
        # What earlier goes have found out. Each of these three depends on the ones before it.
        self._layout = Hindsight()
        self._late_marks = frozenset[DecimalMark]()
        self._has_problems = False

    def settle(self, is_writing: bool) -> Job[Tally]:
        while True:
            layout = deepcopy(self._layout)
            with suppress(Misjudged):
                return (yield from self.go_through(is_writing))
            if layout != self._layout:
                self._late_marks, self._has_problems = frozenset(), False

    def go_through(self, is_writing: bool) -> Job[Tally]:
        activity = "Scoring the rows" if is_writing else "Checking the rows"
        tally, done = Tally(self._model), 0.0
        add: Adding | None = None
        self._question: UserError | None = None
        with ExitStack() as stack:
            pieces = written_pieces(self._cells, self._options, self._layout)
            for piece in stack.enter_context(closing(pieces)):
                grid = piece.grid
                if not tally.row_count:
                    self._look_at_top(grid)
                rows = self._score(grid, tally)
                names = [raw.name for raw in grid.columns] + [each.name for each in rows.added]
                check_destination(self._destination, tally.row_count, len(names))
                if is_writing and self._destination is not None:
                    add = add or stack.enter_context(writing(self._destination, names, self._style))
                for share in add(rows) if add else [1]:
                    yield Progress(activity, done + share * (piece.fraction - done))
                done = piece.fraction
            if self._question:
                raise self._question
            if is_writing:
                yield Progress("Finishing the file")
        tally.found = replace(grid.found, decimal_mark=_only(self._marks.proven))
        tally.reading_notices = (
            *grid.notices,
            *missing_notices(tally.read_as_missing, self._options),
            *_taken_name_notices(grid, rows),
        )
        return tally

    def _look_at_top(self, grid: Grid) -> None:
        model, places = self._model, {raw.name: at for at, raw in enumerate(grid.columns)}
        wanted = self._corrections.names_in(places, model.encoder.by_name)
        matched = matched_names(wanted.values(), places, self._name)
        self._places = {name: places[matched[each]] for name, each in wanted.items()}
        self._top_marks = marks_at_top(grid, self._options)
        is_chosen = self._options.decimal_mark is not None
        self._marks = Marks(self._top_marks or self._late_marks, is_chosen, grid.found.delimiter)
        is_ascii = self._cells.is_ascii and "".join(model.classes).isascii()
        self._style = Style.of(grid, _only(self._top_marks), is_ascii)

    def _score(self, grid: Grid, tally: Tally) -> Rows:
        is_first, encoder = not tally.row_count, self._model.encoder
        raws = {name: grid.columns[place] for name, place in self._places.items()}
        amounts = {
            each.name: Amounts(raws[each.name], self._options, stated_unit(each.name, each.unit))
            for each in encoder.predictors
            if isinstance(each, NumberPredictor)
        }
        if not self._top_marks:
            self._learn_marks(amounts, is_first)
        entries = {name: self._entries(name, raw, amounts.get(name)) for name, raw in raws.items()}
        self._question = self._question or _first_question(grid, raws, entries)
        usable = np.ones(len(grid.lines), bool)
        for rows in (rows for each in entries.values() for rows in each.faults.values()):
            usable[rows] = False
        inputs = {name: each.values for name, each in entries.items()}
        added = answer_columns(self._model, inputs, usable)
        scored = ~added[0].missing
        if not scored.all():
            _blame_largest(entries, np.flatnonzero(usable & ~scored))
            if not (self._has_problems or is_first):
                self._has_problems = True
                raise Misjudged
            self._has_problems = True
        for each in encoder.predictors:
            tally.add_entries(each, entries[each.name], scored, grid, raws[each.name])
        tally.add_answers(next(each for each in added if isinstance(each, CategoryColumn)))
        if self._has_problems:
            added.append(_problems(raws, entries, len(scored)))
        numeric = {self._places[name] for name, each in amounts.items() if each.is_plain}
        return Rows([raw.texts for raw in grid.columns], added, numeric)

    def _learn_marks(self, amounts: dict[str, Amounts], is_first: bool) -> None:
        marks = self._late_marks.union(*(each.proven_marks() for each in amounts.values()))
        if marks != self._late_marks:
            self._late_marks, self._has_problems = marks, False
            self._marks = replace(self._marks, proven=marks)
            if not is_first:
                raise Misjudged

    def _entries(self, name: str, raw: RawColumn, amounts: Amounts | None) -> Entries:
        encoder = self._model.encoder
        predictor = encoder.by_name[name]
        if isinstance(predictor, CategoryPredictor):
            entries = category_entries(predictor, raw, self._options, self._corrections[name])
        else:
            assert amounts is not None
            entries = number_entries(
                predictor, amounts, raw, self._marks, self._options, self._corrections
            )
        # As in the form, a gap is filled in only where training had gaps to learn from.
        if not (encoder.fills_gaps and predictor.had_gaps):
            entries.refuse(Fault.MISSING, np.flatnonzero(np.isnan(entries.values)))
        if name in encoder.logged:
            entries.refuse(Fault.NOT_POSITIVE, np.flatnonzero(entries.values <= 0))
        return entries


def _only(marks: frozenset[DecimalMark]) -> DecimalMark | None:
    return next(iter(marks)) if len(marks) == 1 else None


def _first_question(
    grid: Grid, raws: dict[str, RawColumn], entries: dict[str, Entries]
) -> UserError | None:
    asked = [(each.question, name) for name, each in entries.items() if each.question]
    if not asked:
        return None
    (row, sign, value), name = min(asked)
    where = f"In {quoted(raws[name].name)}, {excerpt(raws[name].texts[row])} on {grid.place(row)}"
    meanings = {sign: exact(value), OTHER_MARK[sign]: str(round(1000 * value))}
    return mark_question(where, sign, {mark: meanings[mark] for mark in OTHER_MARK})


def _blame_largest(entries: dict[str, Entries], overflowed: Indices) -> None:
    sizes = np.nan_to_num([abs(each.values[overflowed]) for each in entries.values()])
    for place, each in enumerate(entries.values()):
        each.refuse(Fault.TOO_LARGE, overflowed[sizes.argmax(axis=0) == place])


def _problems(raws: dict[str, RawColumn], entries: dict[str, Entries], count: int) -> Column:
    """The quotation marks are plain ones, so that a file in ASCII stays so."""
    texts = np.full(count, "", dtype=object)
    for name, each in entries.items():
        raw = raws[name]
        for fault, rows in each.faults.items():
            if fault is Fault.MISSING:
                reasons = [f"{raw.name} {fault.value}"]
            else:
                cells = raw.texts.gather(rows).str.strip_chars().str.head(LONGEST_QUOTE)
                reasons = [f'{raw.name}: "{cell}" {fault.value}' for cell in cells.to_list()]
            texts[rows[texts[rows] != ""]] += "; "
            texts[rows] += np.array(reasons, dtype=object)
    return TextColumn(name="problem", values=texts)


def _taken_name_notices(grid: Grid, rows: Rows) -> list[Notice]:
    names = {raw.name for raw in grid.columns}
    taken = [quoted(column.name) for column in rows.added if column.name in names]
    message = f"The file already has {listed(taken)}, so the new columns' names are numbered."
    return [Notice("names-taken", message)] if taken else []
