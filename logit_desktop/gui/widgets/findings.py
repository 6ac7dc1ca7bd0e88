"""A verdict and its leading figures, with all the rest behind small tabs."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from logit_desktop.analysis.glossary import GLOSSARY
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.analysis.validation.findings import Findings
from logit_desktop.analysis.validation.tables import LeadingFigure, leading_figures
from logit_desktop.gui.widgets.basic import (
    column,
    holding,
    label,
    paint_later,
    paragraph,
    refill,
    row,
    scrolling,
    small_tabs,
)
from logit_desktop.gui.widgets.figure_menu import offer_pictures
from logit_desktop.gui.widgets.lazy_stack import LazyStack
from logit_desktop.gui.widgets.table_card import TableCards
from logit_desktop.messages import Notice
from logit_desktop.plots.evidence import EvidencePlot
from logit_desktop.plots.evidence_plots import CURVES, USEFULNESS, make_plots
from logit_desktop.plots.style import tooltip


class View(QWidget):
    def present(self, findings: Findings) -> None:
        raise NotImplementedError


class PlotsView(View):
    def __init__(self, *plots: EvidencePlot) -> None:
        super().__init__()
        self._plots = plots
        self.setLayout(row(*((plot, 1) for plot in plots)))

    def present(self, findings: Findings) -> None:
        for plot in self._plots:
            plot.draw(findings.model, findings.drawn)


class TablesView(View):
    def __init__(self, tables_of: Callable[[Findings], Sequence[ResultTable]]) -> None:
        super().__init__()
        self._tables_of = tables_of
        self._cards = TableCards()
        self.setLayout(column(scrolling(self._cards)))

    def present(self, findings: Findings) -> None:
        self._cards.present(self._tables_of(findings))


def findings_views(answers: Mapping[str, Callable[[], View]]) -> dict[str, Callable[[], View]]:
    """The tabs of any findings. `answers` are those on the model's answers, which differ."""
    return {
        "ROC and calibration": curves_view,
        **answers,
        "Usefulness": usefulness_view,
        "All figures": partial(TablesView, lambda findings: findings.figure_tables),
    }


def curves_view() -> View:
    return PlotsView(*make_plots(CURVES))


def usefulness_view() -> View:
    return PlotsView(*make_plots(USEFULNESS))


def answers_view() -> View:
    return TablesView(lambda findings: [*findings.answer_tables, findings.confusion])


class FindingsPanel(QWidget):
    """Each view is built when it is first opened, and draws only while it is in front."""

    def __init__(
        self,
        makers: Mapping[str, Callable[[], View]],
        on_refusal: Callable[[Notice], object],
        *actions: QWidget,
    ) -> None:
        super().__init__()
        self._makers, self._on_refusal = makers, on_refusal
        self._findings: Findings | None = None
        self._leading: list[LeadingFigure] = []
        self._verdict = paragraph(scale=1.1, bold=True)
        self._verdict.setAccessibleName("Verdict")
        self._tiles = row()
        self._tabs = small_tabs("View", makers)
        self._tabs.setUsesScrollButtons(False)
        self._tabs.currentChanged.connect(lambda _: self._present_view())
        self._stack = LazyStack({title: partial(self._build, title) for title in makers})
        heading = row(self._tabs, None, *actions)
        self.setLayout(column(self._verdict, self._tiles, heading, (self._stack, 1), spacing=6))

    def present(self, findings: Findings, without: str = "") -> None:
        """`without` names a view that has no meaning for these findings."""
        self._findings = None
        for place, title in enumerate(self._makers):
            if self._tabs.isTabVisible(place) == (title == without):
                self._tabs.setTabVisible(place, title != without)
        self._findings = findings
        self._verdict.setText(findings.verdict)
        if (leading := leading_figures(findings.model, findings.lead)) != self._leading:
            self._leading = leading
            refill(self._tiles, row(*((_tile(each), 1) for each in leading)))
        self._present_view()

    def forget(self) -> None:
        """The findings hold a prediction for every row, and so do the views that drew them."""
        self._findings = None
        self._stack.discard()

    def open_view(self, title: str) -> None:
        self._tabs.setCurrentIndex(list(self._makers).index(title))

    def _present_view(self) -> None:
        if self._findings is None:
            return
        title = list(self._makers)[self._tabs.currentIndex()]
        self._stack.view(title).present(self._findings)
        self._stack.bring_forward(title)

    def _build(self, title: str) -> View:
        paint_later(self._stack)
        view = self._makers[title]()
        offer_pictures(view, self._on_refusal)
        return view


def _tile(figure: LeadingFigure) -> QFrame:
    value = label(figure.value, scale=1.45, bold=True)
    value.setAccessibleName(figure.name)
    words = column(paragraph(figure.name), paragraph(figure.remark, "muted", 0.9), spacing=0)
    tile = holding(row(value, (words, 1)), "card")
    tile.setContentsMargins(10, 4, 4, 4)
    tile.setToolTip(tooltip(GLOSSARY[figure.name]))
    return tile
