"""The window's state. Views read it when it changes, and ask it to act.

The start page is painted before numpy is loaded, so the analysis is imported where it is used.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import ReferenceType, ref

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from logit_desktop.gui.job_queue import JobQueue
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
INSTANT_EDITS = 20


class Session(QObject):
    changed = Signal()
    # Something else has been opened, as against a change to what was open.
    opened = Signal()
    # Follows `opened` with the Project, if that is what was opened.
    resumed = Signal(object)
    # The results that the pages last drew have been replaced, or have gone with their document.
    results_dropped = Signal()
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
        # Each kind of work has a worker of its own, so that none cancels or waits for another.
        # `worker` trains, and `runner` opens files and does whatever else the user waits for.
        self.worker, self.runner, self.validator = Worker(self), Worker(self), Worker(self)
        self.editor, self.saver, self.exporter = JobQueue(self), Worker(self), JobQueue(self)
        # In the order in which Stop ends them.
        self.workers = (
            self.editor,
            self.runner,
            self.worker,
            self.saver,
            self.exporter,
            self.validator,
        )
        for each in self.workers:
            each.busy_changed.connect(self.changed)
        self.worker.progressed.connect(self._take_partial_result)
        self._preparer = Worker(self)
        self._announced: ReferenceType[Attempt] | None = None
        self.changed.connect(self._follow_validation)
        self.changed.connect(self._follow_results)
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
        return self.worker.is_busy

    @property
    def busy_worker(self) -> Worker | None:
        """The one whose progress is shown, and that Stop ends."""
        return next((each for each in self.workers if each.is_busy), None)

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
        for each in (self.editor, self.runner, self.worker, self.validator):
            each.abandon()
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

    def edit(self, *edits: Edit, label: str = "") -> None:
        """One step for Undo. In a large table it takes a while, during which `editor` is busy."""
        asked_of, label = self.work, label or edits[0].label
        if asked_of is None:
            return

        def in_its_turn() -> Job[tuple[Work, Work]]:
            work = self.work
            if work is None or work.table.row_count != asked_of.table.row_count:
                raise UserError(f"{label}: not done, as the rows changed meanwhile.")
            return work, (yield from editing(work, *edits))

        def keep(result: tuple[Work, Work]) -> None:
            before, edited = result
            if self.work is before:
                self.revise(label, edited)
            elif self.work and self.work.table is before.table:
                self.editor.add(in_its_turn(), keep, refuse, is_next=True)
            else:
                self.refuse(UserError(f"{label}: not done, as the table changed meanwhile.").notice)

        def refuse(notice: Notice) -> None:
            if len(edits) > 1 and notice.severity == "error" and label not in notice.message:
                notice = replace(notice, message=f"{label}: not done. {notice.message}")
            self.refuse(notice)

        table = asked_of.table
        is_small = table.row_count * len(table.columns) <= INSTANT_EDIT_CELLS
        if is_small and len(edits) <= INSTANT_EDITS and not self.editor.is_busy:
            Worker.run_here(in_its_turn(), keep, refuse)
        else:
            self.refusal = None
            self.editor.add(in_its_turn(), keep, refuse)

    def run(
        self,
        job: Job[T],
        on_result: Callable[[T], object],
        on_refusal: Callable[[Notice], object] | None = None,
    ) -> None:
        """Long work that the user waits for, such as opening. It replaces any other such work."""
        self.refusal, self.was_training = None, False
        self.runner.start(job, on_result, on_refusal or self.refuse)

    def export(self, job: Job[T], on_result: Callable[[T], object]) -> None:
        """Writing a file. Nothing but Stop ends it, and closing waits for it."""
        if not self.exporter.is_busy:
            self.refusal, self.was_training = None, False
        self.exporter.add(job, on_result, self.refuse)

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
        self.refusal, self.was_training = None, True
        self.worker.start(job, keep, self._refuse_training)

    def _refuse_training(self, notice: Notice) -> None:
        self.was_training = True
        self.refuse(notice)

    def _take_partial_result(self, progress: Progress) -> None:
        partial = progress.partial
        if isinstance(partial, tuple) and partial is not self.attempts:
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

    def _follow_results(self) -> None:
        present = ref(self.latest.attempt) if self.latest else None
        former, self._announced = self._announced, present
        if former and former != present:
            self.results_dropped.emit()

    def _follow_validation(self) -> None:
        """Validate the current results, and no others. Training comes first."""
        analysis = None if self.is_training else self.analysis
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
