"""The list of earlier fits, and the ticked ones side by side."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.details.comparison import NamedFit, side_by_side
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.gui.fit_list import FitList
from logit_desktop.gui.pages.results_view import DetailView
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import button, column, holding, label, literal, paragraph, row
from logit_desktop.gui.widgets.fields import Switch, describe
from logit_desktop.gui.widgets.table_card import show_tables
from logit_desktop.jobs import Job, calling
from logit_desktop.plots.style import shortened

LONGEST_NAME = 100
BRING_BACK_TIP = "Put this fit's choices back in the set-up, ready to train. Undo reverses it."


class _FitRow:
    def __init__(self, fit: NamedFit, fits: FitList) -> None:
        text = literal(shortened(fit.name, LONGEST_NAME))
        self.switch = Switch(text, lambda is_ticked: fits.tick(fit, is_ticked))
        describe(self.switch, fit.name, fit.name)
        self.switch.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.current = label("the latest", "muted")
        self.current.setContentsMargins(0, 3, 4, 3)
        self.back = button("Bring back", partial(fits.bring_back, fit), "link", BRING_BACK_TIP)
        self.back.setAccessibleName(f"Bring back the set-up of fit {fit.number}")
        self.frame = holding(row((self.switch, 1), self.current, self.back))


class FitsView(DetailView[list[ResultTable]]):
    def __init__(self, session: Session, fits: FitList) -> None:
        super().__init__(session)
        self._fits = fits
        self._rows: dict[NamedFit, _FitRow] = {}
        self._list, self._tables = column(spacing=0), column(spacing=10)
        self._hint = paragraph(role="muted")
        card = column(label("Fits so far", bold=True), self._list, self._hint, spacing=4, margin=10)
        self.set_content(holding(card, "card"), self._tables)
        fits.changed.connect(self.refresh)

    def refresh(self) -> None:
        if self._fits.is_up_to_date:
            super().refresh()

    def question(self, analysis: Analysis) -> object:
        fits = self._fits
        return [fit.summary for fit in fits.fits], fits.ticked, fits.latest, analysis.model.per

    def work(self, analysis: Analysis) -> Job[list[ResultTable]]:
        ticked, per = [f for f in self._fits.fits if f in self._fits.ticked], analysis.model.per
        return calling("Comparing", lambda: side_by_side(ticked, per).tables if ticked else [])

    def lay_out(self, analysis: Analysis, found: list[ResultTable]) -> None:
        fits = self._fits
        for gone in self._rows.keys() - fits.fits:
            frame = self._rows.pop(gone).frame
            frame.hide()
            frame.deleteLater()
        for fit in fits.fits:
            # Rows stay, so that a tick made by keyboard keeps the focus.
            if fit not in self._rows:
                self._rows[fit] = _FitRow(fit, fits)
                self._list.addWidget(self._rows[fit].frame)
            shown = self._rows[fit]
            shown.switch.setChecked(fit in fits.ticked)
            shown.current.setVisible(fit is fits.latest)
            shown.back.setVisible(fit is not fits.latest)
        self._hint.setText(
            "Tick the fits to compare."
            if len(fits.fits) > 1
            else "Change the set-up and train again, and the new fit appears beside this one."
        )
        show_tables(self._tables, found)
