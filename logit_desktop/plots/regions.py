"""Each answer's region as a shading, with the boundaries between them."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from logit_desktop.analysis.boundary import Regions, Slice
from logit_desktop.plots import style
from logit_desktop.plots.figure import Figure, pen

FAINTEST, STRONGEST = 14, 84


class RegionLayer:
    def __init__(self, figure: Figure) -> None:
        self._shading, self._lines = pg.ImageItem(), pg.PlotCurveItem()
        for item, height in ((self._shading, -1), (self._lines, 0.5)):
            item.setZValue(height)
            figure.view.addItem(item, ignoreBounds=True)

    def hide(self) -> None:
        self._shading.hide()
        self._lines.hide()

    def draw(self, cut: Slice, regions: Regions, colours: Sequence[int]) -> None:
        """`colours` has a position in the style's list for each class."""
        across, up = cut.across, cut.up
        assert up is not None
        tints = [*map(style.colour, colours), QColor(style.NO_ANSWER)]
        image = np.array([tint.getRgb() for tint in tints], dtype=np.uint8)[regions.answers]
        image[..., 3] = FAINTEST + (STRONGEST - FAINTEST) * regions.sureness
        self._shading.setImage(image, autoLevels=False)
        # The grid's outer points lie on the plot's edges, so each outer pixel is half outside.
        area = QRectF(across.low, up.low, across.high - across.low, up.high - up.low)
        wider, taller = (side / (2 * len(image) - 2) for side in (area.width(), area.height()))
        self._shading.setRect(area.adjusted(-wider, -taller, wider, taller))
        self._lines.setData(*regions.boundaries, connect="finite", pen=pen(style.ink(), 1.5))
        self._shading.show()
        self._lines.show()
