"""Someone who presses whatever is in view, in an order that a seed decides."""

import random
import time

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QPushButton,
    QSlider,
    QSpinBox,
    QTabBar,
    QWidget,
)

from logit_desktop.gui.worker import Worker
from logit_desktop.plots.picture import Picture

LEFT = Qt.MouseButton.LeftButton
TEXTS = ["", "0", "1", "2", "5", "0.3", "7,5", "-3", "60", "45,300", "1e308", "yes", "<b>x", "=1+1"]
KEYS = [getattr(Qt.Key, f"Key_{name}") for name in ("Delete", "Down", "Right", "Space", "Return")]
# These would end the run, or slow it down and show nothing new.
NEVER = ("Quit", "Help", "Theme")
LONGEST_WAIT = 3


class Monkey:
    def __init__(self, user, seed, folder):
        self.user, self.window, self._folder = user, user.window, folder
        self._random = random.Random(seed)
        self.done = []

    def act(self):
        pick, front = self._random, self.user.front
        if isinstance(front, QFileDialog):
            return self._give_path(front)
        if self.user.dialog:
            acts = {self._use_control: 6, self._close_dialog: 1}
        elif self.user.session.document is None:
            acts = {self._use_control: 1, self._use_menu: 1}
        else:
            acts = {self._use_control: 14, self._use_menu: 2, self._turn_page: 4, self._train: 3}
            acts |= {self._undo: 1, self._stop: 1, self._fill_form: 1}
        pick.choices(list(acts), list(acts.values()))[0]()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        return None

    def rest(self):
        """Until all work has ended. What takes long is stopped."""
        began = time.monotonic()
        while busy := [each for each in self.window.findChildren(Worker) if each.is_busy]:
            waited = time.monotonic() - began
            assert waited < 120, "Stop did not end the work"
            for each in busy if waited > LONGEST_WAIT else ():
                each.stop()
            QTest.qWait(2)
            # qWait keeps the interpreter from the workers.
            time.sleep(0.01)
        QApplication.processEvents()

    def _say(self, *words):
        self.done.append(" ".join(map(str, words)))

    def _trigger(self, start):
        for action in self._commands(self.window.menuBar()):
            if action.text().replace("&", "").startswith(start):
                self._say("menu", action.text())
                return action.trigger()
        return None

    def _train(self):
        self._trigger("Train")

    def _stop(self):
        self._trigger("Stop")

    def _undo(self):
        self._trigger(self._random.choice(["Undo", "Undo", "Redo"]))

    def _turn_page(self):
        self._trigger(
            self._random.choice(["Data", "Training", "Results", "Validation", "Classes", "Predict"])
        )

    def _fill_form(self):
        self._trigger("Predict")
        for button in self.user.all(QPushButton):
            if button.text() == "Typical":
                button.click()

    def _commands(self, menu):
        for action in menu.actions():
            if not action.isEnabled() or action.text().replace("&", "").startswith(NEVER):
                continue
            if action.menu():
                yield from self._commands(action.menu())
            elif not action.isSeparator():
                yield action

    def _use_menu(self):
        menus = [each for each in self.window.menuBar().actions() if "Help" not in each.text()]
        menu = self._random.choices(menus, [4, 1, 3, 1, 1])[0].menu()
        if commands := list(self._commands(menu)):
            action = self._random.choice(commands)
            self._say("menu", action.text())
            action.trigger()

    def _close_dialog(self):
        self._say("close", self.user.dialog.windowTitle())
        self.user.dialog.reject()

    def _give_path(self, dialog):
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            path = self._folder / f"saved {len(self.done)}"
        else:
            path = self._random.choice(sorted(self._folder.glob("[!.]*.*")))
        self._say("path", path.name)
        field = dialog.findChild(QLineEdit, "fileNameEdit")
        field.setText(str(path))
        QTest.keyClick(field, Qt.Key.Key_Return)
        QApplication.processEvents()

    def _use_control(self):
        kinds = (QAbstractButton, QComboBox, QLineEdit, QSpinBox, QTabBar, QSlider, Picture)
        controls = [
            each
            for each in self.user.all(QWidget)
            if isinstance(each, (*kinds, QAbstractItemView))
            and each.isEnabled()
            and not isinstance(each.parent(), QSpinBox)
            and not (isinstance(each, QPushButton) and each.menu())
            and each.window() is self.user.front
        ]
        if controls:
            control = self._random.choice(controls)
            name = control.text() if isinstance(control, QAbstractButton) else ""
            self._say(type(control).__name__, control.accessibleName() or name)
            self._use(control)

    def _use(self, control):
        pick = self._random
        place = QPoint(pick.randrange(control.width() or 1), pick.randrange(control.height() or 1))
        control.setFocus()
        if isinstance(control, QAbstractButton):
            control.click()
        elif isinstance(control, QComboBox):
            control.setCurrentIndex(pick.randrange(control.count() or 1))
        elif isinstance(control, QSpinBox):
            control.setValue(pick.choice([0, 1, 2, 3, 10, 50]))
        elif isinstance(control, QLineEdit):
            control.selectAll()
            QTest.keyClick(control, Qt.Key.Key_Delete)
            QTest.keyClicks(control, pick.choice(TEXTS))
            QTest.keyClick(control, Qt.Key.Key_Return)
        elif isinstance(control, Picture):
            target = control.childAt(place) or control
            QTest.mouseMove(target, target.mapFrom(control, place))
            QTest.mouseClick(target, LEFT, pos=target.mapFrom(control, place))
        elif isinstance(control, QAbstractItemView):
            self._use_view(control, place)
        else:
            QTest.mouseClick(control, LEFT, pos=place)

    def _use_view(self, view, place):
        pick = self._random
        if pick.random() < 0.5:
            place.setX(10)
        QTest.mouseClick(view.viewport(), LEFT, pos=place)
        if isinstance(view, QHeaderView):
            return
        actions = [each for each in view.actions() if each.isEnabled() and each.isVisible()]
        match pick.randrange(4):
            case 0:
                QTest.keyClick(view, pick.choice(KEYS))
            case 1 if actions:
                action = pick.choice(actions)
                self._say("action", action.text())
                action.trigger()
            case 2:
                QTest.keyClick(view, Qt.Key.Key_F2)
                if isinstance(editor := view.focusWidget(), QLineEdit):
                    self._use(editor)
