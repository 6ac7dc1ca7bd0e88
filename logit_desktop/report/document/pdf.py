"""The report as a PDF.

It is cut into strips (a line, a row or a picture), which are dealt onto pages here. Qt's own paging
leaves captions behind and splits rows, and holds up the window while it lays out a long table.
"""

from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QBuffer, QLineF, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QImage,
    QPageSize,
    QPainter,
    QPdfWriter,
    QPen,
    QTextCharFormat,
    QTextLayout,
    QTextLine,
    QTextOption,
)

from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import DISCLAIMER
from logit_desktop.plots.style import PRINT_FONTS
from logit_desktop.report.document import content
from logit_desktop.report.document.content import (
    Block,
    Bullet,
    Figure,
    Formula,
    Heading,
    Paragraph,
    Report,
    Table,
)
from logit_desktop.report.document.panels import Panel, panels
from logit_desktop.report.drawing import Drawing, Drawings
from logit_desktop.version import VERSION

# Every length is in dots, of which ten make a point.
DOTS_PER_INCH, POINT = 720, 10
MM = DOTS_PER_INCH / 25.4
MARGIN, WIDTH = content.MARGIN * MM, content.TEXT_WIDTH * MM
HEIGHT = content.PAGE_HEIGHT * MM - 2 * MARGIN
CELL_SIDE, CELL_TOP, INDENT = 35, 16, 5 * MM
THICK, THIN = 9, 4
# Of a picture. Compressing so many takes about 30 ms.
MOST_PIXELS_AT_ONCE, OVERLAP = 1_600_000, 8
BLACK, GREY = QColor("black"), QColor("#555555")
# Named here because PySide sets up a type when it is first used, which only the window's thread
# may do, and this file's work is done on the worker.
_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
_WRAP, _LEFT_TO_RIGHT = (
    QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere,
    Qt.LayoutDirection.LeftToRight,
)
_BOLD, _UNHINTED = QFont.Weight.Bold, QFont.HintingPreference.PreferNoHinting
_A4, _LOSSLESS = QPageSize(QPageSize.PageSizeId.A4), QPainter.RenderHint.LosslessImageRendering
_Range, _WRITING = QTextLayout.FormatRange, QBuffer.OpenModeFlag.WriteOnly


@dataclass(frozen=True)
class _Look:
    points: float
    before: float = 0
    after: float = 0
    is_bold: bool = False
    colour: QColor = field(default_factory=lambda: BLACK)
    leading: float = 1.25


_TITLE, _ASIDE = _Look(18, 0, 5, True), _Look(9, 0, 4, colour=GREY)
_HEADINGS = {1: _Look(13, 16, 5, True), 2: _Look(11, 14, 4, True)}
_BODY, _ITEM = _Look(10, 0, 7, leading=1.38), _Look(10, 0, 4, leading=1.38)
_ABOVE, _BELOW = _Look(9, 10, 4), _Look(9, 3, 10)
_CELL, _BOLD_CELL = _Look(9), _Look(9, is_bold=True)
_NOTE, _FOOTER = _Look(8, 3, 0), _Look(8, colour=GREY)


@dataclass(eq=False)
class _Strip:
    height: float
    # Each line with its layout, which owns it, and how far to move it.
    lines: list[tuple[QTextLayout, QTextLine, QPointF]] = field(default_factory=list)
    colour: QColor = field(default_factory=lambda: BLACK)
    # The space above it, which falls away at the top of a page, and that below.
    before: float = 0
    after: float = 0
    holds_next: bool = False
    rule_above: float = 0
    rule_below: float = 0
    drawing: Drawing | None = None
    # What stands above it if it begins a page.
    repeats: "tuple[_Strip, ...]" = ()

    @property
    def room(self) -> float:
        return self.before + self.height + self.after


