"""The status bar: the rows and the last run on the left, progress and Stop on the right."""

from PySide6.QtWidgets import QSizePolicy, QStatusBar

from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import button, label
from logit_desktop.gui.widgets.progress import ProgressBar
from logit_desktop.gui.work import LoneModel
from logit_desktop.jobs import Progress
from logit_desktop.messages import counted

MESSAGE_MS = 8000


class StatusBar(QStatusBar):
    def __init__(self, session: Session) -> None:
        super().__init__(sizeGripEnabled=False)
        self._session = session
        self.summary = label(role="muted")
        self.summary.setContentsMargins(9, 0, 0, 0)
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._activity = label(role="muted")
        self._bar = ProgressBar("Progress", 140)
        self.stop = button("Stop", session.stop, tip="Stop (Esc). Training keeps what it has.")
        self.setMinimumHeight(self.stop.sizeHint().height() + 6)
        self.addWidget(self.summary, 1)
        for part in (self._activity, self._bar, self.stop):
            self.addPermanentWidget(part)
        session.changed.connect(self._present)
        for worker in session.workers:
            worker.progressed.connect(self._present_progress)
        self._present()

    def announce(self, text: str) -> None:
        self.showMessage(f" {text}", MESSAGE_MS)

    def _present(self) -> None:
        session, parts = self._session, []
        if isinstance(session.document, LoneModel):
            model = session.document.model
            parts.append(
                f"A model of {model.outcome}, from {counted(model.training_rows, model.noun)}"
            )
        elif session.work:
            parts.append(counted(session.work.table.row_count, "row"))
            if (preparation := session.preparation) and preparation.table is session.work.table:
                if preparation.cohort.rows.people is not None:
                    parts.append(counted(preparation.cohort.rows.count, preparation.spec.noun))
                parts.append(f"{preparation.training.count:,} training")
                parts += [f"{n:,} test" for n in [preparation.test.count] if n]
                parts += [f"{n:,} left out" for n in [preparation.left_out_count] if n]
            if session.analysis:
                from logit_desktop.analysis import wording  # numpy is slow to import

                parts += filter(None, [wording.leading_auc(session.analysis)])
                parts.append(wording.ending(session.analysis.attempt))
        self.summary.setText("  ·  ".join(parts))
        for part in (self._activity, self._bar, self.stop):
            part.setVisible(session.busy_worker is not None)
        self._present_progress()

    def _present_progress(self, _: object = None) -> None:
        worker = self._session.busy_worker
        progress = (worker and worker.progress) or Progress("")
        self._activity.setText(progress.activity)
        self._bar.present(progress)
