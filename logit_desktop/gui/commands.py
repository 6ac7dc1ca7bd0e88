"""What a menu is made of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import SignalInstance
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


def fill(menu: QMenu, entries: Iterable[Entry], changed: SignalInstance) -> None:
    """Each command is enabled or disabled anew whenever `changed` is emitted."""
    for entry in entries:
        match entry:
            case None:
                menu.addSeparator()
            case Menu():
                fill(menu.addMenu(entry.title), entry.entries, changed)
            case Command():
                action = entry.add_to(menu)
                changed.connect(partial(_enable, action, entry))
                _enable(action, entry)
            case _:
                entry(menu)


def _enable(action: QAction, command: Command) -> None:
    action.setEnabled(bool(command.when()))