def as_pdf(report: Report, drawings: Drawings) -> Job[bytes]:
    strips = _text(report.title, _TITLE) + _text(f"{report.subtitle} {DISCLAIMER}", _ASIDE)
    for share, block in report.with_shares_done():
        yield Progress("Writing the report", share / 2)
        strips += _strips(report, block, drawings)
    pages, buffer = _pages(strips), QBuffer()
    buffer.open(_WRITING)
    writer = QPdfWriter(buffer)
    writer.setTitle(report.title)
    writer.setCreator(f"Logit Desktop {VERSION}")
    writer.setResolution(DOTS_PER_INCH)
    writer.setPageSize(_A4)
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        painter.setRenderHint(_LOSSLESS)
        for number, page in enumerate(pages, 1):
            yield Progress("Writing the report", 0.5 + number / len(pages) / 2)
            if number > 1:
                writer.newPage()
            footer = _row(
                (DISCLAIMER, f"Page {number} of {len(pages)}"), [0.8, 0.2], 1, [_FOOTER] * 2
            )
            for top, strip in (*page, (HEIGHT + MARGIN / 3, footer)):
                _paint(painter, strip, MARGIN + top)
    return bytes(buffer.data().data())


def _strips(report: Report, block: Block, drawings: Drawings) -> list[_Strip]:
    match block:
        case Heading():
            return _held(_text(block.text, _HEADINGS[block.level]))
        case Paragraph():
            return _text(report.text_of(block), _BODY)
        case Bullet():
            strips = _text(block.text, _ITEM, INDENT, INDENT)
            strips[0].lines += _text("•", _ITEM, INDENT / 3)[0].lines
            return strips
        case Formula():
            return _text(block.text, _ITEM, INDENT, 2 * INDENT)
        case Table():
            return _table(report.labels[block], block)
        case Figure():
            drawing = drawings[block]
            picture = _Strip(drawing.height * MM, before=10 * POINT, drawing=drawing)
            *strips, last = picture, *_caption(report.labels[block], block.caption, _BELOW)
            return [*_held(strips), last]


def _table(label: str, table: Table) -> list[_Strip]:
    continued = _held(_caption(f"{label}, continued", "", _ABOVE))
    strips: list[_Strip] = []
    for panel in panels(table.grid):
        strips += continued if strips else _held(_caption(label, table.caption, _ABOVE))
        strips += _panel(panel, continued)
    if table.note:
        strips[-1].holds_next = True
        strips += _text(table.note, _NOTE)
    strips[-1].after = 8 * POINT
    return strips


def _panel(panel: Panel, continued: list[_Strip]) -> list[_Strip]:
    columns = range(len(panel.headers))
    header = _row(panel.headers, panel.shares, panel.word_columns, [_BOLD_CELL for _ in columns])
    header.rule_above, header.rule_below, header.holds_next = THICK, THIN, True
    strips = [header]
    for at, cells in enumerate(panel.rows):
        looks = [_BOLD_CELL if (at, each) in panel.emphasized else _CELL for each in columns]
        strips.append(row := _row(cells, panel.shares, panel.word_columns, looks))
        row.holds_next, row.repeats = panel.holds_next(at), (*continued, header)
    strips[-1].rule_below = THICK
    return strips


def _row(cells: tuple[str, ...], shares: list[float], words: int, looks: list[_Look]) -> _Strip:
    strip, left = _Strip(0, colour=looks[0].colour), 0.0
    for at, (text, share, look) in enumerate(zip(cells, shares, looks, strict=True)):
        layout, step = _layout(text, look, at >= words), look.points * look.leading * POINT
        lines = _break(layout, look, share * WIDTH - 2 * CELL_SIDE)
        for number, line in enumerate(lines):
            strip.lines.append((layout, line, QPointF(left + CELL_SIDE, CELL_TOP + number * step)))
        strip.height = max(strip.height, len(lines) * step + 2 * CELL_TOP)
        left += share * WIDTH
    return strip


def _caption(label: str, text: str, look: _Look) -> list[_Strip]:
    return _text(f"{label}. {text}", look, bold_letters=len(label) + 1)


def _held(strips: list[_Strip]) -> list[_Strip]:
    for each in strips:
        each.holds_next = True
    return strips


