"""Predicted risk along the predictor that the user chooses."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.details.risk import RiskCurves, partners, risk_curves, risk_table
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.gui.pages.results_view import DetailView
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import column, label, row
from logit_desktop.gui.widgets.fields import Choice
from logit_desktop.gui.widgets.table_card import show_tables
from logit_desktop.jobs import Job
from logit_desktop.plots.risk_curve import RiskCurvePlot
from logit_desktop.plots.style import isolated

PLOT_HEIGHT = 380


class Risks(NamedTuple):
    curves: RiskCurves
    table: ResultTable


class _Chooser:
    """A captioned choice that keeps its value for as long as that is on offer."""

    def __init__(self, name: str, on_change: Callable[[], object], tip: str) -> None:
        self.caption, self.choice = label(name), Choice(name, lambda _: on_change(), tip)
        self.choice.setMinimumContentsLength(18)

    def offer(self, options: Mapping[str, str]) -> str:
        value = self.choice.present_options(options) or ""
        for part in (self.caption, self.choice):
            part.setVisible(len(options) > 1)
        return str(value)


class RisksView(DetailView[Risks]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._along = _Chooser("Along", self.refresh, "The predictor that runs across the plot.")
        self._partner = _Chooser("A curve for each", self.refresh, "One that it interacts with.")
        self._class = _Chooser("Class", self.refresh, "Whose risk is shown.")
        self._plot = RiskCurvePlot()
        self._plot.setFixedHeight(PLOT_HEIGHT)
        self._table = column()
        choosers = (self._along, self._partner, self._class)
        choices = row(*(part for each in choosers for part in (each.caption, each.choice)), None)
        self.set_content(choices, self._plot, self._table)

    def question(self, analysis: Analysis) -> tuple[str, str, str]:
        """The predictor, its partner and, with a partner, the class."""
        model = analysis.model
        names = {name: each.shown_name for name, each in model.encoder.by_name.items()}
        along = self._along.offer(names)
        partner = self._partner.offer({name: names[name] for name in partners(model, along)})
        return along, partner, self._class.offer({each: each for each in model.events if partner})

    def work(self, analysis: Analysis) -> Job[Risks]:
        along, partner, _ = self.question(analysis)
        return _risks(analysis, along, partner)

    def lay_out(self, analysis: Analysis, found: Risks) -> None:
        event = self._class.choice.value
        curves = [each for each in found.curves.curves if event in (None, each.event)]
        self._plot.draw(analysis.model, found.curves, curves)
        self._plot.caption.setText(isolated(found.table.note))
        show_tables(self._table, [found.table])


def _risks(analysis: Analysis, along: str, partner: str) -> Job[Risks]:
    curves = yield from risk_curves(analysis.model, along, partner)
    return Risks(curves, risk_table(analysis, curves))
