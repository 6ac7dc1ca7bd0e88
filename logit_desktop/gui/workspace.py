"""The set-up column beside the pages."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QTabBar, QWidget

from logit_desktop.gui.fit_list import FitList
from logit_desktop.gui.hand_on import HandOn
from logit_desktop.gui.job_queue import Action
from logit_desktop.gui.pages.classes import ClassesPage
from logit_desktop.gui.pages.data import DataPage
from logit_desktop.gui.pages.page import Page
from logit_desktop.gui.pages.predict import PredictPage
from logit_desktop.gui.pages.results import ResultsPage
from logit_desktop.gui.pages.training import TrainingPage
from logit_desktop.gui.pages.validation import ValidationPage
from logit_desktop.gui.panels.set_up import SetUpColumn
from logit_desktop.gui.session import Session
from logit_desktop.gui.tabs import Tab
from logit_desktop.gui.widgets.basic import column, row
from logit_desktop.gui.widgets.fields import TextField
from logit_desktop.gui.widgets.lazy_stack import LazyStack
from logit_desktop.gui.widgets.notice_strip import NoticeStrip
from logit_desktop.model.spec import Kind


class Workspace(QWidget):
    def __init__(
        self,
        session: Session,
        fits: FitList,
        train: Action,
        race: Action,
        hand_on: HandOn,
        test_on_file: Action,
    ) -> None:
        super().__init__()
        self._session = session
        makers: dict[Tab, Callable[[], Page]] = {
            Tab.DATA: lambda: DataPage(session),
            Tab.TRAINING: lambda: TrainingPage(session, lambda: self.show_page(Tab.RESULTS)),
            Tab.RESULTS: lambda: ResultsPage(session, fits),
            Tab.VALIDATION: lambda: ValidationPage(session, test_on_file),
            Tab.CLASSES: lambda: ClassesPage(session),
            Tab.PREDICT: lambda: PredictPage(session, hand_on),
        }
        self.set_up = SetUpColumn(session, train, race)
        self.tabs = QTabBar(expanding=False, drawBase=False)
        self.tabs.setAccessibleName("Pages")
        for tab in Tab:
            self.tabs.addTab(tab)
        self.tabs.currentChanged.connect(lambda place: self.show_page(list(Tab)[place]))
        self.notices = NoticeStrip()
        self._stack = LazyStack(makers)
        pages = column(self.tabs, self.notices, (self._stack, 1), spacing=6)
        pages.setContentsMargins(8, 2, 10, 8)
        self.setLayout(row(self.set_up, (pages, 1), spacing=0))
        session.changed.connect(self._present)
        session.opened.connect(self._drop_entries)

    def page(self, tab: Tab) -> Any:
        """Each page is built when it is first wanted, which keeps opening a file quick."""
        return self._stack.view(tab)

    def show_page(self, tab: Tab) -> None:
        place = list(Tab).index(tab)
        if self.offers(tab):
            self.tabs.setCurrentIndex(place)
            self._stack.bring_forward(tab)

    def offers(self, tab: Tab) -> bool:
        work = self._session.work
        if work is None:
            return tab is Tab.PREDICT
        return tab is not Tab.CLASSES or work.spec.kind is not Kind.BINARY

    def _drop_entries(self) -> None:
        """One that was refused would keep the next table from being trained."""
        for field in self.findChildren(TextField):
            field.drop_entry()

    def _present(self) -> None:
        if self._session.document is None:
            return
        has_table = self._session.work is not None
        self.set_up.setVisible(has_table)
        self.tabs.setVisible(has_table)
        if not has_table:
            self.show_page(Tab.PREDICT)
            return
        place, is_offered = list(Tab).index(Tab.CLASSES), self.offers(Tab.CLASSES)
        if self.tabs.isTabVisible(place) != is_offered:
            self.tabs.setTabVisible(place, is_offered)
