"""What the plots share that run from a weak penalty to a strong one."""

import math

import numpy as np

from logit_desktop.analysis.details.penalty import Shrinkage
from logit_desktop.digits import brief, rounded
from logit_desktop.plots import style
from logit_desktop.plots.figure import DASHES, Figure, LegendEntry
from logit_desktop.plots.ink import Line, Stroke


class AlongStrength(Figure):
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


def nearest_strength(found: Shrinkage, across: float) -> tuple[int, str]:
    place = int(np.abs(np.log10(found.path.strengths) - across).argmin())
    return place, f"Strength {rounded(found.path.strengths[place])}"
