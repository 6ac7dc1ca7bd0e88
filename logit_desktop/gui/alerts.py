"""Which notices the strip shows, and what their buttons do."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from logit_desktop.gui.file_actions import FileActions
from logit_desktop.gui.recovery import Leftover, Recovery
from logit_desktop.gui.saving import NOT_SAVED
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.notice_strip import Alert, Button
from logit_desktop.gui.work import LoneModel, Work
from logit_desktop.messages import Cell, Notice, Remedy

OUT_OF_DATE = Notice(
    "out-of-date",
    "The table or the set-up has changed since training. The results are out of date.",
)
_URGENCY = ("error", "warning", "info")


@dataclass(frozen=True)
class Alerts:
    session: Session
    files: FileActions
    recovery: Recovery
    train: Callable[[], object]
    show_cells: Callable[[tuple[Cell, ...]], object]

    def current(self) -> list[Alert]:
        session, document = self.session, self.session.document
        alerts = (
            [self._alert(session.refusal, retrains=session.was_training)] if session.refusal else []
        )
        alerts += map(self._offer, self.recovery.leftovers)
        alerts += map(self._alert, filter(None, [self.recovery.trouble]))
        if isinstance(document, Work):
            alerts += self._about(document)
        elif isinstance(document, LoneModel):
            # A changed model has no set-up column, which leaves nothing else to lead back by.
            back = (Button("Undo", session.history.undo),) if document.can_be_undone else ()
            alerts += [replace(self._alert(each), buttons=back) for each in document.notices]
        sample = document.sample if isinstance(document, Work) else None
        shown: dict[str, Alert] = {}
        for alert in alerts:
            is_settled = sample is not None and sample.data.settles(alert.notice.code)
            is_put_away = is_settled or alert.notice.message in session.dismissed
            if not (is_put_away and alert.dismiss):
                shown.setdefault(alert.notice.message, alert)
        return sorted(shown.values(), key=lambda alert: self._rank(alert.notice))

    def _rank(self, notice: Notice) -> tuple[int, bool]:
        """A 999 in the model spoils all that follows, so no other warning may fold it away."""
        work = self.session.work
        used = (work.spec.outcome, *work.spec.predictors) if work else ()
        spoils = notice.code == "missing-code" and any(c.column in used for c in notice.cells[:1])
        return _URGENCY.index(notice.severity), not (spoils or notice is self.session.refusal)

    def _offer(self, leftover: Leftover) -> Alert:
        buttons = (
            Button("Recover", partial(self.recovery.recover, leftover)),
            Button("Discard", partial(self.recovery.discard, leftover)),
        )
        # Put away, it is offered again on the start page.
        dismiss = partial(self.session.dismiss, leftover.notice) if self.session.document else None
        return Alert(leftover.notice, buttons, dismiss)

    def _about(self, work: Work) -> list[Alert]:
        session, alerts = self.session, []
        is_refused = session.refusal is not None and session.refusal.severity == "error"
        if session.obstacle:
            alerts.append(self._alert(_typing_hint(work) or session.obstacle, can_dismiss=False))
        race = session.race if session.attempts_are_current else None
        alerts += map(self._alert, race.notices if race else ())
        if session.analysis:
            alerts += [
                self._alert(each, retrains=True) for each in session.analysis.training_notices
            ]
            validation = session.analysis.validation
            alerts += map(self._alert, validation.notices if validation else ())
        elif session.latest and not (race or session.is_training or is_refused or session.obstacle):
            alerts.append(Alert(OUT_OF_DATE, (Button("Train Again", self.train),)))
        if work.sample and work.sample.watch:
            lesson = Notice("lesson", f"{work.sample.title}. {work.sample.watch}", severity="info")
            start = partial(session.start_race, work.racers) if work.sample.racers else self.train
            buttons = () if session.attempts else (Button("Start", start),)
            alerts.append(Alert(lesson, buttons, partial(session.dismiss, lesson)))
        if session.preparation and session.preparation.table is work.table:
            alerts += map(self._alert, session.preparation.notices)
        return [*alerts, *map(self._alert, work.notices)]

    def _alert(self, notice: Notice, retrains: bool = False, can_dismiss: bool = True) -> Alert:
        buttons = [Button("Show", partial(self.show_cells, notice.cells))] if notice.cells else []
        buttons += self._limit_buttons(notice)
        buttons += [
            Button(remedy.label, partial(self._apply, notice, remedy, retrains))
            for remedy in notice.remedies
            if self._can_apply(notice, remedy)
        ]
        if notice.code == NOT_SAVED:
            buttons.append(Button("Save Project As…", self.files.saving.ask_to_save_project))
        dismiss = partial(self.session.dismiss, notice) if can_dismiss else None
        return Alert(notice, tuple(buttons), dismiss)

    def _limit_buttons(self, notice: Notice) -> list[Button]:
        """No Remedy, since it is an edit and not a way of reading the file."""
        work = self.session.work
        if notice.code != "unreadable" or not notice.cells or work is None:
            return []
        # numpy is slow to import.
        from logit_desktop.analysis.table_edits import using_limits
        from logit_desktop.data.censored import WHOLE
        from logit_desktop.data.unreadable import has_limits
        from logit_desktop.gui.editing import USE_LIMIT

        name = notice.cells[0].column

        def use() -> None:
            if (now := self.session.work) and name in now.table:
                self.session.edit(using_limits(now.table[name], WHOLE), label=USE_LIMIT)

        return (
            [Button(USE_LIMIT, use)] if name in work.table and has_limits(work.table[name]) else []
        )

    def _can_apply(self, notice: Notice, remedy: Remedy) -> bool:
        from logit_desktop.gui.editing import as_edit  # numpy is slow to import

        work = self.session.work
        can_read = work is not None and work.can_be_read_again
        return remedy.target == "spec" or can_read or as_edit(notice, remedy) is not None

    def _apply(self, notice: Notice, remedy: Remedy, retrains: bool) -> None:
        from logit_desktop.gui.editing import as_edit

        if remedy.target == "spec":
            self.session.change(**remedy.changes)
            if retrains:
                self.train()
        elif edit := as_edit(notice, remedy):
            self.session.edit(edit)
        else:
            self.files.read_again(**remedy.changes)


def _typing_hint(work: Work) -> Notice | None:
    """A table that is still being typed is not yet wrong."""
    if work.reading or work.sample or work.spec.outcome:
        return None
    message = (
        "Type one case in each row, with the outcome in one of the columns. "
        "Name each column on the right."
    )
    return Notice("new-table", message, severity="info")
