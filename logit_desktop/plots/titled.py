"""A picture that paints itself, title and all."""

from PySide6.QtGui import QPainter

from logit_desktop.plots import style
from logit_desktop.plots.picture import Picture


class TitledPicture(Picture):
    def paint_title(self, painter: QPainter, title: str, margin: int) -> None:
        """Last of all, since it leaves the painter's font bold."""
        font = self.font()
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(style.ink())
        metrics = painter.fontMetrics()
        title = style.elided(title, metrics, self.width() - 2 * margin)
        painter.drawText(margin, margin + metrics.ascent() - 2, title)
