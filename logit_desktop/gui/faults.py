"""An unexpected error is logged and shown, and never closes the app."""

import logging
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, QStandardPaths, Qt, Signal
from PySide6.QtWidgets import QApplication, QMessageBox

from logit_desktop.version import VERSION


def log_path() -> Path:
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    return Path(folder) / "errors.log"


class FaultReporter(QObject):
    """`report` serves as `sys.excepthook`."""

    _reported = Signal(str, str)

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self._box: QMessageBox | None = None
        # Queued, since the error may come from another thread or from the middle of a paint.
        self._reported.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        # An error's own message may quote a patient's data, so the log gets only its type.
        account = f"{''.join(traceback.format_tb(trace))}{kind.__name__} in version {VERSION}"
        try:
            self._write(account)
            where = f"The details are in {self._path}, which holds none of your data."
        except OSError:
            where = "The details could not be written to the log."
        self._reported.emit(where, f"{account}\n{error}")

    def _write(self, account: str) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        log = RotatingFileHandler(self._path, maxBytes=2**20, backupCount=1, encoding="utf-8")
        log.setFormatter(logging.Formatter("%(asctime)s\n%(message)s\n"))
        log.handle(logging.makeLogRecord({"msg": account}))
        log.close()

    def _show(self, where: str, details: str) -> None:
        # One fault in a live plot can recur thirty times a second.
        if self._box is not None:
            return
        self._box = QMessageBox(QApplication.activeWindow())
        self._box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._box.setIcon(QMessageBox.Icon.Critical)
        self._box.setWindowTitle("Logit Desktop")
        self._box.setTextFormat(Qt.TextFormat.PlainText)
        self._box.setText(
            "That did not work, through a fault in Logit Desktop. Your work is still open."
            f"\n\n{where}"
        )
        self._box.setDetailedText(details)
        self._box.setStandardButtons(QMessageBox.StandardButton.Ok)
        # Not `finished`, which a box never sends if it goes with the dialog that it stands over.
        self._box.destroyed.connect(self._forget_box)
        self._box.open()

    def _forget_box(self) -> None:
        self._box = None
