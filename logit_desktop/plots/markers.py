"""Rows drawn as points, with a shape and a colour for each class."""

from logit_desktop.arrays import Indices, Vector
from logit_desktop.plots import style
from logit_desktop.plots.figure import Figure, pen


def draw_classes(
    figure: Figure, classes: int, actual: Indices, across: Vector, up: Vector, size: int = 8
) -> None:
    is_crowded = len(actual) > 600
    edge = None if is_crowded else pen(style.faded(style.paper(), 190), 0.8)
    for position, scatter in enumerate(figure.scatters("rows", classes)):
        members = actual == position
        scatter.setData(
            across[members],
            up[members],
            symbol=style.shape(position),
            size=(5 if is_crowded else size) + (style.shape(position) not in "os"),
            brush=style.colour(position, 160 if is_crowded else 230),
            pen=edge,
        )
