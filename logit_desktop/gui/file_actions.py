"""Opening, reloading and exporting, with the questions that they raise."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from logit_desktop.data.formats import SUFFIXES
from logit_desktop.data.source import PastedText, Source
from logit_desktop.gui import work as works
from logit_desktop.gui.dialogs import asking
from logit_desktop.gui.fit_list import FitList
from logit_desktop.gui.recent import remember
from logit_desktop.gui.saving import Saving
from logit_desktop.gui.session import Session
from logit_desktop.gui.work import Document, Work
from logit_desktop.jobs import calling
from logit_desktop.messages import Notice, counted, quoted
from logit_desktop.samples.catalog import Sample
from logit_desktop.storage.kinds import (
    MODEL_SUFFIX,
    PROJECT_SUFFIX,
    looks_like_model,
    looks_like_project,
)
from logit_desktop.storage.project import Project

if TYPE_CHECKING:
    from logit_desktop.data.options import ReadOptions

EXPORTS = ["CSV table (*.csv)", "Excel workbook (*.xlsx)"]


class FileActions(QObject):
    saved = Signal(str)

    def __init__(self, window: QWidget, session: Session, fits: FitList) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self.saving = Saving(window, session, fits)
        self.saving.saved.connect(self.saved)

    def ask_to_open(self) -> None:
        suffixes = (*SUFFIXES, PROJECT_SUFFIX, MODEL_SUFFIX)
        everything = asking.file_kind("Tables, projects and models", suffixes)
        kinds = [everything, asking.PROJECTS, asking.MODELS, *asking.TABLES]
        asking.ask_to_open(self._window, "Open", kinds, self.open_path)

    def ask_to_open_project(self) -> None:
        kinds = [asking.PROJECTS, asking.ALL_FILES]
        asking.ask_to_open(self._window, "Open a Project", kinds, self.open_path)

    def ask_to_open_model(self) -> None:
        asking.ask_to_open(
            self._window, "Open a Model", [asking.MODELS, asking.ALL_FILES], self.open_path
        )

    def ask_to_open_with_options(self) -> None:
        def preview(path: Path) -> None:
            self._preview(path, None, self._take)

        asking.ask_to_open(self._window, "Open with Import Options", asking.TABLES, preview)

    def open_path(self, path: Path) -> None:
        suffix, is_model = path.suffix.lower(), looks_like_model(path)
        if looks_like_project(path) or (suffix == PROJECT_SUFFIX and not is_model):
            take = partial(self._take_project, path, _stamp(path))
            self._session.run(works.opening_project(path), take)
        elif is_model or suffix == MODEL_SUFFIX:
            self._session.run(works.opening_model(path), self._take)
        else:
            self.read(path, None, self._take)

    def open_sample(self, sample: Sample) -> None:
        self._session.run(works.opening_sample(sample), self._take)

    def paste(self) -> None:
        if text := QApplication.clipboard().text():
            self.read(PastedText(text), None, self._take)
        else:
            message = "There is no table to paste. Copy its cells first, with the column names."
            self._session.refuse(Notice("empty", message, severity="error"))

    def start_blank(self) -> None:
        self._take(works.blank_work())

    def read(
        self, source: Source, options: ReadOptions | None, use: Callable[[Work], object]
    ) -> None:
        refused = partial(self.settle, source, options, use)
        self._session.run(works.opening_table(source, options), use, refused)

    def settle(
        self,
        source: Source,
        options: ReadOptions | None,
        use: Callable[[Work], object],
        refusal: Notice,
    ) -> None:
        """A refusal of a file that is not the open one. If it can be answered, the preview asks."""
        remedies = tuple(each for each in refusal.remedies if each.target != "spec")
        # The window's strip would take its cells and remedies for the open table's.
        notice = replace(refusal, remedies=remedies, cells=())
        if remedies:
            self._preview(source, options, use, notice)
        elif refusal.cells and source.name not in notice.message:
            self._session.refuse(
                replace(notice, message=f"{quoted(source.name)}: {notice.message}")
            )
        else:
            self._session.refuse(notice)

    def read_again(self, **changes: object) -> None:
        """The open file, with other options. The edits and the set-up carry over."""

        def read(source: Source, options: ReadOptions) -> None:
            options = replace(options, **changes)  # type: ignore[arg-type]
            self.read(source, options, partial(self._carry_over, "Read Again"))

        self._with_source(read)

    def reload(self) -> None:
        self._with_source(partial(self.read, use=partial(self._carry_over, "Reload")))

    def change_import_options(self) -> None:
        self._with_source(partial(self._preview, use=partial(self._carry_over, "Import Options")))

    def ask_to_save_model(self) -> None:
        self.saving.ask_to_save_model()

    def ask_to_export_table(self) -> None:
        work = self._session.last_work
        if work is None:
            return

        def write(path: Path) -> Path:
            from logit_desktop.data.export import export_table  # polars is slow to import

            export_table(work.table, path)
            return path

        def done(path: Path) -> None:
            self.saved.emit(f"Exported {counted(work.table.row_count, 'row')} to {path.name}.")

        def export(path: Path) -> None:
            self.protect_source(path)
            self._session.export(calling("Exporting", partial(write, path)), done)

        name = f"{Path(work.name).stem} cleaned"
        asking.ask_to_save(
            self._window, "Export Table", name, EXPORTS, export, self._session.refuse
        )

    def close(self) -> None:
        self.saving.when_nothing_is_lost(partial(self._session.begin, None))

    def protect_source(self, path: Path) -> None:
        """Refuse to export over the table's file, or over the open project."""
        self.saving.protect(path)

    def _take(self, document: Document) -> None:
        if document.path:
            remember(document.path)
        self.saving.when_nothing_is_lost(partial(self._session.begin, document))

    def _take_project(self, path: Path, stamp: object, project: Project) -> None:
        def resume() -> None:
            if _stamp(path) == stamp:
                self.saving.resume(project, path)
            else:
                # The work that was open has just been saved to this very file.
                self.open_path(path)

        remember(path)
        self.saving.when_nothing_is_lost(resume)

    def _with_source(self, read: Callable[[Source, ReadOptions], object]) -> None:
        """A project may come from anyone, so the file that it names is read only when shown."""
        origin = self._session.work.reading if self._session.work else None
        if origin is None or origin.source is None:
            return
        source, options = origin.source, origin.options
        if origin.is_trusted:
            read(source, options)
            return

        def choose() -> None:
            title = "Read the Table From"
            asking.ask_to_open(self._window, title, asking.TABLES, lambda path: read(path, options))

        asking.ask(
            self._window,
            f"This project's table came from {quoted(str(source))}. Read that file again?",
            {"Read It": partial(read, source, options), "Choose Another File…": choose},
        )

    def _carry_over(self, label: str, fresh: Work) -> None:
        former = self._session.work
        if former is None:
            return

        def done(result: tuple[Work, int]) -> None:
            work, lost = result
            revise = partial(self._session.revise, label, work)
            if self._session.work is not former:
                self._carry_over(label, fresh)
            elif lost:
                question = f"The table has changed, so {counted(lost, 'edit')} cannot be kept."
                asking.ask(self._window, question, {"Go On Without": revise})
            else:
                revise()

        self._session.run(works.carried_over(former, fresh), done)

    def _preview(
        self,
        source: Source,
        options: ReadOptions | None,
        use: Callable[[Work], object],
        problem: Notice | None = None,
    ) -> None:
        # numpy is slow to import.
        from logit_desktop.data.options import AUTOMATIC
        from logit_desktop.gui.dialogs.import_options import ImportDialog

        asking.show_dialog(ImportDialog(self._window, source, options or AUTOMATIC, use, problem))


def _stamp(path: Path) -> object:
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_mtime_ns
    return None
