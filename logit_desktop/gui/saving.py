"""Saving the project or the model, and knowing whether any work is in no file yet."""

from __future__ import annotations

from collections import deque
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from logit_desktop.files import refuse_to_overwrite
from logit_desktop.gui.dialogs import asking
from logit_desktop.gui.fit_list import FitList
from logit_desktop.gui.half_typed import finish_typing
from logit_desktop.gui.job_queue import Action
from logit_desktop.gui.recent import remember
from logit_desktop.gui.session import Session
from logit_desktop.gui.snapshots import restore, snapshot
from logit_desktop.gui.work import LoneModel
from logit_desktop.jobs import Job, Stopped
from logit_desktop.messages import Notice, UserError, quoted
from logit_desktop.storage.kinds import MODEL_SUFFIX, PROJECT_SUFFIX
from logit_desktop.storage.project import Project

if TYPE_CHECKING:
    from logit_desktop.model.model import Model


NOT_SAVED = "not-saved"
PROJECT_HOLDS = "A project holds your rows, so guard it as you do any patient data."
NO_ROWS = "It holds the model, and none of your rows."
MODEL_HOLDS = "A model file holds none of your rows."


class Saving(QObject):
    # Anything that `project`, `name` or `has_unsaved_work` tells may have changed.
    changed = Signal()
    saved = Signal(str)
    # The Path that is being written to, or None once that has ended.
    writing = Signal(object)

    def __init__(self, window: QWidget, session: Session, fits: FitList) -> None:
        super().__init__(window)
        self._window, self._session, self._fits = window, session, fits
        # Saves take turns, and the first is under way.
        self._queue: deque[tuple[Project, Path]] = deque()
        self._afterwards: Action | None = None
        self._forget()
        session.opened.connect(self._forget)
        for source in (session.changed, session.case_changed, fits.changed):
            source.connect(self.changed)

    def _forget(self) -> None:
        work = self._session.work
        # The project's file, and the gist of what that holds.
        self._path: Path | None = None
        self._gist: object = None
        self._is_recovered = False
        self._first_spec = work and work.spec
        self._saved_model: Model | None = None

    @property
    def project(self) -> Project:
        return snapshot(self._session, self._fits)

    @property
    def name(self) -> str:
        named = self._path or self._session.document
        return named.name if named else ""

    @property
    def work_name(self) -> str:
        """Behind a changed model, that of its table."""
        named = self._path or self._session.last_work or self._session.document
        return named.name if named else ""

    @property
    def is_model_alone(self) -> bool:
        session = self._session
        return session.document is not None and not (session.last_work or self._path)

    @property
    def has_unsaved_work(self) -> bool:
        return self._needs_project or self._has_unsaved_model

    @property
    def _needs_project(self) -> bool:
        """Opening a table and training can be done again in two clicks, so they are no loss."""
        if self._path:
            return _gist_of(self.project) != self._gist
        work = self._session.last_work
        if work is None:
            return bool(self._session.kept_cases)
        # A lesson is there to be played with.
        is_set_up = work.spec != self._first_spec and not (work.sample and work.sample.watch)
        return bool(self._is_recovered or work.edits or is_set_up or self._session.kept_cases)

    @property
    def _has_unsaved_model(self) -> bool:
        document = self._session.document
        is_changed = isinstance(document, LoneModel) and document.path is None
        return is_changed and not self._path and self._session.model is not self._saved_model

    def resume(self, project: Project, path: Path | None) -> None:
        """Without a path, it has been recovered, and is in no file of the user's."""
        restore(self._session, project)
        if path:
            self._path, self._gist = path.absolute(), _gist_of(self.project)
        else:
            self._is_recovered = True
        self.changed.emit()

    def save(self) -> None:
        if self.is_model_alone:
            self.ask_to_save_model()
        else:
            self._save_project()

    def save_project_as(self, path: Path, then: Action | None = None) -> None:
        self._protect_table(path)
        self._session.editor.when_done(partial(self._write, path.absolute(), then))

    def ask_to_save_project(self, then: Action | None = None) -> None:
        title = "Save Project, Patient Data Included"
        name = f"{Path(self.work_name).stem}{PROJECT_SUFFIX}"
        write = partial(self.save_project_as, then=then)
        asking.ask_to_save(
            self._window, title, name, [asking.PROJECTS], write, self._session.refuse
        )

    def ask_to_save_model(self, then: Action | None = None) -> None:
        def write(model: Model, path: Path) -> None:
            self.protect(path)
            model.save(path)
            remember(path)
            self._saved_model = model
            self.changed.emit()
            self.saved.emit(f"Saved {path.name}. {NO_ROWS}")
            if then:
                then()

        if (model := self._session.model) and (document := self._session.document):
            name, kinds = f"{Path(document.name).stem}{MODEL_SUFFIX}", [asking.MODELS]
            save = partial(write, model)
            asking.ask_to_save(self._window, "Save Model", name, kinds, save, self._session.refuse)

    def could_lose_work(self) -> bool:
        session = self._session
        finish_typing(session)
        is_under_way = self._queue or session.editor.is_busy or session.exporter.is_busy
        return bool(is_under_way) or self.has_unsaved_work

    def when_nothing_is_lost(self, proceed: Action) -> None:
        """Go on once all work is in a file, or the user has given it up."""
        # More may have been changed while a save went on.
        again = partial(self.when_nothing_is_lost, proceed)
        if not self.could_lose_work():
            proceed()
        elif self._session.editor.is_busy:
            self._session.editor.when_done(again)
        elif self._session.exporter.is_busy:
            self._session.exporter.when_done(again)
        elif self._queue:
            self._afterwards = again
        elif self._needs_project:
            question = f"Save your work on {quoted(self.work_name)}?"
            explanation = (
                f"Your changes are lost unless you save them as a project. {PROJECT_HOLDS}"
            )
            save = partial(self._save_project, again)
            asking.ask_whether_to_save(self._window, question, explanation, save, proceed)
        else:
            question, explanation = (
                "Save the changed model?",
                f"Otherwise it is lost. {MODEL_HOLDS}",
            )
            save = partial(self.ask_to_save_model, again)
            asking.ask_whether_to_save(self._window, question, explanation, save, proceed)

    def protect(self, path: Path) -> None:
        self._protect_table(path)
        if self._path:
            refuse_to_overwrite(path, self._path)

    def _protect_table(self, path: Path) -> None:
        work = self._session.last_work
        if work and work.reading and (source := work.path):
            if work.reading.is_trusted:
                refuse_to_overwrite(path, source)
            # By name alone: even looking for a project's source could reach another computer.
            elif str(source).casefold() in (str(p).casefold() for p in (path, path.resolve())):
                refuse_to_overwrite(path, path)

    def _save_project(self, then: Action | None = None) -> None:
        if path := self._queue[-1][1] if self._queue else self._path:
            self._write(path, then)
        else:
            self.ask_to_save_project(then)

    def _write(self, path: Path, then: Action | None) -> None:
        self._queue.append((self.project, path))
        self._afterwards = then or self._afterwards
        if len(self._queue) == 1:
            self._write_next()

    def _write_next(self) -> None:
        session, (project, path) = self._session, self._queue[0]
        if session.refusal and session.refusal.code == NOT_SAVED:
            session.refusal = None
        self.writing.emit(path)
        session.saver.start(_saving(project, path), self._end_write, self._end_write)

    def _end_write(self, failure: Notice | Exception | None) -> None:
        project, path = self._queue.popleft()
        self.writing.emit(None)
        if failure is None:
            self._path, self._gist = path, _gist_of(project)
            remember(path)
            self.changed.emit()
            self.saved.emit(f"Saved {path.name}. {PROJECT_HOLDS} {MODEL_HOLDS}")
        else:
            self._afterwards = None
        if self._queue:
            self._write_next()
        elif afterwards := self._afterwards:
            self._afterwards = None
            afterwards()
        if isinstance(failure, Exception):
            raise failure
        if failure:
            message = f"Your work has not been saved. {failure.message}"
            self._session.refuse(Notice(NOT_SAVED, message, severity="error"))


def _saving(project: Project, path: Path) -> Job[Exception | None]:
    """Even a fault comes back as a result, or the window would wait for this save for ever."""
    try:
        from logit_desktop.storage.project_file import saving_project

        yield from saving_project(project, path)
    except (UserError, Stopped, MemoryError):
        raise
    except Exception as fault:
        return fault
    return None


def _gist_of(project: Project) -> object:
    """What counts as a change. Not what follows by itself, as validation follows training."""
    model = project.model and project.model.model
    study = project.study
    if study is None:
        return model, project.kept_cases
    results = study.results
    trained = results and (results.spec.answering_as(study.spec), results.model.equations)
    earlier_fits = [
        fit.number
        for fit in study.fits
        if not (results and fit.is_of_table and fit.summary.spec.trains_as(results.spec))
    ]
    return model, project.kept_cases, study.table, study.spec, study.racers, trained, earlier_fits
