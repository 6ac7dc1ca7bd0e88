"""Each answer's region as a shading, with the boundaries between them."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPixmap, QTransform
from PySide6.QtWidgets import QGraphicsPixmapItem

from logit_desktop.analysis.boundary import Regions, Slice
from logit_desktop.plots import style
from logit_desktop.plots.figure import Figure
from logit_desktop.plots.ink import Line

FAINTEST, STRONGEST = 24, 84


class RegionLayer:
    def __init__(self, figure: Figure) -> None:
        self._shading = QGraphicsPixmapItem(figure.view.childGroup)
        self._shading.setZValue(-1)
        self._shading.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
        self._shading.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)

    def clear(self) -> None:
        self._shading.hide()

    def draw(self, cut: Slice, regions: Regions, colours: Sequence[int]) -> Line:
        """Shade, and give the boundaries. `colours` has each class's position in the style."""
        across, up = cut.across, cut.up
        assert up is not None
        tints = [*map(style.colour, colours), QColor(style.NO_ANSWER)]
        alphas = (FAINTEST + (STRONGEST - FAINTEST) * regions.sureness).astype(np.uint32)
        pixels = np.array([tint.rgb() & 0xFFFFFF for tint in tints], np.uint32)[regions.answers]
        pixels |= alphas << 24
        side = len(pixels)
        image = QImage(pixels.data, side, side, QImage.Format.Format_ARGB32)
        self._shading.setPixmap(QPixmap.fromImage(image))
        # The grid's outer points lie on the plot's edges, so each outer pixel is half outside.
        area = QRectF(across.low, up.low, across.high - across.low, up.high - up.low)
        wide, tall = area.width() / (side - 1), area.height() / (side - 1)
        corner = across.low - wide / 2, up.low - tall / 2
        self._shading.setTransform(QTransform(wide, 0, 0, tall, *corner))
        self._shading.show()
        return Line(regions.boundaries[0], regions.boundaries[1], style.ink(), 1.5)
