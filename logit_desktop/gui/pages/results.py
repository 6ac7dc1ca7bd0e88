"""The summary of the latest fit, and tabs for all that lies beyond it."""

from collections.abc import Callable
from typing import Any

from logit_desktop.gui.fit_list import FitList
from logit_desktop.gui.pages.page import Page
from logit_desktop.gui.pages.results_fits import FitsView
from logit_desktop.gui.pages.results_ratios import RatiosView
from logit_desktop.gui.pages.results_risks import RisksView
from logit_desktop.gui.pages.results_rows import RowsView
from logit_desktop.gui.pages.results_summary import SummaryView
from logit_desktop.gui.pages.results_tests import TestsView
from logit_desktop.gui.pages.results_view import DetailView
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import column, small_tabs
from logit_desktop.gui.widgets.lazy_stack import LazyStack

SUMMARY = "Summary"


class ResultsPage(Page):
    invitation = "Press Train, and the results appear here."

    def __init__(self, session: Session, fits: FitList) -> None:
        super().__init__(session)
        makers: dict[str, Callable[[], DetailView[Any]]] = {
            "Odds ratios": lambda: RatiosView(session),
            "Tests": lambda: TestsView(session),
            "Risk curves": lambda: RisksView(session),
            "Rows": lambda: RowsView(session),
            "Compare fits": lambda: FitsView(session, fits),
        }
        self._summary = SummaryView()
        self._views = LazyStack(makers)
        self._views.addWidget(self._summary)
        self.tabs = small_tabs("Results", (SUMMARY, *makers))
        self.tabs.currentChanged.connect(lambda _: self.refresh_if_visible())
        self.set_content(column(self.tabs, (self._views, 1), spacing=6))
        session.opened.connect(lambda: self.tabs.setCurrentIndex(0))

    def present(self) -> bool:
        analysis, title = self.session.latest, self.tabs.tabText(self.tabs.currentIndex())
        if title == SUMMARY or analysis is None:
            self._summary.present(analysis)
            self._views.setCurrentWidget(self._summary)
            return analysis is not None
        self._views.bring_forward(title).refresh()
        return True

    def forget(self) -> None:
        self._summary.present(None)
