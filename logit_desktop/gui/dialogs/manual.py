"""The manual, in a window that can stay open beside the work."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from logit_desktop.gui.tabs import Tab
from logit_desktop.gui.widgets.basic import column, row
from logit_desktop.gui.widgets.manual_text import ManualText
from logit_desktop.manual_pages import manual_pages

# None is the start page.
TOPICS = {
    None: "guide.md",
    Tab.DATA: "data.md",
    Tab.TRAINING: "lessons.md",
    Tab.RESULTS: "results.md",
    Tab.VALIDATION: "validation.md",
    Tab.CLASSES: "classes.md",
    Tab.PREDICT: "predict.md",
}
USUAL_SIZE = (1000, 700)


class ManualWindow(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Manual")
        self._files = list(manual_pages())
        self._search = QLineEdit(placeholderText="Search the manual", clearButtonEnabled=True)
        self._search.setAccessibleName("Search the manual")
        self._search.textChanged.connect(self._narrow)
        self._search.returnPressed.connect(self._find_next)
        self._list = QListWidget()
        self._list.setWordWrap(True)
        self._list.setSpacing(2)
        self._list.setAccessibleName("Pages of the manual")
        self._list.addItems([page.title for page in manual_pages().values()])
        self._list.currentRowChanged.connect(self._turn_to)
        self.text = ManualText()
        self.text.anchorClicked.connect(self._follow)
        for part in (self._search, self._list):
            part.setFixedWidth(32 * self.fontMetrics().averageCharWidth())
        self.setLayout(row(column(self._search, self._list), (self.text, 1), margin=8))
        QShortcut(QKeySequence.StandardKey.Find, self, self._search.setFocus)
        for keys in (QKeySequence.StandardKey.Close, QKeySequence.StandardKey.Cancel):
            QShortcut(keys, self, self.close)
        self.resize(*USUAL_SIZE)
        self.resize(self.size().boundedTo(self.screen().availableSize() * 0.9))

    def open_at(self, file: str, anchor: str = "") -> None:
        self.show()
        self.raise_()
        self.activateWindow()
        self._search.clear()
        self._list.setCurrentRow(self._files.index(file))
        if anchor:
            self.text.present(manual_pages()[file], anchor)
        self.text.setFocus()

    def _turn_to(self, place: int) -> None:
        if place >= 0:
            self.text.present(manual_pages()[self._files[place]])
            self._find_next()

    def _follow(self, link: QUrl) -> None:
        """Only within the manual, since the app never uses the network."""
        file = link.path() or self._files[self._list.currentRow()]
        if file in self._files:
            self.open_at(file, link.fragment())

    def _narrow(self, words: str) -> None:
        has = [words.casefold() in page.text.casefold() for page in manual_pages().values()]
        for place, has_words in enumerate(has):
            self._list.setRowHidden(place, not has_words)
        if any(has) and not has[self._list.currentRow()]:
            self._list.setCurrentRow(has.index(True))
        elif words:
            self.text.moveCursor(QTextCursor.MoveOperation.Start)
            self._find_next()

    def _find_next(self) -> None:
        if (words := self._search.text()) and not self.text.find(words):
            self.text.moveCursor(QTextCursor.MoveOperation.Start)
            self.text.find(words)


def show_manual(parent: QWidget, topic: str) -> None:
    (parent.findChild(ManualWindow) or ManualWindow(parent)).open_at(*topic.split("#"))
