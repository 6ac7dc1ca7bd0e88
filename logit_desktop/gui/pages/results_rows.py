"""Who is in the fit, what they are like, and which of them it rests on most."""

from typing import NamedTuple

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.details.baseline import baseline, baseline_table
from logit_desktop.analysis.details.influence import RowInfluence, influence_tables, row_influences
from logit_desktop.analysis.details.row_counts import row_count_table, row_counts
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.gui.pages.results_view import DetailView
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import clear, column, holding, label, paragraph, row
from logit_desktop.gui.widgets.fields import Choice
from logit_desktop.gui.widgets.table_card import TableCard, show_tables
from logit_desktop.jobs import Job
from logit_desktop.messages import Cell
from logit_desktop.plots.influence import InfluencePlot

PLOT_HEIGHT = 300
HINT = "To see a row in the data, click its point, or choose it in the table and press Enter."


class Found(NamedTuple):
    cohort_tables: list[ResultTable]
    influences: list[RowInfluence]
    influence_tables: list[ResultTable]


class RowsView(DetailView[Found]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._shown: tuple[Analysis, Found] | None = None
        self._tables, self._leading = column(spacing=10), column()
        self._question = Choice("Influence on", lambda _: self._draw(), "Which yes/no model.")
        self._question.setMinimumContentsLength(28)
        self._choosing = holding(row(label("Influence on"), self._question, None))
        self._plot = InfluencePlot()
        self._plot.setFixedHeight(PLOT_HEIGHT)
        self._plot.row_chosen.connect(self._show_row)
        self._plotted = holding(column(self._plot, paragraph(HINT, "muted"), spacing=4))
        self.set_content(self._tables, self._choosing, self._plotted, self._leading)

    def work(self, analysis: Analysis) -> Job[Found]:
        preparation = analysis.preparation
        described = yield from baseline(preparation.cohort)
        influences = yield from row_influences(analysis.attempt)
        tables = [
            row_count_table(preparation, row_counts(preparation)),
            baseline_table(preparation.cohort, described),
        ]
        return Found(tables, influences, influence_tables(analysis, influences))

    def forget(self) -> None:
        self._shown = None
        self._plot.forget()

    def lay_out(self, analysis: Analysis, found: Found) -> None:
        self._shown = analysis, found
        show_tables(self._tables, found.cohort_tables)
        self._question.present({at: each.question for at, each in enumerate(found.influences)}, 0)
        self._choosing.setVisible(len(found.influences) > 1)
        self._plotted.setVisible(bool(found.influences))
        self._draw()

    def _draw(self) -> None:
        if self._shown is None:
            return
        (analysis, found), place = self._shown, self._question.value or 0
        card = TableCard(found.influence_tables[place])
        clear(self._leading)
        self._leading.addWidget(card)
        if found.influences:
            shown = found.influences[place]
            self._plot.draw(analysis, shown)
            rows = shown.rows[shown.leading].tolist()
            card.view.activated.connect(lambda index: self._show_row(rows[index.row()]))

    def _show_row(self, place: int) -> None:
        if analysis := self.session.analysis:
            self.session.cell_chosen.emit(Cell(analysis.spec.outcome, place))
