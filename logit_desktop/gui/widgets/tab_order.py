"""Tab goes through a window as it is laid out, whenever its parts were made."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QSplitter, QWidget

from logit_desktop.gui.widgets.layout_items import parts_of


def follow_layout(window: QWidget) -> None:
    """Qt goes by the order of making, which puts a form's fields after the buttons beneath it."""
    for before, after in pairwise(_stops(window)):
        QWidget.setTabOrder(before, after)


def _stops(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(part, QLayout):
        for inner in parts_of(part):
            yield from _stops(inner)
    elif part is not None and part.isVisible():
        if part.focusPolicy() & Qt.FocusPolicy.TabFocus:
            yield part
        if isinstance(part, QSplitter):
            for place in range(part.count()):
                yield from _stops(part.widget(place))
        else:
            yield from _stops(part.widget() if isinstance(part, QScrollArea) else part.layout())
