"""What the plots of a training run share: named tracks, and axes that hold still as they grow."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from logit_desktop.analysis.recording import Measure, Track

MEASURE_TITLES = {
    Measure.STEPS: "Steps",
    Measure.PASSES: "Passes over the data",
    Measure.SECONDS: "Seconds",
}


@dataclass(frozen=True)
class NamedTrack:
    name: str
    colour: int
    track: Track


def time_range(tracks: Sequence[Track]) -> tuple[float, float]:
    """While training goes on, the axis grows in jumps: drawing new ticks is slow."""
    end = max(float(track.moments[-1]) for track in tracks) or 1.0
    if any(track.is_growing for track in tracks):
        end = 2.0 ** math.ceil(math.log2(end))
    return 0, end


def line_width(track: Track) -> float:
    """Thin while training goes on, since that is quicker to draw."""
    return 1 if track.is_growing else 2


def growing_tips(tracks: Sequence[Track]) -> list[float]:
    return [float(track.moments[-1]) for track in tracks if track.is_growing]


def steady_range(tracks: Sequence[Track], low: float, high: float) -> tuple[float, float]:
    if low == high:
        return low - 0.1, high + 0.1
    if not any(track.is_growing for track in tracks):
        return low, high
    notch = 2.0 ** math.floor(math.log2(high - low)) / 4
    return notch * math.floor(low / notch), notch * math.ceil(high / notch)
