"""The fits made since the table was opened."""

from __future__ import annotations

from collections import deque
from dataclasses import replace
from typing import TYPE_CHECKING
from weakref import ReferenceType, ref

from PySide6.QtCore import QObject, Signal

from logit_desktop.gui.session import Session
from logit_desktop.gui.worker import Worker
from logit_desktop.storage.project import ListedFit, Project

if TYPE_CHECKING:
    from logit_desktop.analysis.analysis import Analysis
    from logit_desktop.analysis.attempt import Attempt
    from logit_desktop.analysis.details.comparison import NamedFit
    from logit_desktop.analysis.details.fit_summary import FitSummary
    from logit_desktop.data.table import Table

MOST_FITS = 20


class FitList(QObject):
    """Only summaries are kept, since an Analysis holds its design matrix."""

    changed = Signal()
    ticked: frozenset[NamedFit]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._worker = Worker(self)
        self._forget()
        session.opened.connect(self._forget)
        session.resumed.connect(self._resume)
        session.changed.connect(self._notice_new_fit)

    @property
    def is_up_to_date(self) -> bool:
        self._notice_new_fit()
        return not self._waiting

    def listed(self, table: Table) -> tuple[ListedFit, ...]:
        """As a project with this table keeps them."""
        latest = self.latest if self.is_up_to_date else None
        return tuple(
            ListedFit(
                fit.number,
                fit.name,
                fit.summary,
                is_ticked=fit in self.ticked,
                is_latest=fit is latest,
                is_of_table=self._table_of(fit) is table,
            )
            for fit in self.fits
        )

    def tick(self, fit: NamedFit, is_ticked: bool) -> None:
        self.ticked = self.ticked | {fit} if is_ticked else self.ticked - {fit}
        self._is_ticked_by_user = True
        self.changed.emit()

    def bring_back(self, fit: NamedFit) -> None:
        """Its set-up, as far as that still has a meaning for the table."""
        from logit_desktop.analysis.reconcile import reconciled

        if work := self._session.work:
            spec, before = fit.summary.spec, self._table_of(fit)
            if before is not work.table:
                spec = reconciled(before or work.table, work.table, spec)
                if before is None or before.row_count != work.table.row_count:
                    # Its row numbers may now be those of other patients.
                    spec = replace(spec, excluded=work.spec.excluded)
            # Not through `set_spec`, which lets other settings follow the one that changed.
            if (spec := replace(spec, per=work.spec.per)) != work.spec:
                self._session.revise("Bring Back Set-up", replace(work, spec=spec))

    def _table_of(self, fit: NamedFit) -> Table | None:
        return self._tables[fit]() if fit in self._tables else None

    def _forget(self) -> None:
        self._worker.abandon()
        self.fits: tuple[NamedFit, ...] = ()
        self.ticked = frozenset()
        # The one that the Results page shows.
        self.latest: NamedFit | None = None
        self._is_ticked_by_user = False
        self._tables: dict[NamedFit, ReferenceType[Table]] = {}
        # The last attempt that was summarized, and whether it had been validated by then.
        self._seen: tuple[ReferenceType[Attempt], bool] | None = None
        self._waiting: deque[Analysis] = deque()

    def _resume(self, project: Project) -> None:
        from logit_desktop.analysis.details.comparison import NamedFit

        study = project.study
        if study is None:
            return
        fits = {NamedFit(each.number, each.name, each.summary): each for each in study.fits}
        self.fits = tuple(fits)
        self.ticked = frozenset(fit for fit in fits if fits[fit].is_ticked)
        self.latest = next((fit for fit in fits if fits[fit].is_latest), None)
        self._tables = {fit: ref(study.table) for fit in fits if fits[fit].is_of_table}
        if self.latest and (results := study.results):
            self._seen = ref(results.attempt), results.validation is not None

    def _notice_new_fit(self) -> None:
        analysis = self._session.latest
        if analysis is None:
            return
        stage = ref(analysis.attempt), analysis.validation is not None
        if stage != self._seen:
            self._seen = stage
            self._waiting.append(analysis)
            if len(self._waiting) == 1:
                self._summarize_next()

    def _summarize_next(self) -> None:
        from logit_desktop.analysis.details.fit_summary import summarize

        self._worker.start(summarize(self._waiting[0]), self._keep, lambda _: self._move_on())

    def _keep(self, summary: FitSummary) -> None:
        from logit_desktop.analysis.details.comparison import named_after

        former = self.latest
        repeated = next((fit for fit in self.fits if summary.repeats(fit.summary)), None)
        self.latest = latest = repeated or named_after(self.fits, summary)
        if repeated is None:
            self.fits = (*self.fits, latest)[-MOST_FITS:]
        elif summary.resampled_aucs:
            repeated.summary = summary
        tables = self._tables | {latest: ref(self._waiting[0].table)}
        self._tables = {fit: tables[fit] for fit in self.fits if fit in tables}
        # Until the user says otherwise, each fit is compared with the one before it.
        if latest is not former:
            others = self.ticked if self._is_ticked_by_user else {former}
            self.ticked = frozenset(fit for fit in self.fits if fit is latest or fit in others)
        self._move_on()

    def _move_on(self) -> None:
        self._waiting.popleft()
        if self._waiting:
            self._summarize_next()
        self.changed.emit()
