"""Each training row's leverage against its Cook's distance. A click chooses a row."""

from typing import Any

import numpy as np
from PySide6.QtCore import Qt, Signal

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.details.influence import RowInfluence, influence_cells
from logit_desktop.analysis.fit_checks import MOST_COOKS_DISTANCE
from logit_desktop.plots import style
from logit_desktop.plots.figure import DASHES, Figure, class_legend
from logit_desktop.plots.ink import level_line
from logit_desktop.plots.markers import RowLayer

REACH_PIXELS = 9


class InfluencePlot(Figure):
    # Its position in the table.
    row_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__("Influence of each row")
        self._rows = RowLayer(self)
        self._shown: tuple[Analysis, RowInfluence] | None = None
        self.canvas.scene().sigMouseClicked.connect(self._choose)

    def draw(self, analysis: Analysis, found: RowInfluence) -> None:
        self._shown, classes = (analysis, found), analysis.model.classes
        across, up = found.figures.leverage[found.drawn], found.figures.cooks_distance[found.drawn]
        widest, highest = float(across.max()), float(up.max()) or 1.0
        self.set_ranges((0, widest), (0, highest), padding=0.04)
        self._rows.draw(len(classes), found.actual[found.drawn], across, up)
        legend, lines = class_legend(classes), []
        if highest > MOST_COOKS_DISTANCE:
            lines.append(level_line((0, widest), MOST_COOKS_DISTANCE, style.muted()))
            legend.append((DASHES, style.muted(), "check the rows above"))
        self.ink.draw([*lines])
        self.set_axis_titles("Leverage", "Cook's distance")
        sample = " (the extremes, and a sample)" if len(found.drawn) < len(found.rows) else ""
        self.set_heading(f"{self.accessibleName()}{sample}", legend)

    def forget(self) -> None:
        super().forget()
        self._shown = None

    def readout(self, across: float, up: float) -> str:
        place = self._place_near(across, up)
        if self._shown is None or place is None:
            return ""
        text = "{} ({})\nFitted risk {}\nLeverage {}\nCook's distance {}\nClick to see the row."
        return text.format(*influence_cells(*self._shown, place))

    def _place_near(self, across: float, up: float) -> int | None:
        if self._shown is None:
            return None
        figures, drawn = self._shown[1].figures, self._shown[1].drawn
        wide, tall = self.view.viewPixelSize()
        pixels = np.hypot(
            (figures.leverage[drawn] - across) / wide, (figures.cooks_distance[drawn] - up) / tall
        )
        return int(drawn[pixels.argmin()]) if pixels.min() <= REACH_PIXELS else None

    def _choose(self, click: Any) -> None:
        point = self.view.mapSceneToView(click.scenePos())
        place = self._place_near(point.x(), point.y())
        if self._shown and place is not None and click.button() == Qt.MouseButton.LeftButton:
            self.row_chosen.emit(int(self._shown[1].rows[place]))
