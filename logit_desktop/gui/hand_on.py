"""Writing what other people use: files made from the model or from its answers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QWidget

from logit_desktop.gui.commands import Command, Entry, Menu, fill
from logit_desktop.gui.dialogs import asking
from logit_desktop.gui.errands import Errands
from logit_desktop.gui.file_actions import FileActions
from logit_desktop.gui.saving import NO_ROWS
from logit_desktop.gui.session import Session
from logit_desktop.jobs import calling
from logit_desktop.report.sql_dialects import Dialect

if TYPE_CHECKING:
    from logit_desktop.model.model import Model


class HandOn(QObject):
    def __init__(self, window: QWidget, session: Session, files: FileActions) -> None:
        super().__init__(window)
        self.window, self.session, self.files = window, session, files
        self.errands = Errands(self)

    def entries(self) -> list[Entry]:
        def has_model() -> object:
            return self.session.model

        databases: list[Entry] = [
            Command(f"For {each.databases}…", partial(self.save_sql, each), when=has_model)
            for each in Dialect
        ]
        return [
            Command("Write Re&port…", self.write_report, "Ctrl+P", lambda: self.session.analysis),
            Command("Save Calc&ulator…", self.save_calculator, "Ctrl+K", has_model),
            Command("Save Nomo&gram…", self.save_nomogram, when=has_model),
            Menu("Save &for a Database (SQL)", databases),
        ]

    def offer_in(self, menu: QMenu) -> None:
        """Without their keys, which belong to the menu bar."""
        entries = [Command("Save &Model…", self.files.ask_to_save_model), *self.entries()]
        keyless = [replace(e, keys="") if isinstance(e, Command) else e for e in entries]
        fill(menu, keyless, self.session)

    def score_file(self) -> None:
        from logit_desktop.gui.batch import ask_to_score_file

        ask_to_score_file(self)

    def write_report(self) -> None:
        from logit_desktop.gui.reporting import ask_to_write_report

        ask_to_write_report(self)

    def save_calculator(self) -> None:
        def write(model: Model, path: Path) -> None:
            from logit_desktop.report.calculator import write_calculator

            write_calculator(model, path)

        self._save_model_as("Calculator", " calculator.html", "Web page (*.html)", write)

    def save_sql(self, dialect: Dialect) -> None:
        def write(model: Model, path: Path) -> None:
            from logit_desktop.report.sql import write_sql

            write_sql(model, path, dialect)

        self._save_model_as("as SQL", ".sql", "SQL (*.sql)", write)

    def save_nomogram(self) -> None:
        from logit_desktop.report.nomogram import writing_nomogram

        if model := self.session.model:

            def write(path: Path) -> None:
                job = writing_nomogram(model, path, self.errands.run)
                self.session.export(job, lambda _: self.announce(f"Saved {path.name}. {NO_ROWS}"))

            self.ask_where("Save Nomogram", " nomogram.png", ["PNG picture (*.png)"], write)

    def _save_model_as(
        self, what: str, ending: str, kind: str, write: Callable[[Model, Path], None]
    ) -> None:
        if model := self.session.model:

            def start(path: Path) -> None:
                said = f"Saved {path.name}. {NO_ROWS}"
                job = calling("Saving", partial(write, model, path))
                self.session.export(job, lambda _: self.announce(said))

            self.ask_where(f"Save {what}", ending, [kind], start)

    def ask_where(
        self, title: str, ending: str, kinds: Sequence[str], write: Callable[[Path], object]
    ) -> None:
        """Propose the open document's name with this ending. Its own file is never offered up."""
        if document := self.session.document:

            def write_elsewhere(path: Path) -> None:
                self.files.protect_source(path)
                write(path)

            name = f"{Path(document.name).stem}{ending}"
            asking.ask_to_save(
                self.window, title, name, kinds, write_elsewhere, self.session.refuse
            )

    def announce(self, text: str) -> None:
        self.files.saved.emit(text)
