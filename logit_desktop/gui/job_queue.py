"""Jobs that take turns, because none of them may be lost."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject

from logit_desktop.gui.worker import Worker
from logit_desktop.jobs import Job
from logit_desktop.messages import Notice

T = TypeVar("T")

Action = Callable[[], object]


class JobQueue(Worker):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._starts: deque[Action] = deque()
        self._afterwards: deque[Action] = deque()
        self._lacks_result = False
        self.busy_changed.connect(self._go_on)

    @property
    def is_busy(self) -> bool:
        return bool(self._starts) or super().is_busy

    def add(
        self,
        job: Job[T],
        on_result: Callable[[T], object],
        on_refusal: Callable[[Notice], object],
        is_next: bool = False,
    ) -> None:
        def keep(result: T) -> None:
            self._lacks_result = False
            on_result(result)

        place = 0 if is_next else len(self._starts)
        self._starts.insert(place, partial(self.start, job, keep, on_refusal))
        self._go_on()

    def when_done(self, action: Action) -> None:
        """Not if a job fails or is stopped: the user has to see that first."""
        if self.is_busy:
            self._afterwards.append(action)
        else:
            action()

    def abandon(self) -> None:
        self._starts.clear()
        self._afterwards.clear()
        self._lacks_result = False
        super().abandon()

    def _go_on(self) -> None:
        if super().is_busy:
            return
        if self._lacks_result:
            self._afterwards.clear()
        self._lacks_result = bool(self._starts)
        if self._starts:
            self._starts.popleft()()
        while self._afterwards and not self.is_busy:
            self._afterwards.popleft()()
