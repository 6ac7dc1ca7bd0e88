"""A plot area with an axis on its left and one beneath."""

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import QGraphicsGridLayout, QGraphicsItem

from logit_desktop.plots import style

# In pixels, at both ends together.
OVERHANG = 14
# pyqtgraph lets the title hang below its axis, which would cut the tail off a g.
DESCENT = 2


class _Axis(pg.AxisItem):  # type: ignore[misc]
    _outline: QRectF | None = None
    _title = ""
    _written: str | None = None

    def set_title(self, title: str) -> None:
        # Written again even if it is the same, since a new pen has recoloured it.
        self._title, self._written = title, None
        self.resizeEvent()

    def resizeEvent(self, event: object = None) -> None:
        """A title that is longer than the axis would run out of the picture."""
        if self.label is not None:
            size = self.size()
            room = (size.height() if self.orientation == "left" else size.width()) + OVERHANG
            metrics = QFontMetricsF(self.label.font())
            text = metrics.elidedText(self._title, Qt.TextElideMode.ElideMiddle, room)
            if text != self._written:
                self._written = text
                self.setLabel(style.escape(text), color=style.ink().name())
        super().resizeEvent(event)

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        """pyqtgraph would write a million as 1e+06."""
        if self.logMode or spacing % 1 or spacing >= 1e9:
            return list(super().tickStrings(values, scale, spacing))
        return [f"{value:z,.0f}" if abs(value) >= 1e4 else f"{value:zg}" for value in values]

    def boundingRect(self) -> QRectF:
        """Qt asks for it many times a frame, and pyqtgraph works it out anew each time."""
        if self._outline is None or self.picture is None:
            self._outline = super().boundingRect()
        return self._outline


class Frame(pg.GraphicsWidget):  # type: ignore[misc]
    """In place of pyqtgraph's PlotItem, most of whose cost lies in menus that are never shown."""

    def __init__(self) -> None:
        super().__init__()
        self.view = pg.ViewBox(self, enableMenu=False, enableMouse=False)
        self.view.disableAutoRange()
        self._axes = {side: _Axis(side, parent=self) for side in ("left", "bottom")}
        layout = QGraphicsGridLayout()
        layout.setContentsMargins(0, 6, 8, DESCENT)
        layout.setSpacing(0)
        layout.addItem(self._axes["left"], 0, 0)
        layout.addItem(self.view, 0, 1)
        layout.addItem(self._axes["bottom"], 1, 1)
        layout.setRowStretchFactor(0, 100)
        layout.setColumnStretchFactor(1, 100)
        self.setLayout(layout)
        for axis in self._axes.values():
            axis.linkToView(self.view)
            axis.setZValue(0.5)
            # It would turn a probability of 0.2 into "200", with a factor in the title.
            axis.enableAutoSIPrefix(False)
            axis.setStyle(maxTickLevel=1, tickLength=4, hideOverlappingLabels=8)
            axis.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def getAxis(self, side: str) -> pg.AxisItem:
        return self._axes[side]

    def showGrid(self, x: bool, y: bool, alpha: float) -> None:
        for side, is_wanted in (("bottom", x), ("left", y)):
            self._axes[side].setGrid(round(255 * alpha) if is_wanted else False)
