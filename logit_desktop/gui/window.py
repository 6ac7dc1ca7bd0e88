"""The main window."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSettings, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QMainWindow, QStackedWidget

from logit_desktop.gui.alerts import Alerts
from logit_desktop.gui.dialogs import asking
from logit_desktop.gui.file_actions import FileActions
from logit_desktop.gui.fit_list import FitList
from logit_desktop.gui.half_typed import finish_typing
from logit_desktop.gui.hand_on import HandOn
from logit_desktop.gui.menus import build_menus
from logit_desktop.gui.new_rows import NewRows
from logit_desktop.gui.pages.start import StartPage
from logit_desktop.gui.recovery import Recovery
from logit_desktop.gui.session import Session
from logit_desktop.gui.status import StatusBar
from logit_desktop.gui.tabs import Tab
from logit_desktop.gui.warm_up import warm_up
from logit_desktop.gui.widgets.tab_order import follow_layout
from logit_desktop.gui.worker import Worker
from logit_desktop.messages import Cell, Notice

if TYPE_CHECKING:
    from logit_desktop.gui.workspace import Workspace

USUAL_SIZE = (1280, 800)
EARLY_PAGES = (Tab.DATA, Tab.TRAINING, Tab.RESULTS, Tab.PREDICT)
NOWHERE_TO_PASTE = Notice(
    "nowhere-to-paste",
    "To paste cells, first click where they go on the Data page. To open them in place of what is "
    "open, choose Edit > Paste as a New Table.",
    severity="info",
)


class MainWindow(QMainWindow):
    def __init__(self, recovery_folder: Path | None = None) -> None:
        """Without a folder for it, no copy of unsaved work is kept."""
        super().__init__()
        self.session = Session(self)
        self.fits = FitList(self.session)
        self.files = FileActions(self, self.session, self.fits)
        self.recovery = Recovery(self.session, self.files.saving, recovery_folder)
        self.hand_on = HandOn(self, self.session, self.files)
        self.new_rows = NewRows(self, self.session, self.files)
        self._alerts = Alerts(self.session, self.files, self.recovery, self.train, self._show_cells)
        self.start_page = StartPage(self.files, self.open_sketch_pad)
        self._workspace: Workspace | None = None
        self._stack = QStackedWidget()
        self._stack.addWidget(self.start_page)
        self.setCentralWidget(self._stack)
        self.status = StatusBar(self.session)
        self.setStatusBar(self.status)
        self.files.saved.connect(self.status.announce)
        build_menus(self)
        self.setAcceptDrops(True)
        self._may_close = self._was_painted = False
        geometry = QSettings().value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize(*USUAL_SIZE)
            room = self.screen().availableSize()
            if room.width() <= self.width() or room.height() <= self.height():
                self.resize(room * 0.9)
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self.session.opened.connect(self._show_document)
        self.session.changed.connect(self._present)
        self.recovery.changed.connect(self._present)
        self.files.saving.changed.connect(self._present_title)
        self.session.cell_chosen.connect(lambda cell: self._show_cells((cell,)))
        self.session.training_started.connect(lambda: self.show_page(Tab.TRAINING))
        self._present()

    @property
    def workspace(self) -> "Workspace":
        if self._workspace is None:
            from logit_desktop.gui.workspace import Workspace  # pyqtgraph is slow to import

            self._workspace = Workspace(
                self.session,
                self.fits,
                self.train,
                self.ask_for_racers,
                self.hand_on,
                self.new_rows.ask_to_test,
            )
            self._stack.addWidget(self._workspace)
        return self._workspace

    def show_page(self, tab: Tab) -> None:
        self.workspace.show_page(tab)

    def train(self) -> None:
        if finish_typing(self.session):
            self.session.editor.when_done(self.session.train)

    def ask_for_racers(self) -> None:
        from logit_desktop.gui.dialogs.racers import RaceDialog  # numpy is slow to import

        if finish_typing(self.session) and self.session.work:
            asking.show_dialog(RaceDialog(self, self.session.work, self.session.start_race))

    def open_sketch_pad(self) -> None:
        from logit_desktop.gui.dialogs.sketch_pad import SketchPad  # pyqtgraph is slow to import

        asking.show_dialog(SketchPad(self))

    def paste(self) -> None:
        """Into the table's cells. Only while there are none to lose, as a new table."""
        work, focus = self.session.work, self.focusWidget()
        if isinstance(focus, QLineEdit) and focus.isVisible():
            focus.paste()
        elif self.session.document is None or (work and work.is_blank):
            self.files.paste()
        elif work and (grid := self.workspace.page(Tab.DATA).grid) == focus:
            grid.paste()
        else:
            self.session.refuse(NOWHERE_TO_PASTE)

    def find_value(self) -> None:
        self.show_page(Tab.DATA)
        search = self.workspace.page(Tab.DATA).search
        search.setFocus()
        search.selectAll()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._was_painted:
            self._was_painted = True
            pages = (partial(self._build, tab) for tab in EARLY_PAGES)
            warm_up(self, [lambda: self.workspace, *pages])

    def focusNextPrevChild(self, is_forward: bool) -> bool:
        follow_layout(self)
        return super().focusNextPrevChild(is_forward)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close and self.files.saving.could_lose_work():
            event.ignore()
            self.files.saving.when_nothing_is_lost(self._close_anyway)
            return
        QSettings().setValue("geometry", self.saveGeometry())
        for worker in self.findChildren(Worker):
            worker.shut_down()
        self.recovery.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        first = next(url for url in event.mimeData().urls() if url.isLocalFile())
        self.files.open_path(Path(first.toLocalFile()))

    def _close_anyway(self) -> None:
        self._may_close = True
        self.close()

    def _build(self, tab: Tab) -> None:
        self.workspace.page(tab).ensurePolished()

    def _show_document(self) -> None:
        if self.session.document is not None:
            first = Tab.RESULTS if self.session.analysis else Tab.DATA
            self.show_page(first if self.session.work else Tab.PREDICT)
            self.workspace.tabs.setFocus()

    def _present(self) -> None:
        document = self.session.document
        view = self.workspace if document else self.start_page
        self._stack.setCurrentWidget(view)
        view.notices.present(self._alerts.current())

    def _present_title(self) -> None:
        saving = self.files.saving
        is_modified = saving.has_unsaved_work
        # Qt takes [*] in a title for its own "modified" mark, unless it is doubled.
        title = saving.name.replace("[*]", "[*][*]") + "[*]" * is_modified
        if title != self.windowTitle():
            self.setWindowModified(False)
            self.setWindowTitle(title)
            self.setWindowModified(is_modified)

    def _show_cells(self, cells: tuple[Cell, ...]) -> None:
        self.show_page(Tab.DATA)
        self.workspace.page(Tab.DATA).show_cells(cells)
