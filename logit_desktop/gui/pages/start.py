"""What there is to do while nothing is open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QLabel, QPushButton, QWidget

from logit_desktop.gui.file_actions import FileActions
from logit_desktop.gui.recent import recent_files
from logit_desktop.gui.widgets.basic import (
    button,
    clear,
    column,
    holding,
    label,
    paragraph,
    row,
    scrolling,
)
from logit_desktop.gui.widgets.notice_strip import NoticeStrip
from logit_desktop.messages import DISCLAIMER
from logit_desktop.plots.style import shortened
from logit_desktop.samples.catalog import LESSONS, SAMPLES

WIDEST = 940
MOST_RECENT_SHOWN = 5


class _Tile(QPushButton):
    """A button with a title and a line beneath it."""

    def __init__(self, title: str, line: str, action: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("role", "tile")
        self.setAccessibleName(title)
        self.setAccessibleDescription(line)
        self.setAutoDefault(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setLayout(
            column(label(title, bold=True), paragraph(line, "muted"), None, spacing=2, margin=11)
        )
        for words in self.findChildren(QLabel):
            words.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.clicked.connect(lambda: action())

    def sizeHint(self) -> QSize:
        return QSize(260, 3 * self.fontMetrics().height() + 26)

    def minimumSizeHint(self) -> QSize:
        return QSize(150, self.sizeHint().height())


class StartPage(QWidget):
    def __init__(self, files: FileActions, open_sketch_pad: Callable[[], object]) -> None:
        super().__init__()
        self._files = files
        self.notices = NoticeStrip()
        icon = QLabel()
        icon.setPixmap(QApplication.windowIcon().pixmap(QSize(60, 60), self.devicePixelRatio()))
        promise = "From a spreadsheet to a sound logistic-regression model, and on to a prediction."
        title = column(
            label("Logit Desktop", scale=2, bold=True), paragraph(promise, "muted"), spacing=0
        )

        self._open = button("Open a Table…", files.ask_to_open, "primary")
        self._recent = column(spacing=0)
        own = column(
            label("Your data", scale=1.15, bold=True),
            self._open,
            paragraph(
                "Excel, CSV, SPSS, Stata and more. Or drop the file on this window.", "muted"
            ),
            column(
                button("Paste from a spreadsheet", files.paste, "link"),
                button("Type a new table", files.start_blank, "link"),
                button("Open a saved project…", files.ask_to_open_project, "link"),
                button("Open a saved model…", files.ask_to_open_model, "link"),
                spacing=0,
            ),
            self._recent,
            None,
        )
        samples, lessons = QGridLayout(), QGridLayout()
        lessons.setSpacing(0)
        for place, sample in enumerate(SAMPLES):
            tile = _Tile(sample.title, sample.teaches, partial(files.open_sample, sample))
            samples.addWidget(tile, *divmod(place, 2))
        entries: list[tuple[str, str, Callable[[], object]]] = [
            (each.title, each.teaches, partial(files.open_sample, each)) for each in LESSONS
        ]
        sketch = "Sketch pad", "Click points, drag them, and watch the boundary follow."
        for place, (name, line, action) in enumerate([*entries, (*sketch, open_sketch_pad)]):
            lessons.addWidget(button(name, action, "link"), place, 0)
            lessons.addWidget(paragraph(line, "muted"), place, 1)
        lessons.setColumnStretch(1, 1)
        lessons.setHorizontalSpacing(14)
        headings = [
            label(text, scale=1.15, bold=True) for text in ("Try a sample", "See how it learns")
        ]
        headings[1].setContentsMargins(0, 12, 0, 0)
        ours = column(headings[0], samples, headings[1], lessons, None)

        body = holding(
            column(
                row(icon, (title, 1), spacing=14),
                self.notices,
                row((own, 3), (ours, 7), spacing=40),
                paragraph(f"{DISCLAIMER} Your data never leaves this computer.", "muted"),
                spacing=22,
                margin=20,
            )
        )
        body.setMaximumWidth(WIDEST)
        self.setLayout(column(scrolling(holding(column(None, row(None, (body, 100), None), None)))))

    def showEvent(self, event: QShowEvent) -> None:
        clear(self._recent)
        paths = recent_files()[:MOST_RECENT_SHOWN]
        heading = [label("Recent", bold=True)] if paths else []
        links = [
            button(
                shortened(path.name, 30), partial(self._files.open_path, path), "link", str(path)
            )
            for path in paths
        ]
        self._recent.addLayout(column(*heading, *links, spacing=1))
        self._open.setFocus()
