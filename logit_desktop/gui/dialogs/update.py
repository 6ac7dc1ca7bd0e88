"""Online update: watch a model move towards new rows, and compare before and after."""

from PySide6.QtWidgets import QDialogButtonBox, QWidget

from logit_desktop.analysis import update as updating
from logit_desktop.analysis.boundary import slice_through
from logit_desktop.analysis.update import Update
from logit_desktop.data.table import Table
from logit_desktop.engine.settings import rate_setting
from logit_desktop.gui.dialogs.dialog import WorkingDialog
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.axis_choosers import AxisChoosers
from logit_desktop.gui.widgets.basic import column, form, row, scrolling
from logit_desktop.gui.widgets.fields import Count, NumberField, commit_fields
from logit_desktop.gui.widgets.figure_menu import offer_pictures
from logit_desktop.gui.widgets.notice_strip import Alert, NoticeStrip
from logit_desktop.gui.widgets.playback import PlaybackBar
from logit_desktop.gui.widgets.table_card import TableCards
from logit_desktop.gui.worker import Worker
from logit_desktop.messages import Notice
from logit_desktop.model.model import Model
from logit_desktop.plots.boundary import BoundaryPlot

_RATE = rate_setting(updating.RATE)


class UpdateDialog(WorkingDialog):
    def __init__(self, parent: QWidget, session: Session, model: Model, table: Table) -> None:
        super().__init__(parent, f"Update with {table.name}")
        self._session, self._model, self._table = session, model, table
        self.result_so_far: Update | None = None
        self._rate = updating.RATE
        self._worker = Worker(self)
        self.notices = NoticeStrip()
        rate = NumberField(_RATE.label, self._set_rate, self._explain, _RATE.help)
        rate.present_number(self._rate)
        tip = "How often each new row is used. More passes forget more of the old rows."
        self._passes = Count("Passes", 1, updating.MOST_PASSES, lambda _: self._run(), tip)
        self._before, self._after = BoundaryPlot("Before"), BoundaryPlot("After")
        self._axes = AxisChoosers(self._lay_out)
        self.playback = PlaybackBar()
        self.playback.moved.connect(self._draw)
        self._cards = TableCards()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._use = buttons.addButton("Use the Updated Model", buttons.ButtonRole.AcceptRole)
        self._use.setAutoDefault(False)
        buttons.accepted.connect(self._adopt)
        buttons.rejected.connect(self.reject)
        plots = column((row((self._before, 1), (self._after, 1)), 1), self._axes, self.playback)
        side = column(form(rate, self._passes), (scrolling(self._cards), 1))
        self.setLayout(
            column(self.notices, (row((plots, 3), (side, 2), spacing=12), 1), buttons, margin=12)
        )
        offer_pictures(self, self._explain)
        self.resize(1120, 600)
        self._run()

    def _set_rate(self, rate: float) -> None:
        self._rate = float(_RATE.check(rate))
        self._run()

    def _run(self) -> None:
        self._use.setEnabled(False)
        settings = self._rate, self._passes.value(), self._session.analysis
        self._worker.start(
            updating.update(self._model, self._table, *settings), self._keep, self._explain
        )

    def _explain(self, notice: Notice) -> None:
        self.notices.present([Alert(Notice(notice.code, notice.message, severity="error"))])

    def _keep(self, update: Update) -> None:
        self.result_so_far = update
        self._use.setEnabled(True)
        self.notices.present([Alert(notice) for notice in (*update.notices, updating.WITHDRAWN)])
        self._cards.present(update.comparison)
        self.playback.show_last_of(len(update.stages))
        self._lay_out()
        self.playback.replay()

    def _lay_out(self) -> None:
        if update := self.result_so_far:
            cut = slice_through(update.after, *self._axes.axes_for(update.before), {})
            for plot in (self._before, self._after):
                plot.lay_out(
                    f"{plot.accessibleName()}, on the new rows", update.before, cut, update.points
                )
            self._before.draw(update.before)
            self._draw()

    def _draw(self) -> None:
        if update := self.result_so_far:
            updates, model = update.stages[self.playback.frame]
            self.playback.caption.setText(f"row {updates:,} of {update.stages[-1][0]:,}")
            self._after.draw(model)

    def _adopt(self) -> None:
        if commit_fields(self) and self._use.isEnabled() and self.result_so_far:
            self.accept()
            self._session.hand_over("Update Model", self.result_so_far.after, updating.WITHDRAWN)
