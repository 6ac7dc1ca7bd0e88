"""The window's state. Views read it when it changes, and ask it to act.

The start page is painted before numpy is loaded, so the analysis is imported where it is used.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from logit_desktop.gui.work import Document, LoneModel, Work, editing
from logit_desktop.gui.worker import Worker
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import Notice, UserError

if TYPE_CHECKING:
    from logit_desktop.analysis.analysis import Analysis
    from logit_desktop.analysis.attempt import Attempt
    from logit_desktop.analysis.form import KeptCase
    from logit_desktop.analysis.preparation import Preparation
    from logit_desktop.analysis.race import Race, Racer
    from logit_desktop.analysis.table_edits import Edit
    from logit_desktop.analysis.validation.result import Validation
    from logit_desktop.model.model import Model
    from logit_desktop.model.spec import Spec
    from logit_desktop.storage.project import Project

T = TypeVar("T")

MOST_UNDOS = 200
# Up to here an edit takes a few milliseconds, and typing down a column must not wait for it.
INSTANT_EDIT_CELLS = 500_000


class Session(QObject):
    changed = Signal()
    # Something else has been opened, as against a change to what was open.
    opened = Signal()
    # Follows `opened` with the Project, if that is what was opened.
    resumed = Signal(object)
    training_started = Signal()
    case_changed = Signal()
    column_chosen = Signal(str)
    # A Cell that the user pointed at outside the Data page.
    cell_chosen = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.document: Document | None = None
        self.history = QUndoStack(self)
        self.history.setUndoLimit(MOST_UNDOS)
        self.worker = Worker(self)
        self.worker.busy_changed.connect(self.changed)
        self.worker.progressed.connect(self._take_partial_result)
        self._preparer = Worker(self)
        # Apart from the worker, so that the next thing asked for need not wait for validation.
        self.validator = Worker(self)
        self.validator.busy_changed.connect(self.changed)
        # Apart too, so that the next thing asked for does not cancel a save.
        self.saver = Worker(self)
        self.saver.busy_changed.connect(self.changed)
        self.changed.connect(self._follow_validation)
        self._forget_results()

    def _forget_results(self) -> None:
        self.preparation: Preparation | None = None
        # Why the set-up cannot be trained, and why the last thing asked for was refused.
        self.obstacle: Notice | None = None
        self.refusal: Notice | None = None
        # The runs on the Training page: one, or those of a race.
        self.attempts: tuple[Attempt, ...] = ()
        self.is_race = False
        self.race: Race | None = None
        # The latest results, whether or not they still match the set-up.
        self.latest: Analysis | None = None
        # The attempt that validation was last started for.
        self._validating: Attempt | None = None
        # The Predict page's fields, as typed.
        self.case: dict[str, str] = {}
        # The cases kept to compare.
        self.kept_cases: tuple[KeptCase, ...] = ()
        self.dismissed: set[str] = set()
        # Whether the last long job was training, so that a remedy for its refusal trains again.
        self.was_training = False

    @property
    def work(self) -> Work | None:
        return self.document if isinstance(self.document, Work) else None

    @property
    def last_work(self) -> Work | None:
        """Also the work behind a changed model."""
        return self.document.origin if isinstance(self.document, LoneModel) else self.document

    @property
    def analysis(self) -> Analysis | None:
        """The results of the present table and set-up."""
        work, latest = self.work, self.latest
        is_current = work and latest and latest.table is work.table and latest.spec == work.spec
        return latest if is_current else None

    @property
    def model(self) -> Model | None:
        if isinstance(self.document, LoneModel):
            return self.document.model
        return self.analysis.model if self.analysis else None

    @property
    def is_training(self) -> bool:
        return self.worker.is_busy and self.was_training

    @property
    def busy_worker(self) -> Worker | None:
        """The one whose progress is shown, and that Stop ends."""
        return next(
            (each for each in (self.worker, self.saver, self.validator) if each.is_busy), None
        )

    @property
    def attempts_are_current(self) -> bool:
        work = self.work
        if work is None or not self.attempts:
            return False
        preparation = self.attempts[0].problem.preparation
        free = ("optimizer", "settings", "penalty") if self.is_race else ()
        spec = replace(work.spec, **{name: getattr(preparation.spec, name) for name in free})
        return preparation.table is work.table and preparation.spec.trains_as(spec)

    def begin(self, document: Document | None, project: Project | None = None) -> None:
        """Put aside all that was open. `project` is the one that the document is from."""
        self.worker.abandon()
        self.validator.abandon()
        self.history.clear()
        self._forget_results()
        self.document = document
        if project:
            self.latest = project.study.results if project.study else None
            self.attempts = (self.latest.attempt,) if self.latest else ()
            self.case, self.kept_cases = dict(project.case), project.kept_cases
            self.dismissed = set(project.dismissed)
        self.opened.emit()
        if project:
            self.resumed.emit(project)
        self._show(document)

    def revise(self, label: str, document: Document) -> None:
        """A change that can be undone."""
        if self.document is not None and document is not self.document:
            self.history.push(_Revision(label, self._show, self.document, document))

    def change(self, **changes: Any) -> None:
        if self.work:
            self.set_spec(replace(self.work.spec, **changes))

    def set_spec(self, spec: Spec) -> None:
        from logit_desktop.analysis.proposal import with_fitting_cutoff
        from logit_desktop.analysis.validation.scheme import keeping_up

        if self.work and spec != self.work.spec:
            spec = keeping_up(self.work.table, self.work.spec, spec)
            spec = with_fitting_cutoff(self.work.spec, spec)
            self.revise("Change Set-up", replace(self.work, spec=spec))

    def decide(self, name: str, value: float) -> None:
        """Change the cut-off or its band, or raise UserError."""
        from msgspec import structs

        if self.work:
            decision = structs.replace(self.work.spec.decision, **{name: value})
            decision.check()
            self.change(decision=decision)

    def hand_over(self, label: str, model: Model, notice: Notice) -> None:
        """Go on with a changed model, named for the notice's code. Undo leads back."""
        if self.document:
            name = self.document.name.removesuffix(".logit").removesuffix(f" {notice.code}")
            name, origin = f"{name} {notice.code}", self.last_work
            self.revise(label, LoneModel(model, name, None, (notice,), origin, can_be_undone=True))

    def edit(self, edit: Edit) -> None:
        work = self.work
        if work is None:
            return

        def keep(edited: Work) -> None:
            if self.work is work:
                self.revise(edit.label, edited)
            else:
                self.refuse(UserError(f"{edit.label}: not done, as the work changed.").notice)

        if work.table.row_count * len(work.table.columns) <= INSTANT_EDIT_CELLS:
            Worker.run_here(editing(work, edit), keep, self.refuse)
        else:
            self.run(editing(work, edit), keep)

    def run(
        self,
        job: Job[T],
        on_result: Callable[[T], object],
        on_refusal: Callable[[Notice], object] | None = None,
        is_training: bool = False,
    ) -> None:
        """Long work, with progress and Stop in the status bar. It replaces any that is going."""
        if self.is_training:
            self.attempts = ()
        self.refusal, self.was_training = None, is_training
        self.worker.start(job, on_result, on_refusal or self.refuse)

    def stop(self) -> None:
        if worker := self.busy_worker:
            worker.stop()

    def refuse(self, notice: Notice) -> None:
        self.refusal = notice
        self.dismissed.discard(notice.message)
        self.changed.emit()

    def dismiss(self, notice: Notice) -> None:
        self.dismissed.add(notice.message)
        self.changed.emit()

    def type_case(self, case: dict[str, str]) -> None:
        self.case = case
        self.case_changed.emit()

    def keep_cases(self, cases: tuple[KeptCase, ...]) -> None:
        self.kept_cases = cases
        self.case_changed.emit()

    def train(self, is_watched: bool = True) -> None:
        from logit_desktop.analysis.analysis import train

        if work := self.work:
            self._start_training(train(work.table, work.spec), self._keep_analysis, is_race=False)
            if is_watched:
                self.training_started.emit()

    def validate_again(self) -> None:
        if analysis := self.analysis:
            self.latest, self._validating = replace(analysis, validation=None), None
            self.changed.emit()

    def start_race(self, racers: tuple[Racer, ...]) -> None:
        from logit_desktop.analysis.race import race

        if work := self.work:
            if racers != work.racers:
                self.revise("Choose Racers", replace(work, racers=racers))
            self._start_training(race(work.table, work.spec, racers), self._keep_race, is_race=True)
            self.training_started.emit()

    def adopt(self, finisher: Analysis) -> None:
        """Make a racer's result the current model, and its settings the set-up."""
        if self.work:
            self.latest = finisher.following(self.work.spec)
            self.set_spec(self.latest.spec)
            self.changed.emit()

    def _start_training(self, job: Job[T], keep: Callable[[T], None], is_race: bool) -> None:
        self.attempts, self.race, self.is_race = (), None, is_race
        self.validator.abandon()
        self.run(job, keep, is_training=True)

    def _take_partial_result(self, progress: Progress) -> None:
        partial = progress.partial
        if self.was_training and isinstance(partial, tuple) and partial is not self.attempts:
            self.attempts = partial
            self.changed.emit()

    def _keep_analysis(self, analysis: Analysis) -> None:
        self.attempts, self.latest = (analysis.attempt,), analysis
        self._follow_decision()

    def _keep_race(self, finished: Race) -> None:
        self.attempts, self.race = finished.attempts, finished
        for each in finished.analyses:
            if each and self.work and each.matches(self.work.table, self.work.spec):
                self.latest = each
        self._follow_decision()

    def _follow_decision(self) -> None:
        """A new cut-off or rule needs no new training."""
        work, latest = self.work, self.latest
        if work and latest and latest.spec != work.spec and latest.matches(work.table, work.spec):
            try:
                self.latest = latest.following(work.spec)
            except UserError as error:
                self.obstacle = error.notice

    def _follow_validation(self) -> None:
        """Validate the current results, and never ones that are out of date."""
        analysis = self.analysis
        wanted = analysis.attempt if analysis and analysis.validation is None else None
        if wanted is not self._validating:
            self._validating = wanted
            if analysis and wanted:
                from logit_desktop.analysis.validation.validate import validate

                self.validator.start(validate(analysis), self._keep_validation, self.refuse)
            else:
                self.validator.abandon()

    def _keep_validation(self, validation: Validation) -> None:
        if self.latest and self.latest.attempt is self._validating:
            self.latest = self.latest.validated(validation)

    def _show(self, document: Document | None) -> None:
        self.document, self.refusal, self.obstacle = document, None, None
        self._follow_decision()
        analysis = self.analysis
        if analysis and analysis.preparation.spec == analysis.spec:
            # So the rows marked as held out are the ones that the results were tested on.
            self._preparer.abandon()
            self.preparation = analysis.preparation
        elif isinstance(document, Work):
            from logit_desktop.analysis.preparation import prepare

            job = prepare(document.table, document.spec)
            self._preparer.start(job, self._keep_preparation, self._keep_obstacle)
        else:
            self._preparer.abandon()
        self.changed.emit()

    def _keep_preparation(self, preparation: Preparation) -> None:
        self.preparation = preparation
        self.changed.emit()

    def _keep_obstacle(self, notice: Notice) -> None:
        self.preparation, self.obstacle = None, notice
        self.changed.emit()


class _Revision(QUndoCommand):
    def __init__(
        self, label: str, show: Callable[[Document], None], before: Document, after: Document
    ) -> None:
        super().__init__(label)
        self._show, self._before, self._after = show, before, after

    def undo(self) -> None:
        self._show(self._before)

    def redo(self) -> None:
        self._show(self._after)
