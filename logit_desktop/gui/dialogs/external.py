"""External validation: how a model does on another file, and a model recalibrated to it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QDialogButtonBox, QWidget

from logit_desktop.analysis.validation.adjusting import recalibrate, recalibrated_notice
from logit_desktop.analysis.validation.external import Evaluation, evaluate, subgroup_columns
from logit_desktop.analysis.validation.findings import Findings
from logit_desktop.gui.dialogs.dialog import WorkingDialog
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import button, column, label, row
from logit_desktop.gui.widgets.fields import Choice
from logit_desktop.gui.widgets.findings import (
    FindingsPanel,
    TablesView,
    answers_view,
    findings_views,
)
from logit_desktop.gui.widgets.notice_strip import Alert, Button, NoticeStrip
from logit_desktop.gui.worker import Worker
from logit_desktop.messages import Notice
from logit_desktop.model.model import Model

SUBGROUPS = "Subgroups"


class ExternalDialog(WorkingDialog):
    def __init__(
        self, parent: QWidget, session: Session, found: Evaluation, alerts: Sequence[Alert]
    ) -> None:
        """`alerts` are about the file. Their buttons test anew, in another dialog."""
        super().__init__(parent, f"Test on {found.table.name}")
        self._session, self._found = session, found
        self._about_file = [
            replace(alert, buttons=tuple(map(self._closing, alert.buttons))) for alert in alerts
        ]
        self._worker = Worker(self)
        self._notices = NoticeStrip()
        by = Choice("Subgroups by", self._divide, "Give the figures for each value of a column.")
        by.setMinimumContentsLength(14)
        names = {name: name for name in subgroup_columns(found.model, found.table)}
        by.present({"": "No column", **names}, "")
        views = findings_views({"Answers": answers_view})
        views[SUBGROUPS] = partial(TablesView, lambda findings: findings.further_tables)
        self._panel = FindingsPanel(views, self._explain, label(by.accessibleName()), by)
        tip = "Keep the predictors' relative weights, and make the risks suit these rows."
        recalibration = button("Recalibrate as a New Model", self._recalibrate, tip=tip)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        actions = row(recalibration, None, buttons)
        self.setLayout(column(self._notices, (self._panel, 1), actions, margin=12))
        self.resize(1060, 620)
        self._keep(found)

    def _closing(self, offered: Button) -> Button:
        def act() -> None:
            self.reject()
            offered.action()

        return Button(offered.text, act)

    def _divide(self, by: str) -> None:
        job = evaluate(self._found.model, self._found.table, by)
        self._worker.start(job, self._keep, self._explain)

    def _keep(self, found: Evaluation) -> None:
        self._found = found
        alerts = [*self._about_file, *map(Alert, found.notices)]
        self._notices.present(sorted(alerts, key=lambda alert: alert.notice.severity == "info"))
        self._panel.present(Findings.of_evaluation(found), "" if found.by else SUBGROUPS)
        if found.by:
            self._panel.open_view(SUBGROUPS)

    def _explain(self, notice: Notice) -> None:
        self._notices.present([Alert(notice)])

    def _recalibrate(self) -> None:
        job = recalibrate(self._found.model, self._found.performance)
        self._worker.start(job, self._adopt, self._explain)

    def _adopt(self, model: Model) -> None:
        self.accept()
        notice = recalibrated_notice(self._found.table.name)
        self._session.hand_over("Recalibrate Model", model, notice)
