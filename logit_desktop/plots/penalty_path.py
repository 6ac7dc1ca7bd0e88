"""The weights, from a weak penalty to a strong one."""

import numpy as np

from logit_desktop.analysis.details.penalty import Shrinkage
from logit_desktop.digits import rounded
from logit_desktop.plots import style
from logit_desktop.plots.along_strength import AlongStrength, nearest_strength
from logit_desktop.plots.figure import LINE, LegendEntry, smaller_entry
from logit_desktop.plots.ink import Line, Stroke

MOST_WEIGHTS = 40
MOST_NAMED = 8


class PenaltyPathPlot(AlongStrength):
    def __init__(self) -> None:
        super().__init__("Path of the weights")
        self._drawn: list[int] = []

    def draw(self, found: Shrinkage) -> None:
        across = np.log10(found.path.strengths)
        self._drawn = np.argsort(-np.abs(found.slopes).sum(axis=0))[:MOST_WEIGHTS].tolist()
        named, rest = sorted(self._drawn[:MOST_NAMED]), self._drawn[MOST_NAMED:]
        strokes: list[Stroke] = [Line(across, found.slopes[:, at], style.muted(), 1) for at in rest]
        legend: list[LegendEntry] = []
        for look, at in enumerate(named):
            strokes.append(Line(across, found.slopes[:, at], style.colour(look)))
            legend.append((LINE, style.colour(look), found.names[at]))
        if rest:
            legend.append(smaller_entry(len(rest), len(found.names) - len(named)))
        self._frame(found, strokes, "Weight per standard deviation", legend)

    def readout(self, across: float, up: float) -> str:
        if self._shown is None:
            return ""
        place, strength = nearest_strength(self._shown, across)
        slopes = self._shown.slopes[place]
        nearest = self._drawn[np.abs(slopes[self._drawn] - up).argmin()]
        return f"{strength}\n{self._shown.names[nearest]}: {rounded(slopes[nearest])}"
