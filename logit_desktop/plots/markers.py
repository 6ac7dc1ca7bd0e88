"""Rows drawn as points, with a shape and a colour for each class."""

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPen
from PySide6.QtWidgets import QGraphicsItem

from logit_desktop.arrays import Indices, Vector
from logit_desktop.plots import style
from logit_desktop.plots.figure import Figure

MOST_WITH_EDGES = 600


class _Scatter(pg.ScatterPlotItem):  # type: ignore[misc]
    """Painted once and then kept as a picture, since the rows stay while the model moves."""

    _area = QRectF()

    def fill(self, view: pg.ViewBox) -> None:
        self.prepareGeometryChange()
        self._area = view.viewRect()

    def boundingRect(self) -> QRectF:
        return self._area


class RowLayer:
    def __init__(self, figure: Figure, size: int = 8) -> None:
        self._view, self._size = figure.view, size
        self._scatters: list[_Scatter] = []
        self._is_crowded = False
        figure.restyled.connect(self._renew_edges)

    def clear(self) -> None:
        for scatter in self._scatters:
            scatter.hide()

    def draw(self, classes: int, actual: Indices, across: Vector, up: Vector) -> None:
        """Call after the figure's ranges are set."""
        while len(self._scatters) < classes:
            self._scatters.append(_Scatter())
            self._scatters[-1].setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
            self._view.addItem(self._scatters[-1], ignoreBounds=True)
        self.clear()
        is_crowded = self._is_crowded = len(actual) > MOST_WITH_EDGES
        edge = self._edge()
        for position, scatter in enumerate(self._scatters[:classes]):
            members = actual == position
            scatter.fill(self._view)
            scatter.setData(
                across[members],
                up[members],
                symbol=style.shape(position),
                size=(5 if is_crowded else self._size) + style.extra_size(position),
                brush=style.colour(position, 160 if is_crowded else 230),
                pen=edge,
            )
            scatter.show()
            scatter.update()

    def _edge(self) -> QPen | None:
        return None if self._is_crowded else pg.mkPen(style.faded(style.paper(), 190), width=0.8)

    def _renew_edges(self) -> None:
        for scatter in self._scatters:
            scatter.setPen(self._edge())
