"""A case's risk along one of its values, with the case itself marked."""

import math

import numpy as np

from logit_desktop.analysis.details.risk import RiskCurves
from logit_desktop.arrays import Vector
from logit_desktop.model.model import Model
from logit_desktop.model.spec import Kind
from logit_desktop.plots import style
from logit_desktop.plots.figure import LegendEntry, class_legend
from logit_desktop.plots.ink import Ink, Marks, Stroke, level_line
from logit_desktop.plots.risk_curve import RiskCurvePlot


class WhatIfPlot(RiskCurvePlot):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("What if")
        self.caption.hide()
        self._case_ink = Ink(self.view)
        self._case: tuple[Model, RiskCurves, float, Vector] | None = None

    def draw_case(self, model: Model, found: RiskCurves, value: float, risks: Vector) -> None:
        self._case = model, found, value, risks
        self.draw(model, found, found.curves)
        strokes: list[Stroke] = []
        legend: list[LegendEntry] = [] if model.kind is Kind.BINARY else class_legend(model.classes)
        if model.threshold is not None:
            across = self.view.viewRange()[0]
            strokes.append(level_line(across, 100 * model.threshold, style.muted()))
            legend.append(("╍", style.muted(), "cut-off"))
        if math.isfinite(value):
            places = np.full(len(risks), value)
            strokes.append(Marks(places, 100 * risks, style.ink(), 18, "x", style.paper()))
            legend.append(("✖", None, f"this {model.noun}"))
        self._case_ink.draw(strokes)
        of = f"{model.outcome} = {model.classes[1]}" if model.kind is Kind.BINARY else "each class"
        bands = ", with 95 % intervals" if found.curves[0].limits else ""
        super().set_heading(f"Risk of {of}{bands}", legend)

    def set_heading(self, title: str, legend: object = ()) -> None:
        """`draw_case` has more to say."""

    def set_ranges(
        self, across: tuple[float, float], up: tuple[float, float], padding: float = 0
    ) -> None:
        """A scale that followed the curve would hide how the curve moves as the user types."""
        super().set_ranges(across, (0, 100), padding)

    def redraw(self) -> None:
        if self._case:
            self.draw_case(*self._case)
