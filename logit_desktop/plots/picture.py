"""A card that can be copied and saved as a picture."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QCoreApplication, Qt
from PySide6.QtGui import QFont, QImage, QPainter, QPixmap, QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from logit_desktop.files import replacing
from logit_desktop.messages import DISCLAIMER
from logit_desktop.plots import style

PICTURE_SCALE = 2
PRINT_FONT_PIXELS = 12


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

    def put_on_paper(self, width: int, height: int) -> None:
        """A plot that sets its own height can do so for print, if it is drawn after this."""
        self.setFixedSize(width, height)
        if self.testAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen):
            return
        font = QFont(style.PRINT_FONTS)
        font.setPixelSize(PRINT_FONT_PIXELS)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
        self.setProperty("role", None)
        self.setStyleSheet(f"color: {style.ink().name()}; background: {style.paper().name()}")
        for each in (self, *self.findChildren(QWidget)):
            each.setFont(font)
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)

    def printed(self, width: int, height: int, scale: float) -> QImage:
        """Within `style.printing`. It has no disclaimer, which the page carries."""
        self.put_on_paper(width, height)
        # It may settle its own height now; once it is shown, the offscreen platform would complain.
        QCoreApplication.sendEvent(self, QResizeEvent(self.size(), self.size()))
        # Only a widget that is shown lays out what is in it.
        self.show()
        self.prepare_to_print()
        image = QImage(self.size() * scale, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(scale)
        image.fill(style.paper())
        self.render(image, renderFlags=QFrame.RenderFlag.DrawChildren)
        return image

    def prepare_to_print(self) -> None:
        """Follow the font and the size that the picture now has."""

    def save_picture(self, path: Path) -> None:
        buffer = QBuffer()
        self.picture().save(buffer, "PNG")
        with replacing(path) as file:
            file.write(buffer.data().data())
