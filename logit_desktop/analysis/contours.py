"""Lines of equal height through a grid."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

from logit_desktop.arrays import Matrix, Vector

# A row of x and a row of y, with NaN between one line and the next.
Lines: TypeAlias = Matrix


def contour_lines(across: Vector, up: Vector, heights: Matrix, levels: Iterable[float]) -> Lines:
    # Not through `contour_generator`, whose checks take longer than the contours of a live plot.
    generator = SerialContourGenerator(
        np.tile(across, (len(up), 1)),
        np.tile(up[:, None], len(across)),
        heights,
        np.zeros(heights.shape, bool),
        corner_mask=False,
        line_type=LineType.Separate,
        fill_type=FillType.OuterOffset,
        quad_as_tri=False,
        z_interp=ZInterp.Linear,
    )
    gap = np.full((1, 2), np.nan)
    parts = [part for level in levels for line in generator.lines(level) for part in (line, gap)]
    return np.concatenate([np.empty((0, 2)), *parts]).T
