"""Controls that show a value without signalling, and report only what the user does."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QEnterEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QSpinBox,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

from logit_desktop.data.typed_number import read_typed_number
from logit_desktop.digits import exact
from logit_desktop.messages import Notice, UserError
from logit_desktop.plots.style import elided, isolated, told_apart, tooltip

# Digits: enough for the 128 bits that numpy draws for a seed.
LONGEST_SEED = 39


def describe(field: QWidget, name: str, tip: str) -> None:
    field.setAccessibleName(name)
    field.setAccessibleDescription(tip)
    field.setToolTip(tooltip(tip))


class Choice(QComboBox):
    def __init__(self, name: str, on_choice: Callable[[Any], object], tip: str = "") -> None:
        super().__init__()
        describe(self, name, tip)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(8)
        self.setMaxVisibleItems(16)
        # Kept here, since Qt would hand an enum back as a bare string.
        self._options: dict[Any, str] = {}
        self._tip = tip
        self.currentIndexChanged.connect(lambda _: on_choice(self.value))

    @property
    def value(self) -> Any:
        return list(self._options)[self.currentIndex()] if self.currentIndex() >= 0 else None

    def present(self, options: Mapping[Any, str], value: Any) -> None:
        """Nothing is selected if `value` is not among the options."""
        with QSignalBlocker(self):
            if list(options.items()) != list(self._options.items()):
                self._options = dict(options)
                self.clear()
                self.addItems(list(options.values()))
            self.setCurrentIndex(list(options).index(value) if value in options else -1)

    def present_options(self, options: Mapping[Any, str]) -> Any:
        """Keep the choice if it is still on offer, or else take the first. Returns the choice."""
        self.present(options, self.value if self.value in options else next(iter(options), None))
        return self.value

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would cut a long text off in the middle of a letter, with no sign that it had."""
        if self.currentIndex() < 0:
            super().paintEvent(event)
            return
        painter, option = QStylePainter(self), self._as_shown()
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def _as_shown(self) -> QStyleOptionComboBox:
        self.initStyleOption(option := QStyleOptionComboBox())
        part = QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(*part, self).width() - 2
        text, metrics = self.currentText(), self.fontMetrics()
        if metrics.horizontalAdvance(text) > room:
            text = told_apart(list(self._options.values()))[self.currentIndex()]
        option.currentText = elided(text, metrics, room)
        return option

    @property
    def shown_text(self) -> str:
        return self._as_shown().currentText

    def enterEvent(self, event: QEnterEvent) -> None:
        is_cut = self.shown_text != isolated(self.currentText())
        self.setToolTip(tooltip(f"{self.currentText() * is_cut}\n{self._tip}".strip()))
        super().enterEvent(event)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 30, 600))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling past a control must not change the model.
        event.ignore()


class Count(QSpinBox):
    def __init__(
        self, name: str, low: int, high: int, on_change: Callable[[int], object], tip: str = ""
    ) -> None:
        super().__init__()
        describe(self, name, tip)
        self.setRange(low, high)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumWidth(50)
        # Or each digit typed would be a change of its own.
        self.setKeyboardTracking(False)
        self.valueChanged.connect(on_change)

    def commit(self) -> bool:
        if self.lineEdit().isModified():
            self.interpretText()
        return True

    def present(self, value: int) -> None:
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Switch(QCheckBox):
    def __init__(self, text: str, on_change: Callable[[bool], object], tip: str = "") -> None:
        super().__init__(text)
        describe(self, text, tip)
        self.clicked.connect(on_change)


class TextField(QLineEdit):
    """Reports its text on Enter, or when the user moves on. `on_entry` may raise UserError."""

    def __init__(
        self,
        name: str,
        on_entry: Callable[[str], object],
        on_refusal: Callable[[Notice], object],
        tip: str = "",
    ) -> None:
        super().__init__()
        describe(self, name, tip)
        self._on_entry, self._on_refusal = on_entry, on_refusal
        self._presented = ""
        self.editingFinished.connect(self.commit)

    def present(self, text: str) -> None:
        """What the user is in the middle of typing stays."""
        if text != self._presented or not self.isModified():
            self._presented = text
            if text != self.text():
                self.setText(text)
                self.setCursorPosition(0)

    def drop_entry(self) -> None:
        if self.isModified():
            self.setText(self._presented)

    def commit(self) -> bool:
        """Whether the field's text is now in force."""
        if self.isModified():
            self.setModified(False)
            try:
                self._on_entry(self.text())
            except UserError as error:
                self.setModified(True)
                name = self.accessibleName()
                message = str(error) if str(error).startswith(name) else f"{name}: {error}"
                self._on_refusal(Notice("setting", message, severity="error"))
                return False
        return True


class NumberField(TextField):
    """Any number, with all its digits, where a spin box would round it."""

    def __init__(
        self,
        name: str,
        on_entry: Callable[[float], object],
        on_refusal: Callable[[Notice], object],
        tip: str = "",
    ) -> None:
        super().__init__(name, lambda text: on_entry(read_typed_number(text)), on_refusal, tip)

    def present_number(self, value: float) -> None:
        self.present(exact(float(value)))


class SeedField(TextField):
    """Not a spin box, which ends at 2³¹ − 1: a seed from a script may be any whole number."""

    def __init__(
        self, on_entry: Callable[[int], object], on_refusal: Callable[[Notice], object]
    ) -> None:
        tip = "Decides everything random. The same seed always gives the same split and run."
        super().__init__("Seed", lambda text: on_entry(_read_seed(text)), on_refusal, tip)
        self.setMaxLength(LONGEST_SEED)


def _read_seed(text: str) -> int:
    if not text.strip().isdecimal():
        raise UserError("Seed must be a whole number, 0 or more.")
    return int(text)


def commit_fields(parent: QWidget) -> bool:
    """Put half-typed settings in force, as F5 does not move the focus. False if one is wrong."""
    fields: list[Count | TextField] = [*parent.findChildren(Count), *parent.findChildren(TextField)]
    refused = [each for each in fields if each.isVisible() and not each.commit()]
    return not refused
