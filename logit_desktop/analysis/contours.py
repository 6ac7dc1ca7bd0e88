"""Lines of equal height through a grid."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from contourpy import contour_generator

from logit_desktop.arrays import Matrix, Vector

# A row of x and a row of y, with NaN between one line and the next.
Lines: TypeAlias = Matrix


def contour_lines(across: Vector, up: Vector, heights: Matrix, levels: Iterable[float]) -> Lines:
    generator = contour_generator(across, up, heights, line_type="Separate")
    gap = np.full((1, 2), np.nan)
    parts = [part for level in levels for line in generator.lines(level) for part in (line, gap)]
    return np.concatenate([np.empty((0, 2)), *parts]).T
