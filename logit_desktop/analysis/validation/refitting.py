"""The whole recipe once more on other rows: normalization, fills, knots, selection and penalty."""

from contextlib import closing
from dataclasses import dataclass, field

import numpy as np

from logit_desktop.analysis.analysis import make_attempt
from logit_desktop.analysis.cohort import Cohort
from logit_desktop.analysis.preparation import prepare_rows
from logit_desktop.analysis.validation.evidence import Evidence
from logit_desktop.analysis.validation.result import Resampling
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import Notice, UserError, counted
from logit_desktop.model.model import Model
from logit_desktop.model.rows import Rows


@dataclass
class Refits:
    """Fits the recipe on demand, and keeps count of how that went."""

    cohort: Cohort
    activity: str
    planned: int
    made: int = 0
    # Why each failed one did.
    failures: list[str] = field(default_factory=list)
    was_stopped: bool = False

    def fit(self, rows: Rows) -> Job[Model | None]:
        progress = Progress(self.activity, self.made / self.planned)
        yield progress
        model = None
        try:
            # Stop must end the validation, and not leave a half-trained model to be scored.
            with closing(_recipe(self.cohort, rows)) as job:
                while True:
                    next(job)
                    yield progress
        except StopIteration as end:
            model = end.value
        except UserError as error:
            self.failures.append(str(error))
        self.made += 1
        return model

    def report(self, evidence: Evidence | None, method: str, *more: Notice) -> Resampling:
        notices = list(more)
        if self.was_stopped:
            use = "Its figures rest on those." if evidence else "It gives no figures."
            message = f"Validation was stopped after {self.made:,} of {self.planned:,} fits. {use}"
            notices.append(Notice("validation-stopped", message, severity="info"))
        if failed := len(self.failures):
            is_grave = failed > self.made / 10
            message = (
                f"In validation, {failed:,} of {counted(self.made, 'fit')} failed. "
                f"{max(dict.fromkeys(self.failures), key=self.failures.count)} "
                + ("The figures rest on the others." if evidence else "It gives no figures.")
            )
            notices.append(
                Notice("resamples-failed", message, (), "warning" if is_grave else "info")
            )
        return Resampling(evidence, method, self.made, failed, self.was_stopped, tuple(notices))


def _recipe(cohort: Cohort, rows: Rows) -> Job[Model]:
    outcome = cohort.outcome
    if not np.bincount(outcome.actual[rows.indices], minlength=len(outcome.classes)).all():
        raise UserError("A class was missing from the rows.")
    preparation = prepare_rows(cohort, rows, rows.part(np.empty(0, np.intp)))
    attempt = yield from make_attempt(preparation, described=False)
    if attempt.has_failed:
        raise UserError("Training diverged.")
    return attempt.model
