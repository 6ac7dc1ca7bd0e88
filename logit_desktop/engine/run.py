"""The one driver: it steps an optimizer, keeps its history and says why it ended."""

import math
import time
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

import numpy as np

from logit_desktop.engine.base import AnyObjective
from logit_desktop.engine.elastic_net import ElasticNet
from logit_desktop.engine.history import History, Record
from logit_desktop.engine.optimizers import OPTIMIZERS
from logit_desktop.engine.rows import require_every_class, require_finite
from logit_desktop.engine.steps import Search, Step, StopReason
from logit_desktop.engine.stopping import REFEREES
from logit_desktop.messages import UserError, listed, quoted

RANDOM_START_SD = 0.01


class Run:
    """One optimizer on one objective. The same seed gives the same run."""

    def __init__(
        self,
        objective: AnyObjective,
        optimizer: str = "auto",
        settings: Mapping[str, float | str] = MappingProxyType({}),
        seed: int = 0,
    ) -> None:
        if optimizer not in OPTIMIZERS:
            names = listed(map(quoted, OPTIMIZERS), most=len(OPTIMIZERS))
            raise UserError(f"There is no optimizer {quoted(optimizer)}. There are {names}.")
        self.objective = objective
        self.optimizer = OPTIMIZERS[optimizer]
        if refusal := self.optimizer.refusal(objective):
            raise UserError(f"{refusal} Use the automatic optimizer.", code="optimizer")
        if objective.is_ordered or isinstance(objective.penalty, ElasticNet):
            require_every_class(objective.rows)
        self.settings = self.optimizer.complete(settings)
        self.reason: StopReason | None = None
        arguments: dict[str, Any] = dict(self.settings)
        limit, target = arguments.pop("steps"), arguments.pop("target", 0.0)
        self._referee = REFEREES[self.optimizer.family](objective, limit, target)
        self._search = self._begin(arguments, seed)
        self._history = History()
        self._passes = self._seconds = 0.0

    @property
    def last(self) -> Record:
        """The latest step. Asking before the first `advance` takes step 0."""
        while self._history.last is None:
            self._take_step()
        return self._history.last

    def history(self) -> tuple[Record, ...]:
        """The steps so far, thinned. Any thread may ask."""
        return self._history.records()

    def advance(self) -> bool:
        """Take a step, or a part of a long one. Returns whether the run is still going."""
        if self.reason is None:
            self._take_step()
        return self.reason is None

    def stop(self) -> None:
        self.reason = self.reason or StopReason.STOPPED

    def finish(self) -> "Run":
        while self.advance():
            pass
        return self

    def _begin(self, arguments: dict[str, Any], seed: int) -> Search:
        start, size = arguments.get("start"), self.objective.size
        if self.optimizer.seeded:
            # A stream of its own, so that every optimizer gets the same random start.
            arguments["random"] = np.random.default_rng([seed, 1])
        if start is not None:
            weights = np.ones(size) if start == "ones" else np.zeros(size)
            if start == "random":
                weights = np.random.default_rng(seed).normal(0, RANDOM_START_SD, size)
            arguments["start"] = self.objective.as_start(weights)
        return self.optimizer.search(self.objective, **arguments)

    @np.errstate(all="ignore")
    def _take_step(self) -> None:
        began, passes = time.perf_counter(), self.objective.passes
        reason = None
        try:
            with self.objective.rows.own_threads():
                step = next(self._search)
        except StopIteration:
            step, reason = None, self._referee.at_rest(self.last.step)
        self._passes += self.objective.passes - passes
        self._seconds += time.perf_counter() - began
        if step is not None:
            reason = self._record(step)
        self.reason = self.reason or reason

    def _record(self, step: Step) -> StopReason | None:
        last = self._history.last
        if not (math.isfinite(step.cost) and np.isfinite(step.weights).all()):
            require_finite(self.objective.rows.features)
            if last is not None:
                return StopReason.DIVERGED
        number = 0 if last is None else last.number + 1
        self._history.add(Record(number, self._passes, self._seconds, step))
        return self._referee.after(number, step)
