"""Someone at the window: they find controls by name, and use only the mouse and the keyboard."""

import math
import time

import numpy as np
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMessageBox,
    QTabBar,
    QWidget,
)
from shiboken6 import isValid

from logit_desktop.gui.turns import TIMER_NAME
from logit_desktop.gui.widgets.notice_strip import NoticeStrip
from logit_desktop.gui.widgets.playback import PlaybackBar
from logit_desktop.gui.widgets.table_card import ResultView
from logit_desktop.gui.worker import Worker

LEFT = Qt.MouseButton.LeftButton
PATIENCE_SECONDS = 60


class User:
    def __init__(self, window, qtbot):
        self.window, self.session, self._qtbot = window, window.session, qtbot
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize(1280, 720)
        window.show()
        self.wait_until(window.isActiveWindow)

    @property
    def dialog(self):
        return next((d for d in reversed(self.window.findChildren(QDialog)) if d.isVisible()), None)

    @property
    def front(self):
        return self.dialog or self.window

    def all(self, kind):
        return [each for each in self.front.findChildren(kind) if each.isVisible()]

    def find(self, name, kind=QWidget):
        def names(widget):
            text = widget.text().replace("&", "") if isinstance(widget, QAbstractButton) else ""
            return widget.accessibleName(), text

        found = [each for each in self.all(kind) if name in names(each)]
        assert found, f"Nothing in view is called {name!r}"
        return found[0]

    def wait_until(self, condition):
        """Not with QTest.qWait, which keeps the interpreter from the workers."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert time.monotonic() < deadline, "The window never got there"
            self._qtbot.wait(2)

    def settle(self):
        QApplication.processEvents()
        while self.busy_workers:
            self.wait_for(self.busy_workers)
        # A page puts off its painting by a millisecond, and builds its lower part in turns.
        time.sleep(0.002)
        QApplication.processEvents()
        pages = self.window.centralWidget()
        self.wait_until(
            lambda: not any(t.isActive() for t in pages.findChildren(QTimer, TIMER_NAME))
        )

    @property
    def busy_workers(self):
        return [each for each in self.window.findChildren(Worker) if each.is_busy]

    def wait_for(self, workers, until=math.inf):
        """Searching the window at every turn would take the interpreter from them."""
        self.wait_until(
            lambda: (
                time.monotonic() > until
                or not any(isValid(each) and each.is_busy for each in workers)
            )
        )

    def click(self, name, wait=True):
        target = self.find(name, QAbstractButton)
        assert target.isEnabled(), f"{name!r} is disabled"
        QTest.mouseClick(target, LEFT, pos=QPoint(8, target.height() // 2))
        if wait:
            self.settle()

    def activate(self):
        self.front.activateWindow()
        self.wait_until(self.front.isActiveWindow)

    def press(self, keys, wait=True):
        self.activate()
        QTest.keySequence(QApplication.focusWidget() or self.front, QKeySequence(keys))
        if wait:
            self.settle()

    def type(self, name, text, then=""):
        field = self.find(name)
        field.setFocus()
        self.press("Ctrl+A")
        self.press("Del")
        QTest.keyClicks(field, text)
        self.press(then) if then else self.settle()

    def choose(self, name, text):
        choice = self.find(name, QComboBox)
        wanted = choice.findText(text)
        assert wanted >= 0, f"{name!r} does not offer {text!r}"
        choice.showPopup()
        QTest.keyClick(choice.view(), Qt.Key.Key_Home)
        for _ in range(wanted):
            QTest.keyClick(choice.view(), Qt.Key.Key_Down)
        QTest.keyClick(choice.view(), Qt.Key.Key_Return)
        self.settle()

    def tab(self, title):
        bar, place = next(
            (bar, place)
            for bar in self.all(QTabBar)
            for place in range(bar.count())
            if bar.tabText(place) == title and bar.isTabVisible(place)
        )
        QTest.mouseClick(bar, LEFT, pos=bar.tabRect(place).center())
        self.settle()

    def menu(self, *titles, wait=True):
        holder = self.window.menuBar()
        for title in titles:
            action = next(a for a in holder.actions() if a.text().replace("&", "") == title)
            holder = action.menu()
        assert action.isEnabled(), f"{titles} is disabled"
        action.trigger()
        if wait:
            self.settle()

    def click_cell(self, view, row, column=0, on_box=False):
        index = view.model().index(row, column)
        view.scrollTo(index)
        area = view.visualRect(index)
        place = QPoint(area.left() + 10, area.center().y()) if on_box else area.center()
        QTest.mouseClick(view.viewport(), LEFT, pos=place)
        view.setFocus()
        self.settle()

    def tick(self, list_name, text):
        view = self.find(list_name)
        texts = [view.model().index(row, 0).data() for row in range(view.model().rowCount())]
        self.click_cell(view, texts.index(text), on_box=True)

    def give_path(self, path):
        assert isinstance(self.dialog, QFileDialog)
        field = self.dialog.findChild(QLineEdit, "fileNameEdit")
        field.setText(str(path))
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.settle()

    def open(self, path):
        self.press("Ctrl+O")
        self.give_path(path)

    def train(self):
        self.click("Train")

    def watch_to_the_end(self):
        self.wait_until(lambda: not any(bar.is_playing for bar in self.all(PlaybackBar)))
        self.settle()

    @property
    def notices(self):
        return " ".join(a.notice.message for strip in self.all(NoticeStrip) for a in strip.alerts)

    @property
    def text(self):
        return "\n".join(label.text() for label in self.all(QLabel))

    def cells(self, view):
        model = view.model()
        return [
            [model.index(row, column).data() for column in range(model.columnCount())]
            for row in range(model.rowCount())
        ]

    def table(self, title):
        return self.cells(self.find(title, ResultView))

    def quit(self):
        while self.dialog:
            self.dialog.reject()
        self.window.close()
        if self.dialog:
            self.discard()

    def discard(self):
        """The platform has its own word for it."""
        self.click(self.dialog.button(QMessageBox.StandardButton.Discard).text().replace("&", ""))


def pixels_of(widget, colour, tolerance=30):
    """How many of a widget's pixels are about this colour."""
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGBA8888)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(-1, 4)[:, :3].astype(int)
    return int((np.abs(pixels - colour.getRgb()[:3]).max(axis=1) < tolerance).sum())
