"""The About box."""

import sys
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from logit_desktop.gui.dialogs.asking import show_dialog
from logit_desktop.messages import DISCLAIMER
from logit_desktop.plots.style import escape
from logit_desktop.samples.catalog import LESSONS, SAMPLES
from logit_desktop.version import VERSION


def show_about(parent: QWidget) -> None:
    titles = {sample.data.credit: sample.title for sample in reversed((*SAMPLES, *LESSONS))}
    sources = "".join(
        f"<li>{escape(f'{title}: {credit}')}" for credit, title in sorted(titles.items())
    )
    box = QMessageBox(parent)
    box.setWindowTitle("About")
    box.setIconPixmap(QApplication.windowIcon().pixmap(64))
    box.setText(
        f"<h3>Logit Desktop {VERSION}</h3><p><b>{DISCLAIMER}</b></p>"
        "<p>It never uses the network. Its code is under the MIT licence, and it is built on Qt "
        f"for Python (LGPL-3) and other free libraries. {_where_licences_are()}</p>"
        f"<p>The samples keep their own terms:</p><ul>{sources}</ul>"
    )
    box.setStandardButtons(QMessageBox.StandardButton.Ok)
    show_dialog(box)


def _where_licences_are() -> str:
    bundle = getattr(sys, "_MEIPASS", None)
    if bundle is None:
        return "Their licences come with the packages that pip installed."
    folder = Path(bundle) / "licences"
    address = bytes(QUrl.fromLocalFile(folder).toEncoded().data()).decode()
    return f'Their licences are in<br><a href="{address}">{escape(str(folder))}</a>.'
