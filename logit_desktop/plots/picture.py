"""A card that can be copied and saved as a picture."""

from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QFrame

from logit_desktop.files import replacing
from logit_desktop.messages import DISCLAIMER
from logit_desktop.plots import style

PICTURE_SCALE = 2


class Picture(QFrame):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "card")

    def picture(self) -> QPixmap:
        """The figure at twice its size on screen, with the disclaimer beneath."""
        footer = self.fontMetrics().height() * 2
        picture = QPixmap(self.width() * PICTURE_SCALE, (self.height() + footer) * PICTURE_SCALE)
        picture.setDevicePixelRatio(PICTURE_SCALE)
        picture.fill(style.paper())
        self.render(picture, renderFlags=QFrame.RenderFlag.DrawChildren)
        with QPainter(picture) as painter:
            font = self.font()
            font.setPointSizeF(font.pointSizeF() * 0.75)
            painter.setFont(font)
            painter.setPen(style.muted())
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(0, self.height(), self.width(), footer, flags, DISCLAIMER)
        return picture

    def save_picture(self, path: Path) -> None:
        buffer = QBuffer()
        self.picture().save(buffer, "PNG")
        with replacing(path) as file:
            file.write(buffer.data().data())
