"""Drawing for a job on the worker, since only the window's thread may touch a plot."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from logit_desktop.gui.worker import FRAME_MS
from logit_desktop.jobs import Job, Progress

T = TypeVar("T")

FRAME_SECONDS = FRAME_MS / 1000


class Errands(QObject):
    """Calls functions on the window's thread, for a job on the worker."""

    _asked = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._asked.connect(self._call)

    def run(
        self, activity: str, function: Callable[[], T], fraction: float | None = None
    ) -> Job[T]:
        progress = Progress(activity, fraction)
        yield progress
        answer: Future[T] = Future()
        self._asked.emit(function, answer)
        try:
            while not wait([answer], FRAME_SECONDS).done:
                yield progress
        finally:
            answer.cancel()
        return answer.result()

    def _call(self, function: Callable[[], Any], answer: Future[Any]) -> None:
        if answer.set_running_or_notify_cancel():
            try:
                answer.set_result(function())
            except Exception as error:
                answer.set_exception(error)
