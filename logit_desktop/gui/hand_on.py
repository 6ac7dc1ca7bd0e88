"""Writing what other people use: files made from the model or from its answers."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from logit_desktop.gui.dialogs import asking
from logit_desktop.gui.file_actions import FileActions
from logit_desktop.gui.session import Session


class HandOn(QObject):
    def __init__(self, window: QWidget, session: Session, files: FileActions) -> None:
        super().__init__(window)
        self.window, self.session, self.files = window, session, files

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
