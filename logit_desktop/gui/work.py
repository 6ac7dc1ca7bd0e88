"""What is open in the window, and the jobs that open and edit it. Undo is the previous one.

The start page is painted before numpy is loaded, so each job imports what it needs, on the worker.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from importlib import import_module
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import Notice, UserError, listed, quoted

if TYPE_CHECKING:
    from logit_desktop.analysis.race import Racer
    from logit_desktop.analysis.table_edits import Edit
    from logit_desktop.data.options import ReadOptions
    from logit_desktop.data.provenance import Provenance
    from logit_desktop.data.source import Source
    from logit_desktop.data.table import Table
    from logit_desktop.model.model import Model
    from logit_desktop.model.spec import Spec
    from logit_desktop.samples.catalog import Sample
    from logit_desktop.storage.project import Project


@dataclass(frozen=True, eq=False)
class Work:
    """A table and its set-up."""

    table: Table
    spec: Spec
    reading: Provenance | None = None
    sample: Sample | None = None
    edits: tuple[Edit, ...] = ()
    # What reading found, less what edits have settled since.
    notices: tuple[Notice, ...] = ()
    racers: tuple[Racer, ...] = ()

    @property
    def name(self) -> str:
        return self.table.name

    @property
    def path(self) -> Path | None:
        source = self.reading and self.reading.source
        return source if isinstance(source, Path) else None

    @property
    def is_blank(self) -> bool:
        from logit_desktop.analysis.pasting import is_blank

        return self.reading is None and is_blank(self.table)

    @property
    def can_be_read_again(self) -> bool:
        return self.reading is not None and self.reading.source is not None


@dataclass(frozen=True, eq=False)
class LoneModel:
    """A model without its table: from a file, or updated with new rows."""

    model: Model
    name: str
    path: Path | None = None
    notices: tuple[Notice, ...] = ()
    # The work that it was made from, which Undo leads back to.
    origin: Work | None = None
    can_be_undone: bool = False


Document = Work | LoneModel


def blank_work() -> Work:
    from logit_desktop.data.edits import empty_table
    from logit_desktop.model.spec import Spec

    return Work(empty_table(), Spec())


def loading_libraries() -> Job[None]:
    """Never one that imports Qt: PySide crashes if two threads set up its types at once."""
    yield Progress("Opening")
    import_module("logit_desktop.data.reading")
    import_module("logit_desktop.analysis.details")
    import_module("logit_desktop.storage.project_file")
    # pyqtgraph's, which would otherwise lengthen its import on the window's thread.
    for name in ("cProfile", "multiprocessing.connection", "pydoc", "xml.etree.ElementTree"):
        import_module(name)


def opening_model(path: Path) -> Job[LoneModel]:
    yield Progress(f"Opening {path.name}")
    from logit_desktop.storage.model_file import load_model

    return LoneModel(load_model(path), path.name, path)


def opening_project(path: Path) -> Job[Project]:
    yield Progress(f"Opening {path.name}")
    from logit_desktop.storage.project_file import loading_project

    return (yield from loading_project(path))


def opening_sample(sample: Sample) -> Job[Work]:
    from logit_desktop.samples.opening import open_sample

    table, spec = yield from open_sample(sample)
    yield from _reviewing(table)
    return Work(table, spec, sample=sample, racers=sample.racers)


def opening_table(source: Source, options: ReadOptions | None = None) -> Job[Work]:
    from logit_desktop.analysis.proposal import propose
    from logit_desktop.data.options import AUTOMATIC
    from logit_desktop.data.provenance import Provenance
    from logit_desktop.data.reading import read_table

    reading = yield from read_table(source, options or AUTOMATIC)
    table, provenance = reading.table, Provenance.of(reading)
    yield from _reviewing(table)
    return Work(table, propose(table), provenance, notices=reading.notices)


def carried_over(former: Work, fresh: Work) -> Job[tuple[Work, int]]:
    """`fresh` with the edits and set-up of `former`, and how many edits could not be repeated."""
    from logit_desktop.analysis.proposal import propose
    from logit_desktop.analysis.reconcile import reconciled
    from logit_desktop.analysis.table_edits import SetCell

    assert former.reading is not None and fresh.reading is not None
    rows_are_same = former.reading.fingerprint == fresh.reading.fingerprint
    work = fresh
    repeatable = (edit for edit in former.edits if rows_are_same or not edit.is_by_row)
    for _, alike in groupby(repeatable, lambda edit: isinstance(edit, SetCell) or edit):
        work = yield from _repeating(work, tuple(alike))
    spec = reconciled(former.table, work.table, former.spec)
    if former.spec == propose(former.table):
        # The user has chosen nothing yet, and reading anew may have brought the real columns.
        spec = propose(work.table, spec.outcome or None)
    lost = len(former.edits) - len(work.edits)
    if spec.excluded and not rows_are_same:
        spec, lost = replace(spec, excluded=()), lost + len(spec.excluded)
    notices = work.notices
    if gone := [quoted(name) for name in former.spec.predictors if name not in spec.predictors]:
        notices += (Notice("columns-gone", f"No longer among the predictors: {listed(gone)}."),)
    work = replace(work, spec=spec, racers=former.racers, notices=notices)
    return work, lost


def _repeating(work: Work, edits: tuple[Edit, ...]) -> Job[Work]:
    """Those that can be done. All at once if possible, since a paste leaves thousands."""
    with suppress(UserError):
        return (yield from editing(work, *edits))
    if half := len(edits) // 2:
        for part in (edits[:half], edits[half:]):
            work = yield from _repeating(work, part)
    return work


def editing(work: Work, *edits: Edit) -> Job[Work]:
    from logit_desktop.analysis.proposal import propose
    from logit_desktop.analysis.reconcile import reconciled
    from logit_desktop.data.suspects import suspect_notices

    before = table = work.table
    spec = work.spec
    for place, edit in enumerate(edits):
        yield Progress(edit.label, place / len(edits) or None)
        table, spec = edit.apply(table), edit.follow(spec)
    if table is before:
        return work
    yield from _reviewing(table)
    # While a new table is being typed, the proposal keeps up with it.
    is_being_typed = work.reading is None and work.sample is None and work.spec == propose(before)
    spec = propose(table) if is_being_typed else reconciled(before, table, spec)
    untouched = {column.name for column in set(table.columns) & set(before.columns)}
    notices = [each for each in work.notices if not each.cells or each.cells[0].column in untouched]
    for column in table.columns:
        if column.name not in untouched:
            notices += [each for each in suspect_notices(table, column) if each.cells]
    return replace(
        work, table=table, spec=spec, edits=(*work.edits, *edits), notices=tuple(notices)
    )


def _reviewing(table: Table) -> Job[None]:
    """Reviews are remembered, so the window's thread finds them ready."""
    from logit_desktop.analysis.review import review

    for position, column in enumerate(table.columns):
        yield Progress("Looking at the columns", position / len(table.columns))
        review(column)
