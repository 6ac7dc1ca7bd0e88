"""The S-curve that turns z into a probability, with the training rows placed on it."""

import numpy as np

from logit_desktop.analysis.boundary import Points
from logit_desktop.digits import chance, rounded
from logit_desktop.engine import sigmoid
from logit_desktop.model.model import Model
from logit_desktop.plots import style
from logit_desktop.plots.figure import Figure, class_legend
from logit_desktop.plots.ink import Line
from logit_desktop.plots.markers import RowLayer

SHORTEST_REACH = 6.0


class SigmoidPlot(Figure):
    def __init__(self) -> None:
        super().__init__("Sigmoid")
        self._rows = RowLayer(self)

    def draw(self, model: Model, equation: int, points: Points) -> None:
        scores = model.score(points.inputs)
        logits = scores.logits[equation]
        reach = 2.0 ** np.ceil(np.log2(max(float(np.abs(logits).max()), SHORTEST_REACH)))
        # Evenly spaced places would miss the bend once the weights are large.
        places = np.sinh(np.linspace(-1, 1, 200) * np.arcsinh(reach))
        self.ink.draw([Line(places, sigmoid(places), style.faded(style.muted(), 150), 1)])
        self.set_ranges((-reach, reach), (0, 1), padding=0.05)
        self._rows.draw(len(model.classes), points.actual, logits, scores.own[equation])
        self.set_axis_titles("z, the weighted sum", "Probability")
        self.set_heading("Rows on the sigmoid", class_legend(model.classes))

    def readout(self, across: float, up: float) -> str:
        return f"z = {rounded(across)} gives {chance(sigmoid(np.array([across]))[0])}"
