"""The weights, and the error on held-out rows, from a weak penalty to a strong one."""

import math

import numpy as np

from logit_desktop.analysis.details.penalty import Shrinkage
from logit_desktop.digits import brief, rounded
from logit_desktop.plots import style
from logit_desktop.plots.figure import DASHES, LINE, Figure, LegendEntry, smaller_entry
from logit_desktop.plots.ink import Line, Stroke, mark

MOST_WEIGHTS = 40
MOST_NAMED = 8


class _AlongStrength(Figure):
    _shown: Shrinkage | None = None

    def draw(self, found: Shrinkage) -> None:
        raise NotImplementedError

    def _frame(
        self, found: Shrinkage, strokes: list[Stroke], up_title: str, legend: list[LegendEntry]
    ) -> None:
        """Fit the axes to the strokes, and mark the strength that the model has."""
        self._shown, used = found, math.log10(found.strength)
        heights = np.concatenate([each.up for each in strokes])
        low, high = float(np.nanmin(heights)), float(np.nanmax(heights))
        up = (low, high) if low < high else (low - 1, high + 1)
        self.ink.draw([*strokes, Line(np.full(2, used), np.array(up), style.ink(), 1, True)])
        strongest, weakest = np.log10(found.path.strengths[[0, -1]]).tolist()
        across = min(weakest, used), max(strongest, used)
        self.set_ranges(across, up, padding=0.04)
        powers = range(math.ceil(across[0]), math.floor(across[1]) + 1)
        self.plot.getAxis("bottom").setTicks([[(power, brief(10.0**power)) for power in powers]])
        self.set_axis_titles("Strength of the penalty", up_title)
        how = "typed" if found.is_typed else "chosen"
        marked: LegendEntry = (DASHES, None, f"{how}: {rounded(found.strength)}")
        title = self.accessibleName() + f" for “{found.event}”" * bool(found.event)
        self.set_heading(title, [marked, *legend])


def _nearest(found: Shrinkage, across: float) -> tuple[int, str]:
    place = int(np.abs(np.log10(found.path.strengths) - across).argmin())
    return place, f"Strength {rounded(found.path.strengths[place])}"


class PenaltyPathPlot(_AlongStrength):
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
        place, strength = _nearest(self._shown, across)
        slopes = self._shown.slopes[place]
        nearest = self._drawn[np.abs(slopes[self._drawn] - up).argmin()]
        return f"{strength}\n{self._shown.names[nearest]}: {rounded(slopes[nearest])}"


class PenaltyLossPlot(_AlongStrength):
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
        place, strength = _nearest(self._shown, across)
        return f"{strength}\nLog loss {rounded(self._shown.path.losses[place], 4)}"
