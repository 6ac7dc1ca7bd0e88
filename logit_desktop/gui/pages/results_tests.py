"""The model's tests and measures of fit, and the path of its penalty."""

from typing import NamedTuple

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.details.assessment import assess, assessment_tables
from logit_desktop.analysis.details.penalty import Shrinkage
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.gui.pages.results_view import DetailView
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import column, holding, label, row
from logit_desktop.gui.widgets.fields import Choice
from logit_desktop.gui.widgets.table_card import show_tables
from logit_desktop.jobs import Job
from logit_desktop.plots.penalty_loss import PenaltyLossPlot
from logit_desktop.plots.penalty_path import PenaltyPathPlot

PLOT_HEIGHT = 320


class Tests(NamedTuple):
    tables: list[ResultTable]
    shrinkages: list[Shrinkage]


class TestsView(DetailView[Tests]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._shrinkages: list[Shrinkage] = []
        self._class = Choice("Class", lambda _: self._draw(), "Whose yes/no model is shown.")
        self._class.setMinimumContentsLength(18)
        self._choosing = holding(row(label("Class"), self._class, None))
        self._path, self._loss = PenaltyPathPlot(), PenaltyLossPlot()
        self._plots = holding(row((self._path, 1), (self._loss, 1), spacing=10))
        self._plots.setFixedHeight(PLOT_HEIGHT)
        self._tables = column(spacing=10)
        self.set_content(self._choosing, self._plots, self._tables)

    def work(self, analysis: Analysis) -> Job[Tests]:
        found = yield from assess(analysis)
        return Tests(assessment_tables(analysis, found), found.shrinkages)

    def lay_out(self, analysis: Analysis, found: Tests) -> None:
        self._shrinkages = found.shrinkages
        self._class.present({at: each.event for at, each in enumerate(found.shrinkages)}, 0)
        self._choosing.setVisible(len(found.shrinkages) > 1)
        self._plots.setVisible(bool(found.shrinkages))
        show_tables(self._tables, found.tables)
        if found.shrinkages:
            self._draw()

    def _draw(self) -> None:
        shown = self._shrinkages[self._class.value]
        self._path.draw(shown)
        self._loss.setVisible(shown.path.losses is not None)
        if shown.path.losses is not None:
            self._loss.draw(shown)
