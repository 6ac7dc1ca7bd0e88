"""Opening, reloading and saving, with the questions that they raise."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from logit_desktop.data.formats import SUFFIXES
from logit_desktop.data.options import AUTOMATIC, ReadOptions
from logit_desktop.data.source import PastedText, Source
from logit_desktop.files import refuse_to_overwrite
from logit_desktop.gui import work as works
from logit_desktop.gui.dialogs import asking
from logit_desktop.gui.dialogs.import_options import ImportDialog
from logit_desktop.gui.recent import remember
from logit_desktop.gui.session import Session
from logit_desktop.gui.work import Document, LoneModel, Work
from logit_desktop.gui.worker import calling
from logit_desktop.messages import Notice, counted, quoted
from logit_desktop.samples.catalog import Sample
from logit_desktop.storage.model_file import looks_like_model

EXPORTS = ["CSV table (*.csv)", "Excel workbook (*.xlsx)"]


class FileActions(QObject):
    saved = Signal(str)

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        # The last table and the last model that were written to a file.
        self._exported: object = None
        self._saved: object = None

    def ask_to_open(self) -> None:
        everything = asking.file_kind("Tables and models", (*SUFFIXES, asking.MODEL_SUFFIX))
        kinds = [everything, asking.MODELS, *asking.TABLES]
        asking.ask_to_open(self._window, "Open", kinds, self.open_path)

    def ask_to_open_model(self) -> None:
        kinds = [asking.MODELS, "All files (*)"]
        asking.ask_to_open(self._window, "Open a Model", kinds, self.open_path)

    def ask_to_open_with_options(self) -> None:
        def preview(path: Path) -> None:
            self._preview(path, AUTOMATIC, self._take)

        asking.ask_to_open(self._window, "Open with Import Options", asking.TABLES, preview)

    def open_path(self, path: Path) -> None:
        if path.suffix == asking.MODEL_SUFFIX or looks_like_model(path):
            self._session.run(works.opening_model(path), self._take)
        else:
            self.read(path, AUTOMATIC, self._take)

    def open_sample(self, sample: Sample) -> None:
        self._session.run(works.opening_sample(sample), self._take)

    def paste(self) -> None:
        if text := QApplication.clipboard().text():
            self.read(PastedText(text), AUTOMATIC, self._take)
        else:
            message = "There is no table to paste. Copy its cells first, with the column names."
            self._session.refuse(Notice("empty", message, severity="error"))

    def start_blank(self) -> None:
        self._take(works.blank_work())

    def read(self, source: Source, options: ReadOptions, use: Callable[[Work], object]) -> None:
        """A file whose reading needs an answer goes to the import preview."""

        def refused(notice: Notice) -> None:
            if notice.remedies:
                self._preview(source, options, use, notice)
            else:
                self._session.refuse(notice)

        self._session.run(works.opening_table(source, options), use, refused)

    def read_again(self, **changes: object) -> None:
        """The open file, with other options. The edits and the set-up carry over."""
        if (work := self._session.work) and work.reading:
            options = replace(work.reading.options, **changes)  # type: ignore[arg-type]
            self.read(work.reading.source, options, partial(self._carry_over, "Read Again"))

    def reload(self) -> None:
        if (work := self._session.work) and work.reading:
            self.read(
                work.reading.source, work.reading.options, partial(self._carry_over, "Reload")
            )

    def change_import_options(self) -> None:
        if (work := self._session.work) and work.reading:
            use = partial(self._carry_over, "Import Options")
            self._preview(work.reading.source, work.reading.options, use)

    def ask_to_save_model(self) -> None:
        model, document = self._session.model, self._session.document
        if model is None or document is None:
            return

        def save(path: Path) -> None:
            self.protect_source(path)
            model.save(path)
            remember(path)
            self._saved = model
            self.saved.emit(f"Saved {path.name}. It holds the model, and none of your rows.")

        name = f"{Path(document.name).stem}{asking.MODEL_SUFFIX}"
        asking.ask_to_save(
            self._window, "Save Model", name, [asking.MODELS], save, self._session.refuse
        )

    def ask_to_export_table(self) -> None:
        work = self._session.last_work
        if work is None:
            return

        def write(path: Path) -> Path:
            from logit_desktop.data.export import export_table  # polars is slow to import

            export_table(work.table, path)
            return path

        def done(path: Path) -> None:
            self._exported = work.table
            self.saved.emit(f"Exported {counted(work.table.row_count, 'row')} to {path.name}.")

        def export(path: Path) -> None:
            self.protect_source(path)
            self._session.run(calling("Exporting", partial(write, path)), done)

        name = f"{Path(work.name).stem} cleaned"
        asking.ask_to_save(
            self._window, "Export Table", name, EXPORTS, export, self._session.refuse
        )

    def close(self) -> None:
        self.when_nothing_is_lost(partial(self._session.begin, None))

    @property
    def has_unsaved_work(self) -> bool:
        """Training can be done again in a click. Edits and changed models cannot."""
        return self._unsaved_edits is not None or self._has_unsaved_model

    @property
    def _unsaved_edits(self) -> Work | None:
        work = self._session.last_work
        return work if work and work.edits and work.table is not self._exported else None

    @property
    def _has_unsaved_model(self) -> bool:
        document = self._session.document
        is_changed = isinstance(document, LoneModel) and document.path is None
        return is_changed and self._session.model is not self._saved

    def when_nothing_is_lost(self, proceed: Callable[[], object]) -> None:
        """Go on at once or, if there is work that no file holds, once the user has said so."""
        losses: list[str] = []
        answers: dict[str, Callable[[], object]] = {}
        if work := self._unsaved_edits:
            losses.append(f"Your edits to {quoted(work.name)} are not saved in any file.")
            answers["Export the Table…"] = self.ask_to_export_table
        if self._has_unsaved_model:
            losses.append("The changed model is not saved.")
            answers["Save the Model…"] = self.ask_to_save_model
        if losses:
            asking.ask(self._window, " ".join(losses), {**answers, "Discard": proceed})
        else:
            proceed()

    def _take(self, document: Document) -> None:
        if document.path:
            remember(document.path)
        self.when_nothing_is_lost(partial(self._session.begin, document))

    def _carry_over(self, label: str, fresh: Work) -> None:
        former = self._session.work
        if former is None:
            return

        def done(result: tuple[Work, int]) -> None:
            work, lost = result
            revise = partial(self._session.revise, label, work)
            if lost:
                question = f"The table has changed, so {counted(lost, 'edit')} cannot be kept."
                asking.ask(self._window, question, {"Go On Without": revise})
            else:
                revise()

        self._session.run(works.carried_over(former, fresh), done)

    def _preview(
        self,
        source: Source,
        options: ReadOptions,
        use: Callable[[Work], object],
        problem: Notice | None = None,
    ) -> None:
        asking.show_dialog(ImportDialog(self._window, source, options, use, problem))

    def protect_source(self, path: Path) -> None:
        if (work := self._session.last_work) and work.path:
            refuse_to_overwrite(path, work.path)
