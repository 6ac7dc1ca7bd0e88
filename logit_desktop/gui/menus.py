"""The menus and their shortcuts, as data."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from logit_desktop.gui import theme
from logit_desktop.gui.commands import Command, Key, Menu, fill
from logit_desktop.gui.dialogs.about import show_about
from logit_desktop.gui.file_menu import file_entries, sample_entries
from logit_desktop.gui.tabs import Tab
from logit_desktop.samples.catalog import LESSONS, MISHAPS

if TYPE_CHECKING:
    from logit_desktop.gui.window import MainWindow


def build_menus(window: "MainWindow") -> None:
    for menu in _menus(window):
        fill(window.menuBar().addMenu(menu.title), menu.entries, window.session)


def _menus(window: "MainWindow") -> list[Menu]:
    session, files = window.session, window.files

    def has_table() -> bool:
        return session.work is not None

    def can_train() -> bool:
        return has_table() and not session.is_training

    def has_model() -> bool:
        return session.model is not None

    pages = [
        Command(f"&{tab}", partial(window.show_page, tab), f"Ctrl+{number}", has_table)
        for number, tab in enumerate(Tab, start=1)
    ]
    return [
        Menu(
            "&File",
            [
                *file_entries(session, files),
                None,
                *window.hand_on.entries(),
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
                Command("&Paste", window.paste, Key.Paste),
                Command("Paste as a &New Table", files.paste, "Ctrl+Shift+V"),
                Command("&Find a Value", window.find_value, Key.Find, has_table),
            ],
        ),
        Menu(
            "&Model",
            [
                Command("&Train", window.train, "F5", can_train),
                Command("&Race Optimizers…", window.ask_for_racers, "F6", can_train),
                Command(
                    "&Stop", session.stop, "Esc", lambda: session.busy_worker, follows_typing=False
                ),
                None,
                Command("Score a &File…", window.hand_on.score_file, when=has_model),
                Command("Test on &Another File…", window.new_rows.ask_to_test, when=has_model),
                Command("&Update with New Rows…", window.new_rows.ask_to_update, when=has_model),
            ],
        ),
        Menu(
            "&Lessons",
            [
                *sample_entries(files, LESSONS),
                Menu("When Training &Fails", sample_entries(files, MISHAPS)),
                None,
                Command("&Sketch Pad", window.open_sketch_pad),
            ],
        ),
        Menu("&View", [*pages, None, Menu("T&heme", [partial(_offer_themes, window)])]),
        Menu(
            "&Help",
            [
                Command("&Help for This Page", partial(_show_help, window), "F1"),
                Command("&Getting Started", partial(_show_help, window, "guide.md")),
                Command("G&lossary", partial(_show_help, window, "glossary.md")),
                None,
                Command("&About Logit Desktop", partial(show_about, window)),
            ],
        ),
    ]


def _show_help(window: "MainWindow", topic: str = "") -> None:
    from logit_desktop.gui.dialogs.manual import TOPICS, show_manual

    if not topic and window.session.document:
        workspace, focus = window.workspace, window.focusWidget()
        tab = list(Tab)[workspace.tabs.currentIndex()]
        topic = "set-up.md" if focus and workspace.set_up.isAncestorOf(focus) else TOPICS[tab]
    show_manual(window, topic or TOPICS[None])


def _offer_undo(window: "MainWindow", menu: QMenu) -> None:
    history = window.session.history
    undo, redo = history.createUndoAction(menu, "&Undo"), history.createRedoAction(menu, "&Redo")
    undo.setShortcuts(Key.Undo)
    redo.setShortcuts(Key.Redo)
    menu.addActions([undo, redo])


def _offer_themes(window: "MainWindow", menu: QMenu) -> None:
    group = QActionGroup(menu)
    for choice, text in theme.CHOICES.items():
        command = Command(text, partial(theme.choose, choice))
        action = group.addAction(command.add_to(menu, window.session))
        action.setCheckable(True)
        action.setChecked(choice == theme.chosen())
