"""What a menu is made of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from logit_desktop.gui.half_typed import finish_typing
from logit_desktop.gui.session import Session

Key = QKeySequence.StandardKey


@dataclass(frozen=True)
class Command:
    text: str
    run: Callable[[], object]
    keys: Key | str = ""
    when: Callable[[], object] = lambda: True
    # Whether it first puts in force what is being typed, and waits for that.
    follows_typing: bool = True

    def add_to(self, menu: QMenu, session: Session) -> QAction:
        action = menu.addAction(self.text)
        if isinstance(self.keys, Key):
            action.setShortcuts(self.keys)
        else:
            action.setShortcut(QKeySequence(self.keys))
        action.triggered.connect(lambda: self._carry_out(session))
        return action

    def _carry_out(self, session: Session) -> None:
        if self.follows_typing:
            finish_typing(session)
            session.editor.when_done(lambda: self.when() and self.run())
        else:
            self.run()


@dataclass(frozen=True)
class Menu:
    title: str
    entries: list["Entry"]


# None is a dividing line. A function fills the menu itself.
Entry = Command | Menu | Callable[[QMenu], None] | None


def fill(menu: QMenu, entries: Iterable[Entry], session: Session) -> None:
    """Each command is enabled or disabled anew whenever the session changes."""
    for entry in entries:
        match entry:
            case None:
                menu.addSeparator()
            case Menu():
                fill(menu.addMenu(entry.title), entry.entries, session)
            case Command():
                action = entry.add_to(menu, session)
                session.changed.connect(partial(_enable, action, entry))
                _enable(action, entry)
            case _:
                entry(menu)


def _enable(action: QAction, command: Command) -> None:
    action.setEnabled(bool(command.when()))