def _text(
    text: str, look: _Look, first: float = 0, rest: float = 0, bold_letters: int = 0
) -> list[_Strip]:
    """A strip for each line. `first` and `rest` are their indents."""
    layout = _layout(text, look)
    if bold_letters:
        bold, span = QTextCharFormat(), _Range()
        bold.setFontWeight(_BOLD)
        span.start, span.length, span.format = 0, bold_letters, bold
        layout.setFormats([span])
    step = look.points * look.leading * POINT
    strips = [
        _Strip(step, [(layout, line, QPointF(rest if number else first, 0))], look.colour)
        for number, line in enumerate(_break(layout, look, WIDTH - rest))
    ]
    strips[0].before, strips[-1].after = look.before * POINT, look.after * POINT
    if len(strips) > 1:
        # No line of a paragraph is left alone on a page.
        _held([strips[0], strips[-2]])
    return strips


@cache
def _font(points: float, is_bold: bool) -> QFont:
    font = QFont(PRINT_FONTS)
    font.setPixelSize(round(points * POINT))
    font.setBold(is_bold)
    font.setHintingPreference(_UNHINTED)
    return font


def _layout(text: str, look: _Look, is_right: bool = False) -> QTextLayout:
    layout, option = QTextLayout(text, _font(look.points, look.is_bold)), QTextOption()
    option.setAlignment(_RIGHT if is_right else _LEFT)
    option.setWrapMode(_WRAP)
    option.setTextDirection(_LEFT_TO_RIGHT)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    return layout


def _break(layout: QTextLayout, look: _Look, width: float) -> list[QTextLine]:
    lines = []
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        # On one baseline, whichever font a script falls back on.
        line.setPosition(QPointF(0, 0.95 * look.points * POINT - line.ascent()))
        lines.append(line)
    layout.endLayout()
    return lines


def _pages(strips: list[_Strip]) -> list[list[tuple[float, _Strip]]]:
    """Each strip with its distance from the top margin."""
    # How much room each needs, with all that it holds on to.
    needs = [0.0] * len(strips)
    for at, strip in reversed(list(enumerate(strips))):
        needs[at] = strip.room + needs[at + 1] if strip.holds_next else strip.room - strip.after
    pages: list[list[tuple[float, _Strip]]] = [[]]
    top, is_held = 0.0, False
    for strip, need in zip(strips, needs, strict=True):
        # What no page could hold together is broken where the page ends.
        needed = strip.before + strip.height if is_held or need > HEIGHT else need
        is_full = top + needed > HEIGHT and bool(pages[-1])
        if is_full:
            pages.append([])
        for each in (*strip.repeats, strip) if is_full else (strip,):
            top = top + each.before if pages[-1] else 0
            pages[-1].append((top, each))
            top += each.height + each.after
        is_held = strip.holds_next
    return pages


def _paint(painter: QPainter, strip: _Strip, top: float) -> None:
    painter.setPen(strip.colour)
    for _, line, place in strip.lines:
        line.draw(painter, place + QPointF(MARGIN, top))
    for weight, at in ((strip.rule_above, top), (strip.rule_below, top + strip.height)):
        if weight:
            painter.setPen(QPen(BLACK, weight))
            painter.drawLine(QLineF(MARGIN, at, MARGIN + WIDTH, at))
    if strip.drawing:
        _paint_drawing(painter, strip.drawing, top)


def _paint_drawing(painter: QPainter, drawing: Drawing, top: float) -> None:
    """In bands, as the window waits for each to be compressed. They overlap, to leave no seam."""
    image, width = drawing.image, drawing.width * MM
    dot = width / image.width()
    for first, last in pairwise(_cuts(image)):
        band = image.copy(0, first, image.width(), min(last + OVERLAP, image.height()) - first)
        area = QRectF(MARGIN + (WIDTH - width) / 2, top + first * dot, width, band.height() * dot)
        painter.drawImage(area, band)


def _cuts(image: QImage) -> list[int]:
    """Where rows are most alike, since a viewer may shift a band a little and deform a digit."""
    most, cuts = MOST_PIXELS_AT_ONCE // image.width(), [0]
    pixels = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1)
    changes = np.count_nonzero(pixels[1:] != pixels[:-1], axis=1)
    unrest = np.convolve(changes, np.ones(3 * OVERLAP), "same")
    while image.height() - cuts[-1] > most:
        earliest = cuts[-1] + most // 2
        cuts.append(earliest + int(unrest[earliest : cuts[-1] + most - OVERLAP].argmin()))
    return [*cuts, image.height()]
