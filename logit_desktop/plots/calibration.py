"""What happened against what was predicted, over the spread of the risks."""

import numpy as np

from logit_desktop.analysis.validation.curves import Curves
from logit_desktop.arrays import Mask
from logit_desktop.digits import brief, percent, round_values
from logit_desktop.model.model import Model
from logit_desktop.model.spec import Kind
from logit_desktop.plots import style
from logit_desktop.plots.evidence import EvidencePlot, diagonal
from logit_desktop.plots.figure import DASHES, LegendEntry
from logit_desktop.plots.ink import Area, Line, Marks, Stroke, bars
from logit_desktop.stats.calibration_curve import Histogram, SmoothCurve

# The share of the plot's height, below 0, that shows the spread of the risks.
SPREAD = 0.14
# A smooth line needs no more than every so many of its points.
EVERY = 4
FARTHEST_FROM_ROWS, WIDEST_BAND = 0.1, 0.5


class CalibrationPlot(EvidencePlot):
    # Its points already have the classes' shapes, and one more would pass for data.
    needs_badges = False

    def __init__(self) -> None:
        super().__init__("Calibration")

    def compose(
        self, model: Model, curves: dict[int, Curves]
    ) -> tuple[list[Stroke], list[LegendEntry]]:
        is_yes_no = model.kind is Kind.BINARY
        reach = max(float(each.calibration.histogram.edges[-1]) for each in curves.values())
        top = reach
        strokes: list[Stroke] = [diagonal()]
        for at, each in curves.items():
            groups, smooth = each.calibration.groups, each.calibration.smooth
            observed = np.array([group.observed_risk.estimate for group in groups])
            top = max(top, float(observed.max()))
            if smooth:
                kept = np.append(np.arange(0, len(smooth.risks), EVERY), -1)
                top = max(top, float(smooth.observed.max()))
                is_known = is_yes_no | _is_supported(smooth, each.calibration.histogram)
                heights = np.where(is_known, smooth.observed, np.nan)
                strokes.append(Line(smooth.risks[kept], heights[kept], style.colour(at)))
                strokes += [
                    Line(smooth.risks[kept], limit[kept], style.colour(at, 130), 1)
                    for limit in (smooth.lower, smooth.upper)
                    if is_yes_no
                ]
            risks = np.array([group.mean_risk for group in groups])
            shape = "o" if is_yes_no else style.shape(at)
            strokes.append(Marks(risks, observed, style.colour(at), 8, shape, style.paper()))
        top = min(1.15 * top, 1.0)
        depth = SPREAD * top if is_yes_no else 0.0
        legend: list[LegendEntry] = [(DASHES, style.muted(), "perfect")]
        if is_yes_no:
            strokes.append(_spread(curves[1].calibration.histogram, depth))
            legend.append(("●", style.colour(1), "tenths"))
            legend.append(("─", style.colour(1, 130), "95 % band"))
            legend.append(("▮", style.muted(), f"{model.noun}s"))
        self.set_ranges((0, reach), (-depth, top), padding=0.02)
        # Below 0 is room for the histogram, and no risk.
        self.plot.getAxis("left").setTicks([[(at, brief(at)) for at in round_values(0, top, 7)]])
        self.set_axis_titles("Predicted risk", "Observed risk")
        return strokes, legend

    def describe(self, curves: Curves, across: float) -> str:
        group = min(curves.calibration.groups, key=lambda each: abs(each.mean_risk - across))
        return (
            f"Predicted {percent(group.mean_risk, 1)}, and observed {group.events:,} of "
            f"{group.people:,} ({percent(group.observed_risk.estimate, 1)})"
        )


def _is_supported(smooth: SmoothCurve, histogram: Histogram) -> Mask:
    """Several classes leave no room for bands and bars, which show where a curve is a guess."""
    middles = (histogram.edges[:-1] + histogram.edges[1:]) / 2
    occupied = middles[histogram.events + histogram.non_events > 0]
    gaps = np.abs(smooth.risks[:, None] - occupied).min(axis=1)
    is_near: Mask = gaps <= FARTHEST_FROM_ROWS
    return is_near & (smooth.upper - smooth.lower <= WIDEST_BAND)


def _spread(histogram: Histogram, depth: float) -> Area:
    """A bar for each narrow band of risk, as tall as the people in it."""
    people = histogram.events + histogram.non_events
    tips = depth * (0.9 * people / people.max() - 1)
    gaps = 0.1 * np.diff(histogram.edges)
    left, right = histogram.edges[:-1] + gaps, histogram.edges[1:] - gaps
    return bars(left, right, -depth, tips, style.faded(style.muted(), 150))
