"""The set-up column, read from top to bottom."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLabel, QWidget

from logit_desktop.gui.panels.cohort import CohortSection
from logit_desktop.gui.panels.method import MethodSection
from logit_desktop.gui.panels.optimizer import OptimizerSection
from logit_desktop.gui.panels.outcome import OutcomeSection
from logit_desktop.gui.panels.predictors import PredictorSection
from logit_desktop.gui.panels.resampling import ResamplingSection
from logit_desktop.gui.panels.rows import RowSection
from logit_desktop.gui.panels.section import Section
from logit_desktop.gui.panels.terms import TermSection
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import button, column, holding, row, scrolling
from logit_desktop.gui.work import Work

WIDTH_IN_LETTERS = 40
FOLDED = TermSection, CohortSection, MethodSection, ResamplingSection


class SetUpColumn(QWidget):
    def __init__(
        self, session: Session, train: Callable[[], object], race: Callable[[], object]
    ) -> None:
        super().__init__()
        self._session = session
        self._shown: Work | None = None
        outcome, predictors = OutcomeSection(session), PredictorSection(session)
        rows, optimizer = RowSection(session), OptimizerSection(session)
        self._toggle = button(
            "", self._fold, "link", "Curves, interactions, missing values, penalties and more."
        )
        self._toggle.setAccessibleName("More options")
        self._folded = column(spacing=10)
        self._more = holding(self._folded)
        parts = column(
            outcome, (predictors, 100), rows, optimizer, self._toggle, self._more, None, spacing=10
        )
        parts.setContentsMargins(12, 10, 10, 0)
        self._area = scrolling(holding(parts))
        self._train = button("Train   F5", train, "primary")
        self._train.setAccessibleName("Train")
        self._race = button("Race…", race, tip="Let several optimizers train side by side.")
        self._race.setFixedHeight(self._train.sizeHint().height())
        actions = row((self._train, 1), self._race)
        actions.setContentsMargins(12, 0, 10, 8)
        self.setLayout(column((self._area, 1), actions))
        self.setFixedWidth(max(self.fontMetrics().averageCharWidth() * WIDTH_IN_LETTERS, 280))
        self._fold()
        session.opened.connect(self._forget)
        session.changed.connect(self._present)

    def _fold(self) -> None:
        is_open = bool(self._toggle.text()) and self._more.isHidden()
        # Built when first wanted, since most users never look.
        if is_open and not self._folded.count():
            for section in FOLDED:
                self._folded.addWidget(section(self._session))
            self._forget()
            self._present()
        self._more.setVisible(is_open)
        self._toggle.setText("▾ Fewer options" if is_open else "▸ More options")
        if is_open:
            QTimer.singleShot(20, self, self._scroll_to_more)

    def _scroll_to_more(self) -> None:
        self._area.verticalScrollBar().setValue(self._toggle.y())

    def _forget(self) -> None:
        self._shown = None

    def _present(self) -> None:
        for each in (self._train, self._race):
            each.setEnabled(not self._session.worker.is_busy)
        work = self._session.work
        if work is not None and work is not self._shown:
            self._shown = work
            for section in self.findChildren(Section):
                section.present()
            self._align_captions()

    def _align_captions(self) -> None:
        width = self.fontMetrics().horizontalAdvance("Normalization")
        for caption in self.findChildren(QLabel):
            if caption.buddy():
                caption.setMinimumWidth(max(width, caption.sizeHint().width()))
