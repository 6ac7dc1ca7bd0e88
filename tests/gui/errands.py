"""Whole tasks for the monkey, which pressing at random would hardly ever finish."""

from collections import Counter

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from logit_desktop.gui.worker import STOPPED

TABLES = ("birthwt.csv", "iris.csv", "womenlf.csv")


class Errands:
    """Each says whether it had its effect, and `reached` counts those that had."""

    ALL = (
        "open",
        "edit",
        "undo",
        "train",
        "stop",
        "turn",
        "save",
        "reopen",
        "close",
        "report",
        "score",
    )

    def __init__(self, monkey):
        self._monkey, self._user, self._session = monkey, monkey.user, monkey.user.session
        self.reached = Counter()

    def run(self, name):
        self._monkey.rest()
        self._close_dialogs()
        self.reached[name] += bool(getattr(self, f"_{name}")())
        self._close_dialogs()

    def _open(self):
        return self._take(self._monkey.folder / self._monkey.pick.choice(TABLES))

    def _edit(self):
        self._need(lambda: self._session.work)
        self._command("Data")
        self._user.find("Values shown").setCurrentIndex(0)
        grid, before, pick = self._user.find("Data"), self._session.work, self._monkey.pick
        cells = grid.model()
        cell = cells.index(pick.randrange(cells.rowCount() or 1), cells.columnCount() - 1)
        if cell.isValid():
            grid.setCurrentIndex(cell)
            grid.edit(cell)
            editor = grid.indexWidget(cell)
            QTest.keyClicks(editor, "1" if editor.text() == "0" else "0")
            # It is left half typed, for the command to put in force.
            self._command("Results")
        return self._session.work.edits != before.edits

    def _undo(self):
        if not self._session.history.canUndo():
            self._edit()
        before = self._session.document
        self._command("Undo")
        return self._session.document is not before

    def _train(self):
        self._need(lambda: self._session.work)
        for _ in range(2):
            self._command("Train")
            if self._session.analysis:
                return True
            self._open()
        return False

    def _stop(self):
        self._need(lambda: self._session.work)
        self._monkey.jobs_may_begin.clear()
        self._monkey.trigger("Train")
        was_training = self._session.is_training
        self._monkey.trigger("Stop")
        self._monkey.rest()
        return was_training and self._session.refusal is STOPPED

    def _turn(self):
        self._need(lambda: self._session.work)
        before = self._user.window.workspace.tabs.currentIndex()
        self._command("Validation" if before < 3 else "Results")
        return self._user.window.workspace.tabs.currentIndex() != before

    def _save(self):
        self._need(lambda: self._session.work)
        return self._write("Save Project As", ".logitproj")

    def _reopen(self):
        """It must come back as it was left."""
        if not (path := self._save()):
            return False
        spec, results = self._session.work.spec, self._session.analysis
        if not self._take(path):
            assert self._session.refusal is STOPPED
            return False
        assert self._session.work.spec == spec
        assert not results or self._session.model.equations == results.model.equations
        return True

    def _close(self):
        self._need(lambda: self._session.document)
        self._command("Close")
        self._discard()
        return self._session.document is None

    def _report(self):
        return (self._session.analysis or self._train()) and self._write("Write Report", ".html")

    def _score(self):
        if not (self._open() and self._train()):
            return False
        source = self._session.work.path
        self._command("Score a File")
        self._give(source)
        return self._give(self._new_path(".csv"))

    def _need(self, condition):
        if not condition():
            self._open()

    def _take(self, path):
        before = self._session.document
        self._command("Open…")
        self._give(path)
        self._discard()
        return self._session.document is not before

    def _write(self, command, ending):
        self._command(command)
        return self._user.dialog and self._give(self._new_path(ending))

    def _new_path(self, ending):
        return self._monkey.folder / f"errand {len(self._monkey.done)}{ending}"

    def _command(self, start):
        self._user.activate()
        self._monkey.trigger(start)
        self._monkey.rest()

    def _give(self, path):
        self._monkey.give_path(path)
        self._monkey.rest()
        return path if path.exists() else None

    def _discard(self):
        if isinstance(box := self._user.dialog, QMessageBox):
            box.button(QMessageBox.StandardButton.Discard).click()
            self._monkey.rest()

    def _close_dialogs(self):
        while dialog := self._user.dialog:
            dialog.reject()
            self._monkey.rest()
