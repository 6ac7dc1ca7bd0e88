"""Questions. None of them blocks: the answer goes to a function."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QWidget

from logit_desktop.data.formats import FORMATS, SUFFIXES
from logit_desktop.messages import Notice, UserError, quoted
from logit_desktop.storage.kinds import MODEL_SUFFIX, PROJECT_SUFFIX

ALL_FILES = "All files (*)"
MODELS = f"Logit Desktop model, without patient data (*{MODEL_SUFFIX})"
PROJECTS = f"Logit Desktop project, with patient data (*{PROJECT_SUFFIX})"


def file_kind(name: str, suffixes: Sequence[str]) -> str:
    return f"{name} ({' '.join(f'*{suffix}' for suffix in suffixes)})"


TABLES = [
    file_kind("Tables", SUFFIXES),
    *(file_kind(each.name, each.suffixes) for each in FORMATS),
    ALL_FILES,
]


def show_dialog(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()


def ask(parent: QWidget, question: str, answers: Mapping[str, Callable[[], object]]) -> None:
    """Cancel is always offered, and is what Enter and Escape choose."""
    box = QMessageBox(parent)
    box.setIcon(QMessageBox.Icon.Question)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    actions = {box.addButton(text, box.ButtonRole.AcceptRole): act for text, act in answers.items()}
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.finished.connect(lambda: actions.get(box.clickedButton(), lambda: None)())  # type: ignore[call-overload]
    show_dialog(box)


def ask_whether_to_save(
    parent: QWidget,
    question: str,
    explanation: str,
    save: Callable[[], object],
    discard: Callable[[], object],
) -> None:
    """Save, Discard and Cancel, in the platform's own words and order."""
    answers = QMessageBox.StandardButton
    box = QMessageBox(parent)
    box.setIcon(QMessageBox.Icon.Warning)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    box.setInformativeText(explanation)
    box.setStandardButtons(answers.Save | answers.Discard | answers.Cancel)
    box.setDefaultButton(answers.Save)
    actions = {answers.Save.value: save, answers.Discard.value: discard}
    box.finished.connect(lambda answer: actions.get(answer, lambda: None)())
    show_dialog(box)


def ask_to_open(
    parent: QWidget, title: str, kinds: Sequence[str], on_choice: Callable[[Path], object]
) -> None:
    dialog = _file_dialog(parent, title, kinds, on_choice)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    show_dialog(dialog)


def ask_to_save(
    parent: QWidget,
    title: str,
    name: str,
    kinds: Sequence[str],
    save: Callable[[Path], object],
    on_refusal: Callable[[Notice], object],
) -> None:
    """Every name gets one of the kinds' endings, or a double click would not open the file."""

    def try_to_save(path: Path) -> None:
        try:
            save(path)
        except UserError as error:
            on_refusal(error.notice)

    def chosen(path: Path) -> None:
        whole = path.with_name(_with_ending(path.name, [dialog.selectedNameFilter(), *kinds]))
        if whole != path and os.path.lexists(whole):
            question = f"{quoted(whole.name)} exists already. Replace it?"
            ask(parent.window(), question, {"Replace": partial(try_to_save, whole)})
        else:
            try_to_save(whole)

    def use_ending_of(kind: str) -> None:
        # The dialog adds it only to a name without a point.
        dialog.setDefaultSuffix(_endings([kind])[0])

    dialog = _file_dialog(parent, title, kinds, chosen)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.filterSelected.connect(use_ending_of)
    use_ending_of(kinds[0])
    dialog.selectFile(re.sub(r'[\\/:*?"<>|]', "_", _with_ending(name, kinds)))
    show_dialog(dialog)


def _endings(kinds: Sequence[str]) -> tuple[str, ...]:
    return tuple(re.findall(r"\*(\.\w+)", " ".join(kinds)))


def _with_ending(name: str, kinds: Sequence[str]) -> str:
    endings = _endings(kinds)
    return name if name.lower().endswith(endings) else f"{name}{endings[0]}"


def _file_dialog(
    parent: QWidget, title: str, kinds: Sequence[str], on_choice: Callable[[Path], object]
) -> QFileDialog:
    def chosen() -> None:
        path = Path(dialog.selectedFiles()[0])
        QSettings().setValue("folder", str(path.parent))
        on_choice(path)

    dialog = QFileDialog(parent.window(), title, str(QSettings().value("folder") or Path.home()))
    dialog.setNameFilters(list(kinds))
    dialog.accepted.connect(chosen)
    return dialog
