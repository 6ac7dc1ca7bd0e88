"""Questions. None of them blocks: the answer goes to a function."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QWidget

from logit_desktop.data.formats import FORMATS, SUFFIXES
from logit_desktop.messages import Notice, UserError
from logit_desktop.storage.kinds import MODEL_SUFFIX, PROJECT_SUFFIX

MODELS = f"Logit Desktop model, without patient data (*{MODEL_SUFFIX})"
PROJECTS = f"Logit Desktop project, with patient data (*{PROJECT_SUFFIX})"


def file_kind(name: str, suffixes: Sequence[str]) -> str:
    return f"{name} ({' '.join(f'*{suffix}' for suffix in suffixes)})"


TABLES = [
    file_kind("Tables", SUFFIXES),
    *(file_kind(each.name, each.suffixes) for each in FORMATS),
    "All files (*)",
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
    def try_to_save(path: Path) -> None:
        try:
            save(path)
        except UserError as error:
            on_refusal(error.notice)

    def use_suffix_of(kind: str) -> None:
        dialog.setDefaultSuffix(re.findall(r"\*\.(\w+)", kind)[0])

    dialog = _file_dialog(parent, title, kinds, try_to_save)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.filterSelected.connect(use_suffix_of)
    use_suffix_of(kinds[0])
    dialog.selectFile(re.sub(r'[\\/:*?"<>|]', "_", name))
    show_dialog(dialog)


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
