"""Draws the SVG icon as a Windows .ico, a macOS .icns, or the installer's side panel."""

import struct
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from resources.packages.product import ICON

ICO_SIZES = (16, 24, 32, 48, 64, 128, 256)
ICNS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def png(drawing: QSvgRenderer, size: int) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        drawing.render(painter)
    return _encoded(image, "PNG")


def ico(drawing: QSvgRenderer) -> bytes:
    """Qt's own writer stores a single size, which Windows would blur to make the others."""
    directory, pictures = struct.pack("<3H", 0, 1, len(ICO_SIZES)), b""
    start = len(directory) + 16 * len(ICO_SIZES)
    for size in ICO_SIZES:
        picture, side = png(drawing, size), size % 256  # 0 stands for 256
        offset = start + len(pictures)
        directory += struct.pack("<4B2H2I", side, side, 0, 0, 1, 32, len(picture), offset)
        pictures += picture
    return directory + pictures


def icns(drawing: QSvgRenderer) -> bytes:
    def chunk(tag: bytes, body: bytes) -> bytes:
        return tag + struct.pack(">I", 8 + len(body)) + body

    pictures = (chunk(tag, png(drawing, size)) for tag, size in ICNS_SIZES.items())
    return chunk(b"icns", b"".join(pictures))


def panel(drawing: QSvgRenderer) -> bytes:
    """NSIS shows this at 164 x 314, and smooths nothing when it scales."""
    image = QImage(164, 314, QImage.Format.Format_RGB32)
    image.fill("#e8f1fd")
    with QPainter(image) as painter:
        drawing.render(painter, QRectF(30, 40, 104, 104))
    return _encoded(image, "BMP")


def draw_icon(target: Path) -> Path:
    draw = {".ico": ico, ".icns": icns, ".bmp": panel}[target.suffix]
    target.write_bytes(draw(QSvgRenderer(str(ICON))))
    return target


def _encoded(image: QImage, kind: str) -> bytes:
    buffer = QBuffer()
    image.save(buffer, kind)
    return bytes(buffer.data().data())
