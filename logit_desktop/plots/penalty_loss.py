"""The error on held-out rows, from a weak penalty to a strong one."""

import numpy as np

from logit_desktop.analysis.details.penalty import Shrinkage
from logit_desktop.digits import rounded
from logit_desktop.plots import style
from logit_desktop.plots.along_strength import AlongStrength, nearest_strength
from logit_desktop.plots.figure import LINE, LegendEntry
from logit_desktop.plots.ink import Line, Stroke, mark


class PenaltyLossPlot(AlongStrength):
    def __init__(self) -> None:
        super().__init__("Cross-validation")

    def draw(self, found: Shrinkage) -> None:
        """For a path that has losses."""
        path, colour = found.path, style.colour(0)
        assert path.losses is not None and path.loss_errors is not None
        across, best = np.log10(path.strengths), path.best
        strokes: list[Stroke] = [
            *(Line(across, path.losses + s * path.loss_errors, style.muted(), 1) for s in (-1, 1)),
            Line(across, path.losses, colour),
            mark(across[best], path.losses[best], colour, 11, "o", style.paper()),
        ]
        legend: list[LegendEntry] = [
            ("●", colour, "least"),
            (LINE, style.muted(), "± 1 standard error"),
        ]
        self._frame(found, strokes, "Log loss on held-out rows", legend)

    def readout(self, across: float, up: float) -> str:
        if self._shown is None or self._shown.path.losses is None:
            return ""
        place, strength = nearest_strength(self._shown, across)
        return f"{strength}\nLog loss {rounded(self._shown.path.losses[place], 4)}"
