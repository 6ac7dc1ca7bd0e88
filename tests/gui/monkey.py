"""Someone who presses whatever is in view, in an order that a seed decides."""

import random
import time
from threading import Event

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

from logit_desktop.plots.picture import Picture
from tests.gui.errands import Errands

LEFT = Qt.MouseButton.LeftButton
TEXTS = ["", "0", "1", "2", "5", "0.3", "7,5", "-3", "60", "45,300", "1e308", "yes", "<b>x", "=1+1"]
KEYS = [getattr(Qt.Key, f"Key_{name}") for name in ("Delete", "Down", "Right", "Space", "Return")]
# These would end the run, or slow it down and show nothing new.
NEVER = ("Quit", "Help", "Theme", "Open the Scored File")
ERRAND_EVERY = 4
# The share of actions whose work is still going on when the next one comes.
HURRIED = 0.3


class Monkey:
    def __init__(self, user, seed, folder, longest_waits):
        self.user, self.window, self.folder = user, user.window, folder
        self._seed, self._longest_waits, self._turn = seed, longest_waits, 0
        self._patience = random.Random(seed)
        self.pick = random.Random(seed)
        self.errands = Errands(self)
        self._order = self.pick.sample(Errands.ALL, len(Errands.ALL))
        # A test that wants the same run every time lets no job begin while this is clear.
        self.jobs_may_begin = Event()
        self.jobs_may_begin.set()
        self.done = []

    def act(self):
        """Whether the window is at rest afterwards."""
        self._turn += 1
        self.pick.seed(f"{self._seed} {self._turn}")
        errand, place = divmod(self._turn, ERRAND_EVERY)
        if not place:
            self._say("errand", name := self._order[errand % len(self._order)])
            self.errands.run(name)
        else:
            self.jobs_may_begin.clear()
            self._move()
            self._catch_up()
            if self.pick.random() < HURRIED:
                return False
        self.rest()
        return True

    def rest(self):
        """Until all work has ended. What takes long is stopped."""
        self._catch_up()
        self.jobs_may_begin.set()
        stop_at = time.monotonic() + self._patience.choice(self._longest_waits)
        while busy := self.user.busy_workers:
            self.user.wait_for(busy, until=stop_at)
            if time.monotonic() > stop_at:
                for each in self.user.busy_workers:
                    each.stop()
                self.user.wait_for(busy)
            self._catch_up()

    def trigger(self, start):
        for action in self._commands(self.window.menuBar()):
            text = action.text().replace("&", "")
            if text == start or text.startswith((f"{start} ", f"{start}…")):
                self._say("menu", text)
                return action.trigger()
        return None

    def give_path(self, path):
        self._say("path", path.name)
        field = self.user.dialog.findChild(QLineEdit, "fileNameEdit")
        field.setText(str(path))
        QTest.keyClick(field, Qt.Key.Key_Return)

    def _catch_up(self):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def _move(self):
        dialog = self.user.dialog
        if isinstance(dialog, QFileDialog):
            acts = {self._choose_path: 1}
        elif dialog:
            acts = {self._use_control: 6, self._close_dialog: 1}
        elif self.user.session.document is None:
            acts = {self._use_control: 1, self._use_menu: 1}
        else:
            acts = {self._use_control: 14, self._use_menu: 2, self._turn_page: 4, self._train: 3}
            acts |= {self._undo: 1, self._stop: 1, self._fill_form: 1}
        self.pick.choices(list(acts), list(acts.values()))[0]()

    def _say(self, *words):
        self.done.append(" ".join(map(str, words)))

    def _train(self):
        self.trigger("Train")

    def _stop(self):
        self.trigger("Stop")

    def _undo(self):
        self.trigger(self.pick.choice(["Undo", "Undo", "Redo"]))

    def _turn_page(self):
        self.trigger(
            self.pick.choice(["Data", "Training", "Results", "Validation", "Classes", "Predict"])
        )

    def _fill_form(self):
        self.trigger("Predict")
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
        menu = self.pick.choices(menus, [4, 1, 3, 1, 1])[0].menu()
        if commands := list(self._commands(menu)):
            action = self.pick.choice(commands)
            self._say("menu", action.text())
            action.trigger()

    def _close_dialog(self):
        self._say("close", self.user.dialog.windowTitle())
        self.user.dialog.reject()

    def _choose_path(self):
        if self.user.dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            self.give_path(self.folder / f"saved {len(self.done)}")
        else:
            self.give_path(self.pick.choice(sorted(self.folder.glob("[!.]*.*"))))

    def _use_control(self):
        kinds = (QAbstractButton, QComboBox, QLineEdit, QSpinBox, QTabBar, QSlider, Picture)
        front = self.user.front
        controls = [
            each
            for each in self.user.all(QWidget)
            if isinstance(each, (*kinds, QAbstractItemView))
            and each.isEnabled()
            and not isinstance(each.parent(), QSpinBox)
            and not (isinstance(each, QPushButton) and (each.menu() or each.text() in NEVER))
            and each.window() is front
        ]
        if controls:
            control = self.pick.choice(controls)
            name = control.text() if isinstance(control, QAbstractButton) else ""
            self._say(type(control).__name__, control.accessibleName() or name)
            self._use(control)

    def _use(self, control):
        pick = self.pick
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
        pick = self.pick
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
