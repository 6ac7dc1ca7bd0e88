"""Training runs, out of a project and into it. They come back as records, and never run again."""

import math
from itertools import pairwise

import numpy as np

from logit_desktop.analysis.attempt import ClassRun
from logit_desktop.analysis.problem import Problem
from logit_desktop.arrays import Matrix
from logit_desktop.engine import (
    AnyObjective,
    Cost,
    ElasticNet,
    Firth,
    PenaltyPath,
    Record,
    Run,
    Separation,
    StopReason,
)
from logit_desktop.engine.steps import Step
from logit_desktop.model.spec import Penalty
from logit_desktop.storage import stored
from logit_desktop.storage.members import Packer, Unpacker, require
from logit_desktop.storage.set_up import check_optimizer


class RecordedRun(Run):
    def __init__(self, objective: AnyObjective, run: stored.Run, vectors: Matrix) -> None:
        super().__init__(objective, run.optimizer, run.settings)
        self.reason = StopReason(run.reason)
        self._records = _records(run.steps, vectors)
        _require_possible(self._records, objective)

    @property
    def last(self) -> Record:
        return self._records[-1]

    def history(self) -> tuple[Record, ...]:
        return self._records


def pack_class_run(packer: Packer, class_run: ClassRun) -> stored.ClassRun:
    run, exact, penalty = class_run.run, class_run.exact, class_run.objective.penalty
    return stored.ClassRun(
        cost=class_run.cost.value,
        penalty=class_run.penalty.value,
        strength=float(penalty.strength) if isinstance(penalty, ElasticNet) else None,
        run=_pack_run(packer, run),
        exact="itself" if exact is run else _pack_run(packer, exact) if exact else None,
        separation=packer.stored(class_run.separation, stored.Separation)
        if class_run.separation
        else None,
        path=packer.stored(class_run.path, stored.PenaltyPath) if class_run.path else None,
    )


def _pack_run(packer: Packer, run: Run) -> stored.Run:
    assert run.reason is not None
    steps, vectors = [], []
    for record in run.history():
        step = record.step
        parts = (step.weights, step.gradient, step.points, step.trace)
        vectors += [part for part in parts if part is not None]
        steps.append(
            stored.Step(
                number=record.number,
                passes=float(record.passes),
                seconds=record.seconds,
                cost=float(step.cost),
                distance=float(step.distance),
                move=step.move,
                has_gradient=step.gradient is not None,
                points=None if step.points is None else len(step.points),
                trace=None if step.trace is None else len(step.trace),
            )
        )
    return stored.Run(
        optimizer=run.optimizer.name,
        settings=dict(run.settings),
        reason=run.reason.value,
        steps=tuple(steps),
        vectors=packer.array(np.vstack(vectors)),
    )


def unpack_class_run(
    unpacker: Unpacker, saved: stored.ClassRun, problem: Problem, event: str
) -> ClassRun:
    cost, penalty, spec = Cost(saved.cost), Penalty(saved.penalty), problem.preparation.spec
    require(penalty.shrinks == (saved.strength is not None), "a penalty lacks its strength")
    require(penalty.shrinks == spec.penalty.shrinks, "the penalty is not that of the set-up")
    charge: Firth | ElasticNet | None = Firth() if penalty is Penalty.FIRTH else None
    if saved.strength is not None:
        charge = ElasticNet(saved.strength, spec.lasso_share)
    objective = problem.objective(event, cost, charge)

    def recorded(run: stored.Run) -> Run:
        check_optimizer(run.optimizer, run.settings)
        vectors = unpacker.array(run.vectors, "float64", None, objective.size)
        return RecordedRun(objective, run, vectors)

    run = recorded(saved.run)
    exact = None
    if saved.exact is not None:
        exact = recorded(saved.exact) if isinstance(saved.exact, stored.Run) else run
    separation = unpacker.live(saved.separation, Separation) if saved.separation else None
    path = _unpack_path(unpacker, saved.path, objective.size) if saved.path else None
    return ClassRun(event, cost, penalty, objective, run, exact, separation, path)


def _records(steps: tuple[stored.Step, ...], vectors: Matrix) -> tuple[Record, ...]:
    counts = [n for s in steps for n in (1, int(s.has_gradient), s.points or 0, s.trace or 0)]
    is_rising = all(before.number < after.number for before, after in pairwise(steps))
    require(is_rising and sum(counts) == len(vectors), "the steps of training do not add up")
    blocks = np.split(vectors, np.cumsum(counts))
    records = []
    for place, each in enumerate(steps):
        weights, gradient, points, trace = blocks[4 * place : 4 * place + 4]
        step = Step(
            weights=weights[0],
            cost=each.cost,
            gradient=gradient[0] if each.has_gradient else None,
            points=None if each.points is None else points,
            move=each.move,
            trace=None if each.trace is None else trace,
            distance=each.distance,
        )
        records.append(Record(each.number, each.passes, each.seconds, step))
    return tuple(records)


@np.errstate(all="ignore")
def _require_possible(records: tuple[Record, ...], objective: AnyObjective) -> None:
    """Training records nothing infinite but a start that is so bad, as Firth's cost can be."""
    first, *later = (each.step for each in records)
    require(
        all(np.isfinite(step.weights).all() for step in (first, *later))
        and all(math.isfinite(step.cost) for step in later)
        and (math.isfinite(first.cost) or not math.isfinite(objective.cost(first.weights))),
        "a step of training is impossible",
    )


def _unpack_path(unpacker: Unpacker, path: stored.PenaltyPath, size: int) -> PenaltyPath:
    strengths = unpacker.array(path.strengths, "float64", None)
    count = len(strengths)
    require(path.best < count, "the chosen penalty is not among those tried")
    losses, errors = (
        None if each is None else unpacker.array(each, "float64", count)
        for each in (path.losses, path.loss_errors)
    )
    weights = unpacker.array(path.weights, "float64", count, size)
    return PenaltyPath(strengths, weights, losses, errors, path.best)
