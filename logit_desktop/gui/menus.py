"""The menus and their shortcuts, as data."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from logit_desktop.gui import recent, theme
from logit_desktop.gui.dialogs.about import show_about
from logit_desktop.gui.tabs import Tab
from logit_desktop.gui.widgets.basic import literal
from logit_desktop.samples.catalog import LESSONS, MISHAPS, SAMPLES, Sample

if TYPE_CHECKING:
    from logit_desktop.gui.window import MainWindow

Key = QKeySequence.StandardKey


@dataclass(frozen=True)
class Command:
    text: str
    run: Callable[[], object]
    keys: Key | str = ""
    when: Callable[[], object] = lambda: True


@dataclass(frozen=True)
class Menu:
    title: str
    # None is a dividing line. A function fills the menu itself.
    entries: list["Command | Menu | Callable[[QMenu], None] | None"]


def build_menus(window: "MainWindow") -> None:
    for menu in _menus(window):
        _fill(window, window.menuBar().addMenu(menu.title), menu)


def _menus(window: "MainWindow") -> list[Menu]:
    session, files = window.session, window.files

    def samples(group: tuple[Sample, ...]) -> list[Command]:
        return [Command(each.title, partial(files.open_sample, each)) for each in group]

    def has_table() -> bool:
        return session.work is not None

    def can_train() -> bool:
        return has_table() and not session.worker.is_busy

    def has_model() -> bool:
        return session.model is not None

    def was_read() -> object:
        return session.work and session.work.reading

    pages = [
        Command(f"&{tab}", partial(window.show_page, tab), f"Ctrl+{number}", has_table)
        for number, tab in enumerate(Tab, start=1)
    ]
    return [
        Menu(
            "&File",
            [
                Command("&New Table", files.start_blank, Key.New),
                Command("&Open…", files.ask_to_open, Key.Open),
                Command("Open with &Import Options…", files.ask_to_open_with_options),
                Menu("Open &Recent", [partial(_offer_recent, window)]),
                Menu("Open a Sa&mple", [*samples(SAMPLES)]),
                None,
                Command(
                    "Re&load", files.reload, "Ctrl+R", lambda: session.work and session.work.path
                ),
                Command("C&hange Import Options…", files.change_import_options, when=was_read),
                None,
                Command("&Save Model…", files.ask_to_save_model, Key.Save, has_model),
                Command("&Export Table…", files.ask_to_export_table, "Ctrl+E", has_table),
                None,
                Command("&Close", files.close, Key.Close, lambda: session.document),
                Command("&Quit", window.close, "Ctrl+Q"),
            ],
        ),
        Menu(
            "&Edit",
            [
                partial(_offer_undo, window),
                None,
                Command("&Paste as a New Table", files.paste, Key.Paste),
                Command("&Find a Value", window.find_value, Key.Find, has_table),
            ],
        ),
        Menu(
            "&Model",
            [
                Command("&Train", window.train, "F5", can_train),
                Command("&Race Optimizers…", window.ask_for_racers, "F6", can_train),
                Command("&Stop", session.stop, "Esc", lambda: session.busy_worker),
                None,
                Command("Test on &Another File…", window.ask_to_test, when=has_model),
                Command("&Update with New Rows…", window.ask_to_update, when=has_model),
            ],
        ),
        Menu(
            "&Lessons",
            [
                *samples(LESSONS),
                Menu("When Training &Fails", [*samples(MISHAPS)]),
                None,
                Command("&Sketch Pad", window.open_sketch_pad),
            ],
        ),
        Menu("&View", [*pages, None, Menu("T&heme", [_offer_themes])]),
        Menu("&Help", [Command("&About Logit Desktop", partial(show_about, window))]),
    ]


def _fill(window: "MainWindow", target: QMenu, menu: Menu) -> None:
    for entry in menu.entries:
        match entry:
            case None:
                target.addSeparator()
            case Menu():
                _fill(window, target.addMenu(entry.title), entry)
            case Command():
                action = _add(target, entry)
                window.session.changed.connect(partial(_enable, action, entry))
                _enable(action, entry)
            case _:
                entry(target)


def _add(menu: QMenu, command: Command) -> QAction:
    action = menu.addAction(command.text)
    action.setShortcut(QKeySequence(command.keys))
    action.triggered.connect(lambda: command.run())
    return action


def _enable(action: QAction, command: Command) -> None:
    action.setEnabled(bool(command.when()))


def _offer_undo(window: "MainWindow", menu: QMenu) -> None:
    history = window.session.history
    undo, redo = history.createUndoAction(menu, "&Undo"), history.createRedoAction(menu, "&Redo")
    undo.setShortcuts(Key.Undo)
    redo.setShortcuts(Key.Redo)
    menu.addActions([undo, redo])


def _offer_recent(window: "MainWindow", menu: QMenu) -> None:
    def refill() -> None:
        menu.clear()
        for path in recent.recent_files():
            _add(menu, Command(literal(path.name), partial(window.files.open_path, path)))
        menu.addSeparator()
        _add(menu, Command("Clear This List", recent.forget_all))

    menu.aboutToShow.connect(refill)


def _offer_themes(menu: QMenu) -> None:
    group = QActionGroup(menu)
    for choice, text in theme.CHOICES.items():
        action = group.addAction(_add(menu, Command(text, partial(theme.choose, choice))))
        action.setCheckable(True)
        action.setChecked(choice == theme.chosen())
