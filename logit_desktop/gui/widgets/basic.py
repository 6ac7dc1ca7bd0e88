"""Labels, buttons and layouts, made so that users' text in them stays text."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSplitter,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from logit_desktop.plots.style import isolated, tooltip

# A part of a row or column, alone or with its stretch. None is empty space that stretches.
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


class PlainLabel(QLabel):
    def __init__(self, text: str = "") -> None:
        super().__init__(isolated(text), textFormat=Qt.TextFormat.PlainText)

    def setText(self, text: str) -> None:
        super().setText(isolated(text))


def label(text: str = "", role: str = "", scale: float = 1, bold: bool = False) -> QLabel:
    made = PlainLabel(text)
    made.setProperty("role", role)
    font = made.font()
    font.setPointSizeF(font.pointSizeF() * scale)
    font.setBold(bold)
    made.setFont(font)
    return made


def paragraph(text: str = "", role: str = "", scale: float = 1, bold: bool = False) -> QLabel:
    made = label(text, role, scale, bold)
    made.setWordWrap(True)
    # Otherwise one long column name would set the width of the whole window.
    made.setMinimumWidth(40)
    made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return made


def literal(text: str) -> str:
    """For buttons and menus, where a lone & marks a shortcut and vanishes."""
    return isolated(text).replace("&", "&&")


def button(text: str, action: Callable[[], object], role: str = "", tip: str = "") -> QPushButton:
    made = QPushButton(literal(text), autoDefault=False)
    made.setProperty("role", role)
    made.setToolTip(tooltip(tip))
    if role:
        made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.clicked.connect(lambda: action())
    return made


def small_tabs(name: str, titles: Iterable[str]) -> QTabBar:
    """For the views within a page."""
    tabs = QTabBar(expanding=False, drawBase=False)
    tabs.setProperty("role", "small")
    tabs.setAccessibleName(name)
    for title in titles:
        tabs.addTab(title)
    return tabs


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)


def row(*parts: Part, spacing: int = 8, margin: int = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, margin)


def column(*parts: Part, spacing: int = 8, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margin)


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], spacing: int, margin: int) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


def form(*fields: QWidget) -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setVerticalSpacing(5)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for field in fields:
        add_field(layout, field)
    return layout


def add_field(layout: QFormLayout, field: QWidget) -> None:
    """The field's accessible name is its caption."""
    caption = label(literal(field.accessibleName()))
    caption.setBuddy(field)
    caption.setToolTip(field.toolTip())
    layout.addRow(caption, field)


def holding(layout: QLayout, role: str = "") -> QFrame:
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def divided(direction: Qt.Orientation, *parts: tuple[QLayout | QWidget, int]) -> QSplitter:
    """Parts in the given proportions, which the user can drag to give one of them more room."""
    splitter = QSplitter(direction)
    splitter.setHandleWidth(6)
    for place, (part, share) in enumerate(parts):
        splitter.addWidget(holding(part) if isinstance(part, QLayout) else part)
        splitter.setStretchFactor(place, share)
    splitter.setSizes([1000 * share for _, share in parts])
    return splitter


class Scrolling(QScrollArea):
    """Up and down only: the content takes the width that there is."""

    def __init__(self, content: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Not a stop for Tab, where nothing would show. Page Up and Down reach it from within.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setWidget(content)


def scrolling(content: QWidget) -> QScrollArea:
    return Scrolling(content)


def clear(layout: QLayout) -> None:
    """Deletion waits, since the click that led here may have come from one of these widgets."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)
            inner.deleteLater()


def refill(layout: QLayout, content: QLayout) -> None:
    """As one widget: Qt lays a visible page out anew for each that is added to it."""
    clear(layout)
    layout.addWidget(holding(content))


def paint_later(widget: QWidget) -> None:
    """For one that is about to be filled, so that the window answers between that and painting."""
    widget.setUpdatesEnabled(False)
    QTimer.singleShot(1, widget, lambda: widget.setUpdatesEnabled(True))
