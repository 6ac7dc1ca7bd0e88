"""What a menu is made of."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

Key = QKeySequence.StandardKey


@dataclass(frozen=True)
class Command:
    text: str
    run: Callable[[], object]
    keys: Key | str = ""
    when: Callable[[], object] = lambda: True

    def add_to(self, menu: QMenu) -> QAction:
        action = menu.addAction(self.text)
        action.setShortcut(QKeySequence(self.keys))
        action.triggered.connect(lambda: self.run())
        return action


@dataclass(frozen=True)
class Menu:
    title: str
    entries: list["Entry"]


# None is a dividing line. A function fills the menu itself.
Entry = Command | Menu | Callable[[QMenu], None] | None
