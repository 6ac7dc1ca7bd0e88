"""What every plot shares: a title, a legend, the theme, a hover read-out, and Copy and Save."""

from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QCursor, QPainter, QPicture
from PySide6.QtWidgets import (
    QGraphicsItem,
    QLabel,
    QSizePolicy,
    QToolTip,
    QVBoxLayout,
)

from logit_desktop.plots import style
from logit_desktop.plots.frame import Frame
from logit_desktop.plots.ink import Ink
from logit_desktop.plots.picture import Picture

pg.setConfigOptions(antialias=True)

MOST_IN_LEGEND = 12
LONGEST_IN_LEGEND = 28
LINE, DASHES = "━━", "– –"

# A mark, its colour (None for that of the text) and its meaning.
LegendEntry = tuple[str, QColor | None, str]


def class_legend(classes: Sequence[str]) -> list[LegendEntry]:
    return [(style.glyph(at), style.colour(at), name) for at, name in enumerate(classes)]


def smaller_entry(drawn: int, total: int) -> LegendEntry:
    """For the weights that are too many to name, of which not all may be drawn."""
    return (
        LINE,
        style.muted(),
        f"{drawn} smaller" if drawn == total else f"{drawn} of {total:,} smaller",
    )


def _unbroken(text: str) -> str:
    """Even in <nobr>, Qt breaks a line at a hyphen, a slash or a Chinese letter."""
    glue = "\N{WORD JOINER}"
    return "".join(f"{glue}{c}{glue}" if c in "-–/…" or style.is_wide(c) else c for c in text)


class Figure(Picture):
    # The ink and the heading follow a new theme unasked. Other items can listen for this.
    restyled = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setMinimumSize(170, 110)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.heading = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.canvas = pg.GraphicsView()
        self.canvas.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.canvas.setAcceptDrops(False)
        # Spares Qt the card and the window beneath, in every frame.
        self.canvas.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.canvas.setViewportUpdateMode(self.canvas.ViewportUpdateMode.BoundingRectViewportUpdate)
        self.plot = Frame()
        self.canvas.setCentralItem(self.plot)
        self.view = self.plot.view
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 6, 4, 4)
        layout.setSpacing(0)
        layout.addWidget(self.heading)
        layout.addWidget(self.canvas, 1)
        self._axis_titles = ("", "")
        self._ranges: object = None
        self._heading_parts: tuple[str, Sequence[LegendEntry]] = "", ()
        self._has_whole_steps = False
        self._theme = style.paper(), style.ink()
        self.ink = Ink(self.view)
        self.canvas.scene().sigMouseMoved.connect(self._show_readout)
        self._paint_axes()

    def readout(self, across: float, up: float) -> str:
        """What to say about the place under the mouse."""
        return ""

    def forget(self) -> None:
        """Let go of a fit that is no longer shown, and so of its design matrix."""
        self.ink.draw([])

    def set_heading(self, title: str, legend: Sequence[LegendEntry] = ()) -> None:
        if (title, legend) != self._heading_parts:
            self._heading_parts = title, legend
            self._write_heading()

    def _write_heading(self) -> None:
        title, legend = self._heading_parts
        parts = [f"<b>{style.escape(title)}</b>"]
        names = [meaning for _, _, meaning in legend[:MOST_IN_LEGEND]]
        shown = [style.shortened(name, LONGEST_IN_LEGEND) for name in style.told_apart(names)]
        for (mark, colour, _), meaning in zip(legend, shown, strict=False):
            tint = f" style='color:{style.current(colour).name()}'" if colour else ""
            words = style.as_html(_unbroken(meaning))
            parts.append(f"<nobr><span{tint}>{_unbroken(mark)}</span>&nbsp;{words}</nobr>")
        if len(legend) > MOST_IN_LEGEND:
            parts.append(f"and&nbsp;{len(legend) - MOST_IN_LEGEND:,}&nbsp;more")
        self.heading.setText("&nbsp;&nbsp; ".join(parts))
        is_cut = any("…" in name for name in shown)
        self.heading.setToolTip(style.tooltip("\n".join(names) * is_cut))

    def set_axis_titles(self, across: str, up: str) -> None:
        if (across, up) != self._axis_titles:
            self._axis_titles = across, up
            self._paint_axes()

    def set_ranges(
        self, across: tuple[float, float], up: tuple[float, float], padding: float = 0
    ) -> None:
        if (across, up) != self._ranges:
            self._ranges = across, up
            self.view.setRange(xRange=across, yRange=up, padding=padding)
            self.ink.update()

    def count_whole_steps(self, is_needed: bool) -> None:
        """A short run would otherwise get ticks at half steps."""
        if is_needed != self._has_whole_steps:
            self._has_whole_steps = is_needed
            self.plot.getAxis("bottom").setTickSpacing(levels=[(1, 0)] if is_needed else None)

    def prepare_to_print(self) -> None:
        scratch = QPicture()
        for side in ("bottom", "left"):
            axis = self.plot.getAxis(side)
            axis.setCacheMode(QGraphicsItem.CacheMode.NoCache)
            axis.setTickFont(self.font())
            axis.label.setFont(self.font())
            axis.resizeEvent()
            axis.setPen(style.muted(), cosmetic=False)
            axis.setTextPen(style.ink())
            # An axis learns how much room its labels need only by setting them out.
            with QPainter(scratch) as painter:
                painter.setFont(self.font())
                axis.generateDrawSpecs(painter)
        self.plot.layout().activate()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        is_restyled = event.type() == QEvent.Type.StyleChange and hasattr(self, "ink")
        # Qt also says so each time that the figure, or anything around it, gets a new parent.
        if is_restyled and (style.paper(), style.ink()) != self._theme:
            self._theme = style.paper(), style.ink()
            self._paint_axes()
            self._write_heading()
            self.ink.update()
            self.restyled.emit()

    def _paint_axes(self) -> None:
        self.canvas.setBackground(style.paper())
        for side, title in zip(("bottom", "left"), self._axis_titles, strict=True):
            axis = self.plot.getAxis(side)
            axis.setPen(style.faded(style.muted(), 130))
            axis.setTextPen(style.muted())
            axis.set_title(title)

    def _show_readout(self, place: QPointF) -> None:
        point = self.view.mapSceneToView(place)
        is_inside = self.view.sceneBoundingRect().contains(place)
        text = self.readout(point.x(), point.y()) if is_inside else ""
        QToolTip.showText(QCursor.pos(), style.tooltip(text), self)
