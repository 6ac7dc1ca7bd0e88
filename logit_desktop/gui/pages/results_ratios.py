"""Crude and adjusted odds ratios: their steps, their forest plot and their table."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QGridLayout

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.details.crude import Crude, crude_effects
from logit_desktop.analysis.details.ratios import RatioRow, ratio_pages, ratio_table
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.gui.pages.results_view import DetailView
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import clear, column, holding, label, paragraph, row
from logit_desktop.gui.widgets.fields import Choice, NumberField
from logit_desktop.gui.widgets.table_card import show_tables
from logit_desktop.jobs import Job
from logit_desktop.messages import UserError
from logit_desktop.model.predictors import AnyPredictor
from logit_desktop.plots.forest import ForestPlot
from logit_desktop.plots.style import shortened

MOST_STEPS_ACROSS = 5
CHARACTERS_ACROSS = 130
# What a field and the space around it take, in characters.
FIELD_WIDTH = 17
LONGEST_NAME, LONGEST_UNIT = 40, 10
STEP_ADVICE = "Give each number a step that means something, such as 10 years."
STEP_TIP = "The rise that its odds ratio is given for, as in “per 10 years”. It needs no training."


class Ratios(NamedTuple):
    crude: list[Crude]
    table: ResultTable
    pages: dict[str, list[RatioRow]]


class RatiosView(DetailView[Ratios]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._found: Ratios | None = None
        self._page = Choice("Plot", lambda _: self._draw())
        self._page.setMinimumContentsLength(48)
        self._paging = holding(row(label("Plot"), self._page, None))
        self._steps = QGridLayout()
        self._steps.setColumnStretch(3 * MOST_STEPS_ACROSS, 1)
        self._stepped: list[AnyPredictor] = []
        self._fields: dict[str, NumberField] = {}
        self._forest = ForestPlot()
        self._table = column()
        self._advice = paragraph(STEP_ADVICE, "muted")
        steps = column(self._advice, self._steps, spacing=3)
        self.set_content(self._paging, steps, self._forest, self._table)

    def question(self, analysis: Analysis) -> object:
        return analysis.model.per

    def work(self, analysis: Analysis) -> Job[Ratios]:
        return _ratios(analysis, self._found and self._found.crude)

    def forget(self) -> None:
        self._found = None

    def lay_out(self, analysis: Analysis, found: Ratios) -> None:
        self._found, titles = found, {title: title for title in found.pages}
        self._page.present_options(titles)
        self._paging.setVisible(len(titles) > 1)
        show_tables(self._table, [found.table])
        self._draw()

    def _draw(self) -> None:
        rows = self._found.pages.get(self._page.value, []) if self._found else []
        self._forest.setVisible(bool(rows))
        if rows:
            self._forest.draw(self._page.value, rows)
        stepped = list({row.predictor.name: row.predictor for row in rows if row.has_step}.values())
        self._advice.setVisible(bool(stepped))
        # The fields stay if they can, as the user may be typing in one.
        if stepped != self._stepped:
            self._make_fields(stepped)
        per = self.session.latest.model.per if self.session.latest else {}
        for name, field in self._fields.items():
            field.present_number(per.get(name, 1))

    def _make_fields(self, stepped: list[AnyPredictor]) -> None:
        clear(self._steps)
        self._stepped, self._fields = stepped, {}
        names = [shortened(each.shown_name, LONGEST_NAME) for each in stepped]
        units = [shortened(each.unit, LONGEST_UNIT) for each in stepped]
        widest = FIELD_WIDTH + sum(max(map(len, texts), default=0) for texts in (names, units))
        across = min(CHARACTERS_ACROSS // widest, MOST_STEPS_ACROSS)
        for place, (each, name) in enumerate(zip(stepped, names, strict=True)):
            on_entry = partial(self._set_step, each.name)
            field = NumberField(f"Step of {name}", on_entry, self.session.refuse, STEP_TIP)
            field.setFixedWidth(56)
            self._fields[each.name] = field
            unit = label(units[place])
            unit.setContentsMargins(0, 0, 12, 0)
            line, first = place // across, 3 * (place % across)
            for offset, part in enumerate((label(f"{name} per"), field, unit)):
                self._steps.addWidget(part, line, first + offset)

    def _set_step(self, name: str, step: float) -> None:
        if step <= 0:
            raise UserError("It must be a number above 0.")
        if work := self.session.work:
            steps = {**work.spec.per, name: step}
            self.session.change(per={each: size for each, size in steps.items() if size != 1})


def _ratios(analysis: Analysis, crude: list[Crude] | None) -> Job[Ratios]:
    if crude is None:
        crude = yield from crude_effects(analysis.attempt)
    return Ratios(crude, ratio_table(analysis, crude), ratio_pages(analysis, crude))
