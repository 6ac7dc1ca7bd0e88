"""A page of the manual, laid out for reading."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import (
    QImage,
    QResizeEvent,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser

from logit_desktop.manual_pages import FOLDER, ManualPage, anchor_of
from logit_desktop.plots import style

MARGIN = 18
WIDEST_PICTURE = 960


class ManualText(QTextBrowser):
    _page: ManualPage | None = None

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Page of the manual")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)

    def present(self, page: ManualPage, anchor: str = "") -> None:
        self._page, document = page, self.document()
        self.setMarkdown(page.text)
        document.setDocumentMargin(MARGIN)
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _rule(frame)
        wanted = document.firstBlock()
        for block in self._blocks():
            look = block.blockFormat()
            if look.headingLevel():
                look.setTopMargin(16 * (look.headingLevel() > 1))
                look.setBottomMargin(6)
                wanted = block if anchor_of(block.text()) == anchor else wanted
            elif look.hasProperty(look.Property.BlockCodeFence):
                look.setBackground(style.faded(style.muted(), 25))
                look.setNonBreakableLines(False)
            QTextCursor(block).setBlockFormat(look)
        self._fit_pictures()
        top = document.documentLayout().blockBoundingRect(wanted).top()
        self.verticalScrollBar().setValue(round(top) - MARGIN)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        # Links take their colour when the page is read.
        if event.type() == QEvent.Type.StyleChange and self._page:
            place = self.verticalScrollBar().value()
            self.present(self._page)
            self.verticalScrollBar().setValue(place)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit_pictures()

    def _blocks(self) -> Iterator[QTextBlock]:
        block = self.document().firstBlock()
        while block.isValid():
            yield block
            block = block.next()

    def _fit_pictures(self) -> None:
        """Qt would show them at full size or, if asked to shrink them, too coarsely to read."""
        document, ratio = self.document(), self.devicePixelRatio()
        width = min(self.viewport().width() - 2 * MARGIN - 2, WIDEST_PICTURE)
        for look in document.allFormats():
            if look.isImageFormat():
                name = look.toImageFormat().name()
                picture = QImage(str(FOLDER / name))
                dots = round(ratio * min(width, picture.width()))
                picture = picture.scaledToWidth(dots, Qt.TransformationMode.SmoothTransformation)
                picture.setDevicePixelRatio(ratio)
                document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), picture)
        document.markContentsDirty(0, document.characterCount())


def _rule(table: QTextTable) -> None:
    look = table.format()
    look.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
    look.setBorderCollapse(True)
    look.setBorder(1)
    look.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    look.setBorderBrush(style.faded(style.muted(), 90))
    look.setCellPadding(5)
    look.setTopMargin(6)
    look.setBottomMargin(10)
    table.setFormat(look)
