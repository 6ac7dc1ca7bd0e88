"""What the Results page's tabs share: a job of their own, run only once they are opened."""

from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.attempt import Attempt
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import (
    Part,
    button,
    column,
    holding,
    paint_later,
    paragraph,
    row,
    scrolling,
)
from logit_desktop.gui.widgets.figure_menu import offer_pictures
from logit_desktop.gui.widgets.progress import ProgressBar
from logit_desktop.gui.worker import Worker
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import Notice

T = TypeVar("T")

# A job that ends sooner than this would only make its progress flash.
PATIENCE_MS = 150


# Generic comes first, since Qt's classes do not pass `__init_subclass__` on.
class DetailView(Generic[T], QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._worker = Worker(self)
        self._attempt: Attempt | None = None
        self._asked: list[object] = []
        self._activity = paragraph(role="muted")
        self._activity.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._bar = ProgressBar("Progress of these results", 240)
        self._stop = button("Stop", self._worker.stop)
        self._again = button("Start again", self._start_again)
        controls = row(None, self._bar, self._stop, self._again, None)
        self._waiting = holding(column(None, self._activity, controls, None))
        self._content = scrolling(QWidget())
        self.setLayout(column(self._waiting, self._content))
        self._waiting.hide()
        self._delay = QTimer(self, singleShot=True, interval=PATIENCE_MS)
        self._delay.timeout.connect(self._show_progress)
        self._worker.progressed.connect(self._present_progress)
        session.changed.connect(self._drop_other_fit)

    def question(self, analysis: Analysis) -> object:
        """What the results depend on besides the fit. When it changes, `work` runs again."""
        return None

    def work(self, analysis: Analysis) -> Job[T]:
        """The job runs on another thread, and so must not touch widgets."""
        raise NotImplementedError

    def lay_out(self, analysis: Analysis, found: T) -> None:
        raise NotImplementedError

    def forget(self) -> None:
        """Let go of all that belongs to a fit that has been replaced."""

    def set_content(self, *parts: Part) -> None:
        layout = column(*parts, None, spacing=10)
        layout.setContentsMargins(0, 2, 6, 6)
        self._content.setWidget(holding(layout))
        offer_pictures(self._content, self.session.refuse)
        self._content.hide()

    def refresh(self) -> None:
        self._drop_other_fit()
        analysis = self.session.latest
        if analysis is None or self.session.is_training or not self.isVisible():
            return
        asked = [self.question(analysis)]
        if asked != self._asked:
            self._attempt, self._asked = analysis.attempt, asked
            self._worker.start(self.work(analysis), partial(self._finish, analysis), self._give_up)
            self._delay.start()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _drop_other_fit(self) -> None:
        """Also while out of view, where the job would only slow the next training down."""
        latest = self.session.latest
        is_in_the_way = self.session.is_training and self._worker.is_busy
        if self._attempt and (is_in_the_way or not latest or latest.attempt is not self._attempt):
            self._worker.abandon()
            self._delay.stop()
            self._attempt, self._asked = None, []
            self._content.hide()
            self._waiting.hide()
            self.forget()

    def _finish(self, analysis: Analysis, found: T) -> None:
        self._delay.stop()
        paint_later(self)
        self.lay_out(analysis, found)
        self._waiting.hide()
        self._content.show()

    def _start_again(self) -> None:
        self._asked = []
        self.refresh()
        self._show_progress()

    def _show_progress(self) -> None:
        self._stand_by(is_working=True)
        self._present_progress(self._worker.progress or Progress("Working"))

    def _give_up(self, notice: Notice) -> None:
        self._delay.stop()
        self._stand_by(is_working=False)
        self._activity.setText(notice.message)

    def _stand_by(self, is_working: bool) -> None:
        self._content.hide()
        self._waiting.show()
        self._bar.setVisible(is_working)
        self._stop.setVisible(is_working)
        self._again.setVisible(not is_working)

    def _present_progress(self, progress: Progress) -> None:
        self._activity.setText(f"{progress.activity}…")
        self._bar.present(progress)
