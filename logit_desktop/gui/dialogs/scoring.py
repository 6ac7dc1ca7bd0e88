"""A file being scored: progress and Stop, and then what came of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QRect, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialogButtonBox, QWidget

from logit_desktop.analysis.corrections import REPEATED, Corrections
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.data.options import AUTOMATIC, ReadOptions
from logit_desktop.gui.dialogs import asking
from logit_desktop.gui.dialogs.dialog import WorkingDialog
from logit_desktop.gui.dialogs.import_options import ReadingDialog, Trial
from logit_desktop.gui.editing import AS_WRITTEN, limit_choices
from logit_desktop.gui.widgets.basic import (
    button,
    clear,
    column,
    holding,
    paragraph,
    row,
    scrolling,
)
from logit_desktop.gui.widgets.notice_strip import Alert, Button, NoticeStrip
from logit_desktop.gui.widgets.progress import ProgressBar
from logit_desktop.gui.widgets.table_card import TableCard
from logit_desktop.gui.worker import STOPPED, Worker
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import Notice, counted, quoted
from logit_desktop.model.model import Model

if TYPE_CHECKING:
    from logit_desktop.analysis.batch.tally import Tally

WIDTH, TALLEST, MARGIN = 720, 620, 14


class ScoringDialog(WorkingDialog):
    def __init__(
        self,
        parent: QWidget,
        model: Model,
        source: Path,
        destination: Path,
        corrections: Corrections,
        announce: Callable[[str], object],
    ) -> None:
        super().__init__(parent, f"Score {source.name}")
        self._model, self._source, self._destination = model, source, destination
        self._announce, self._options, self._corrections = announce, AUTOMATIC, corrections
        self._worker = Worker(self)
        self._worker.progressed.connect(self._show_progress)
        self._headline, self._detail = paragraph(scale=1.25, bold=True), paragraph(role="muted")
        self._bar = ProgressBar("Progress", WIDTH - 2 * MARGIN)
        self._notices, self._cards = NoticeStrip(), column()
        self._tables = scrolling(holding(self._cards))
        self._reading = button("Import Options…", self._ask_how_to_read, tip="Read it another way.")
        self._open = button("Open the Scored File", self._open_scored_file)
        self._stop = button("Stop", self._worker.stop)
        self._close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self._close.rejected.connect(self.reject)
        actions = row(self._reading, None, self._open, self._stop, self._close)
        parts = self._headline, self._detail, self._bar, self._notices, (self._tables, 100), None
        self.setLayout(column(*parts, actions, margin=MARGIN))
        self._start(AUTOMATIC)

    def reject(self) -> None:
        """While the work goes on, Escape is Stop."""
        if self._worker.is_busy:
            self._worker.stop()
        else:
            super().reject()

    def _start(self, options: ReadOptions) -> None:
        self._options = options
        job = _scoring(self._model, self._source, self._destination, options, self._corrections)
        self._worker.start(job, self._show_result, self._show_refusal)
        self._present(f"Scoring {quoted(self._source.name)}…", "")
        self._show_progress(Progress("Starting"))

    def _correct(self, corrections: Corrections) -> None:
        self._corrections = corrections
        self._start(self._options)

    def _show_progress(self, progress: Progress) -> None:
        self._detail.setText(progress.activity)
        self._bar.present(progress)

    def _show_result(self, tally: "Tally") -> None:
        detail = f"Saved as {quoted(self._destination.name)} in {self._destination.parent}."
        alerts = [self._alert(notice) for notice in tally.notices]
        if notice := tally.limit_notice:
            buttons = (
                Button(text, partial(self._correct, replace(self._corrections, limit_share=share)))
                for text, share in limit_choices(tally.limits).items()
            )
            alerts.insert(0, Alert(notice, tuple(buttons)))
        self._present(tally.headline, detail, alerts, tally.tables)
        self._announce(f"Saved {self._destination.name}. {tally.headline}")

    def _show_refusal(self, notice: Notice) -> None:
        detail = f"Nothing was written to {quoted(self._destination.name)}."
        if notice is STOPPED:
            self._present("Stopped.", detail)
        else:
            self._present(
                f"{quoted(self._source.name)} was not scored.", detail, [self._alert(notice)]
            )
        if notice.remedies:
            self._ask_how_to_read(notice)

    def _present(
        self,
        headline: str,
        detail: str,
        alerts: Sequence[Alert] = (),
        tables: Sequence[ResultTable] = (),
    ) -> None:
        self._headline.setText(headline)
        self._detail.setText(detail)
        self._notices.present(alerts)
        clear(self._cards)
        for table in tables:
            self._cards.addWidget(card := TableCard(table))
            card.show()
        self._cards.addStretch(1)
        is_busy = self._worker.is_busy
        self._bar.setVisible(is_busy)
        self._stop.setVisible(is_busy)
        self._reading.setVisible(not is_busy)
        self._close.setVisible(not is_busy)
        self._tables.setVisible(bool(tables))
        self._open.setVisible(bool(tables))
        (self._stop if is_busy else self._close).setFocus()
        self._fit()

    def _fit(self) -> None:
        """As tall as what it shows, in the middle of the window."""
        layout, window = self.layout(), self.parentWidget()
        assert layout is not None and window is not None
        layout.activate()
        height = layout.totalHeightForWidth(WIDTH)
        if not self._tables.isHidden():
            wanted = self._cards.totalHeightForWidth(WIDTH - 60)
            height += wanted - self._tables.sizeHint().height()
        place = QRect(0, 0, WIDTH, min(height, TALLEST))
        place.moveCenter(window.geometry().center())
        self.setGeometry(place)

    def _alert(self, notice: Notice) -> Alert:
        def apply(changes: Mapping[str, Any]) -> None:
            self._start(replace(self._options, **changes))

        if notice.code == REPEATED:
            undo = partial(self._correct, self._corrections.as_written())
            return Alert(notice, (Button(AS_WRITTEN, undo),))
        return Alert(
            notice, tuple(Button(r.label, partial(apply, r.changes)) for r in notice.remedies)
        )

    def _ask_how_to_read(self, problem: Notice | None = None) -> None:
        asking.show_dialog(
            ReadingDialog(self, self._source, self._options, self._trying, "Score", problem)
        )

    def _trying(self, options: ReadOptions) -> Job[Trial]:
        tally = yield from _scoring(self._model, self._source, None, options, self._corrections)
        rows = counted(tally.row_count, "row")
        outcome = f"Read like this, {tally.scored_count:,} of {rows} can be scored."
        return Trial(outcome, tally.reading_notices, tally.found, partial(self._start, options))

    def _open_scored_file(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(self._destination))


def _scoring(
    model: Model,
    source: Path,
    destination: Path | None,
    options: ReadOptions,
    corrections: Corrections,
) -> "Job[Tally]":
    from logit_desktop.analysis.batch.job import score_file  # polars is slow to import

    return (yield from score_file(model, source, destination, options, corrections))
