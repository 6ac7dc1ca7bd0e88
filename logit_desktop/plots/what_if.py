"""A case's risk along one of its values, with the case itself marked."""

import math

import numpy as np

from logit_desktop.analysis.details.risk import RiskCurves
from logit_desktop.arrays import Vector
from logit_desktop.model.model import Model
from logit_desktop.plots import style
from logit_desktop.plots.figure import DASHES
from logit_desktop.plots.ink import Marks, level_line
from logit_desktop.plots.risk_curve import AlongPredictor


class WhatIfPlot(AlongPredictor):
    def __init__(self) -> None:
        super().__init__("What if")

    def draw(self, model: Model, found: RiskCurves, value: float, risks: Vector) -> None:
        # A scale that followed the curve would hide how the curve moves as the user types.
        strokes, title, legend = self._compose(model, found, found.curves, top=100)
        if model.threshold is not None:
            across = self.view.viewRange()[0]
            strokes.append(level_line(across, 100 * model.threshold, style.muted()))
            legend.append((DASHES, style.muted(), "cut-off"))
        if math.isfinite(value):
            places = np.full(len(risks), value)
            strokes.append(Marks(places, 100 * risks, style.ink(), 18, "x", style.paper()))
            legend.append(("✖", None, f"this {model.noun}"))
        self.ink.draw(strokes)
        self.set_heading(title, legend)
