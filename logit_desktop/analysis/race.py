"""Several optimizers on the same rows, from the same start."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from logit_desktop.analysis.analysis import Analysis, conclude
from logit_desktop.analysis.attempt import Attempt, drive
from logit_desktop.analysis.preparation import prepare
from logit_desktop.analysis.survey import Survey
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.data.table import Table
from logit_desktop.digits import DASH, brief, duration, percent
from logit_desktop.engine import StopReason
from logit_desktop.jobs import Job
from logit_desktop.messages import Notice, UserError
from logit_desktop.model.spec import Penalty, Spec

MOST_RACERS = 12

# An optimizer's name, and the settings that differ from its defaults.
Racer = tuple[str, Mapping[str, float | str]]


@dataclass(frozen=True, eq=False)
class Race:
    attempts: tuple[Attempt, ...]
    # None for one that diverged.
    analyses: tuple[Analysis | None, ...]
    notices: tuple[Notice, ...]


def check_field_size(racers: Sequence[Racer]) -> None:
    if not 1 <= len(racers) <= MOST_RACERS:
        raise UserError(f"A race takes from 1 to {MOST_RACERS} runs, and this has {len(racers)}.")


def race(table: Table, spec: Spec, racers: Sequence[Racer]) -> Job[Race]:
    check_field_size(racers)
    survey = yield from Survey.make((yield from prepare(table, spec)))
    notices = survey.problem.notices
    if spec.penalty is Penalty.AUTO and any(survey.separations.values()):
        # Otherwise `auto` would switch to Firth's cost, and run a race of its own.
        spec = replace(spec, penalty=Penalty.NONE)
        message = (
            "The classes are separated, so there is no optimum to reach: the cost falls for as "
            "long as the weights grow. All racers run without Firth's method."
        )
        notices += (Notice("separation", message),)
    attempts = tuple(
        survey.plan(replace(spec, optimizer=name, settings=settings)) for name, settings in racers
    )
    yield from drive(attempts)
    analyses: list[Analysis | None] = []
    for attempt in attempts:
        analyses.append(None if attempt.has_failed else (yield from conclude(attempt)))
    return Race(attempts, tuple(analyses), notices)


def racer_names(attempts: Sequence[Attempt]) -> list[str]:
    """Each optimizer's name, with the settings that tell it from its namesakes."""
    runs = [attempt.class_runs[0].run for attempt in attempts]
    names = []
    for run in runs:
        namesakes = [other.settings for other in runs if other.optimizer is run.optimizer]
        differences = [
            f"{name} {value if isinstance(value, str) else brief(value)}"
            for name, value in run.settings.items()
            if any(other[name] != value for other in namesakes)
        ]
        names.append(", ".join([run.optimizer.name, *differences]))
    return names


def _ending(attempt: Attempt) -> str:
    """An exact method diverges only where there is nothing to converge to."""
    if attempt.reason is StopReason.DIVERGED and not attempt.has_failed:
        return "no optimum"
    return attempt.reason or "running"


def standings(attempts: Sequence[Attempt], finished: Race | None) -> ResultTable:
    """The table of a race, which may still be going."""
    has_test = len(attempts[0].problem.preparation.test) > 0
    analyses = finished.analyses if finished else [None] * len(attempts)
    rows = []
    for name, attempt, analysis in zip(racer_names(attempts), attempts, analyses, strict=True):
        records = [each.run.last for each in attempt.class_runs]
        rows.append(
            (
                name,
                _ending(attempt),
                f"{fmean(record.step.cost for record in records):.5f}",
                percent((analysis.test or analysis.training).accuracy, 1) if analysis else DASH,
                f"{fmean(record.passes for record in records):,.0f}",
                duration(attempt.seconds),
            )
        )
    accuracy = "Test accuracy" if has_test else "Training accuracy"
    headers = ("Optimizer", "Ended", "Final cost", accuracy, "Passes", "Time")
    return ResultTable("Race", headers, tuple(rows), word_columns=2)
