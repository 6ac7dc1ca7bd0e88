"""The File menu's commands for opening and saving."""

import sys
from functools import partial

from PySide6.QtWidgets import QMenu

from logit_desktop.gui import recent
from logit_desktop.gui.commands import Command, Entry, Key, Menu
from logit_desktop.gui.file_actions import FileActions
from logit_desktop.gui.saving import Saving
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import literal
from logit_desktop.samples.catalog import SAMPLES, Sample

# On macOS, Cmd+M is Minimize.
SAVE_MODEL_KEYS = "Ctrl+Shift+M" if sys.platform == "darwin" else "Ctrl+M"


def file_entries(session: Session, files: FileActions) -> list[Entry]:
    def was_read() -> object:
        return session.work and session.work.can_be_read_again

    def is_open() -> object:
        return session.document

    return [
        Command("&New Table", files.start_blank, Key.New),
        Command("&Open…", files.ask_to_open, Key.Open),
        Command("Open with &Import Options…", files.ask_to_open_with_options),
        Menu("Open &Recent", [partial(_offer_recent, session, files)]),
        Menu("Open a Sa&mple", sample_entries(files, SAMPLES)),
        None,
        Command("Re&load", files.reload, "Ctrl+R", lambda: session.work and session.work.path),
        Command("C&hange Import Options…", files.change_import_options, when=was_read),
        None,
        partial(_offer_save, session, files.saving),
        Command("Save Project &As…", files.saving.ask_to_save_project, "Ctrl+Shift+S", is_open),
        Command("Save Mo&del…", files.ask_to_save_model, SAVE_MODEL_KEYS, lambda: session.model),
        Command("&Export Table…", files.ask_to_export_table, "Ctrl+E", lambda: session.work),
    ]


def sample_entries(files: FileActions, group: tuple[Sample, ...]) -> list[Entry]:
    return [Command(each.title, partial(files.open_sample, each)) for each in group]


def _offer_save(session: Session, saving: Saving, menu: QMenu) -> None:
    action = Command("", saving.save, Key.Save).add_to(menu, session)

    def present() -> None:
        action.setText("&Save" if saving.is_model_alone else "&Save Project")
        action.setEnabled(session.document is not None)

    saving.changed.connect(present)
    present()


def _offer_recent(session: Session, files: FileActions, menu: QMenu) -> None:
    def refill() -> None:
        menu.clear()
        for path in recent.recent_files():
            Command(literal(path.name), partial(files.open_path, path)).add_to(menu, session)
        menu.addSeparator()
        Command("Clear This List", recent.forget_all).add_to(menu, session)

    menu.aboutToShow.connect(refill)
