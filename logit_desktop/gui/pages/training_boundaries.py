"""The decision boundary over the training rows, beside the same over the test rows."""

from collections.abc import Callable

import numpy as np
from PySide6.QtWidgets import QWidget

from logit_desktop.analysis import wording
from logit_desktop.analysis.boundary import Points, Slice, look_alike, slice_through
from logit_desktop.analysis.preparation import Preparation
from logit_desktop.gui.widgets.axis_choosers import AxisChoosers
from logit_desktop.gui.widgets.basic import column, paragraph, row
from logit_desktop.model.model import Model
from logit_desktop.plots.boundary import BoundaryPlot

# The boundary costs as much to draw as all else. While it only creeps, it skips some frames.
CREEP_PIXELS, CREEP_FRAMES = 5, 5


class BoundaryPair(QWidget):
    def __init__(self, on_new_axes: Callable[[], object]) -> None:
        super().__init__()
        self.plots = BoundaryPlot("Training rows"), BoundaryPlot("Test rows")
        self.axes = AxisChoosers(on_new_axes)
        self._held = paragraph(role="muted")
        self._slice: Slice | None = None
        self._drawn: Model | None = None
        self._frames_waited = 0
        self.points: tuple[Points, ...] = ()
        plots = row(*((plot, 1) for plot in self.plots), spacing=6)
        self.setLayout(column((plots, 1), self.axes, self._held, spacing=4))

    def lay_out(self, preparation: Preparation, model: Model) -> None:
        """`model` chooses the axes, if the user has not."""
        parts = preparation.training, preparation.test
        self.points = tuple(Points.of(preparation, rows) for rows in parts)
        across, up = self.axes.axes_for(model)
        shown = {
            name: np.concatenate([each.inputs[name] for each in self.points])
            for name in (across, up or across)
        }
        self._slice, self._drawn = slice_through(model, across, up, shown), None
        for plot, points in zip(self.plots, self.points, strict=True):
            plot.setVisible(points.total > 0)
            plot.lay_out(plot.accessibleName(), model, self._slice, points)
        self._held.setVisible(bool(self._slice.held))
        self._held.setText(
            f"Drawn for {wording.held_at(model, self._slice.held)}. "
            "Each row is answered from its own values."
        )

    def draw(self, model: Model, is_live: bool) -> None:
        assert self._slice is not None
        if model == self._drawn:
            return
        self._frames_waited += 1
        pixels = CREEP_PIXELS if self._frames_waited < CREEP_FRAMES else 1
        if is_live and self._slice.up and self._drawn and look_alike(self._drawn, model, pixels):
            return
        self._drawn, self._frames_waited = model, 0
        regions = self._slice.regions(model) if self._slice.up else None
        for plot in self.plots:
            if not plot.isHidden():
                plot.draw(model, regions)
