"""A model's nomogram as a picture to print. With several classes, they follow one another."""

from dataclasses import replace
from functools import partial
from itertools import accumulate
from os import PathLike
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from logit_desktop.analysis.nomogram import nomogram, nomogram_classes
from logit_desktop.files import replacing
from logit_desktop.jobs import Job, calling, finish
from logit_desktop.messages import DISCLAIMER, UserError, quoted
from logit_desktop.model.model import Model
from logit_desktop.report.drawing import OnWindow, draw, encode, ensure_application

MOST_CLASSES = 10


def write_nomogram(model: Model, path: str | PathLike[str]) -> None:
    """As PNG. It needs no display, but must be on the main thread."""
    finish(writing_nomogram(model, path))


def writing_nomogram(
    model: Model, path: str | PathLike[str], on_window: OnWindow = calling
) -> Job[None]:
    if Path(path).suffix.lower() != ".png":
        name = quoted(Path(path).name)
        raise UserError(
            f"A nomogram is a picture, so {name} must end in .png.", code="cannot-write"
        )
    events = nomogram_classes(model) or ("",)
    if len(events) > MOST_CLASSES:
        raise UserError(
            f"A picture holds the nomograms of at most {MOST_CLASSES} classes. Save each from the "
            "Predict page, with a right-click.",
            code="too-large",
        )
    sheets = [nomogram(model, event) for event in events]
    sheets[-1] = replace(sheets[-1], note=f"{sheets[-1].note} {DISCLAIMER}")
    activity, images = "Drawing the nomogram", list[QImage]()
    yield from on_window(activity, ensure_application, 0)
    for sheet in sheets:
        drawing = yield from on_window(activity, partial(draw, sheet), len(images) / len(sheets))
        images.append(drawing.image)
    png = encode(_stacked(images)).png
    with replacing(Path(path)) as file:
        file.write(png)


def _stacked(images: list[QImage]) -> QImage:
    whole = QImage(
        max(each.width() for each in images),
        sum(each.height() for each in images),
        images[0].format(),
    )
    whole.fill(Qt.GlobalColor.white)
    with QPainter(whole) as painter:
        for image, bottom in zip(images, accumulate(i.height() for i in images), strict=True):
            painter.drawImage(image.rect().translated(0, bottom - image.height()), image)
    return whole
