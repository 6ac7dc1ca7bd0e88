"""Running jobs on a QThread, so that the window never waits."""

import gc
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from threading import Event
from typing import Any, ClassVar, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QThread, QTimer, Signal

from logit_desktop.jobs import Job, Progress, Stopped
from logit_desktop.messages import OUT_OF_MEMORY, Notice, UserError

T = TypeVar("T")

FRAME_MS = 32
# OpenBLAS needs more than macOS gives a thread.
STACK_BYTES = 8 * 2**20
# With every core at work, the window must still get one at once.
NICENESS = 8
YOUNG_OBJECTS = 5_000
STOPPED = Notice("stopped", "Stopped. Nothing was changed.", severity="info")


@cache
def spare_libraries() -> None:
    """Once they are loaded. Looking through them for garbage stalls the window for 0.1 s."""
    gc.freeze()


def _set_event() -> Event:
    event = Event()
    event.set()
    return event


@dataclass
class _Task:
    job: Job[Any]
    on_result: Callable[[Any], object]
    on_refusal: Callable[[Notice], object]
    progress: Progress | None = None
    stop_asked: bool = False
    abandoned: bool = False
    may_go_on: Event = field(default_factory=_set_event)
    result: Any = None
    error: BaseException | None = None

    def drain(self) -> None:
        try:
            while not self.abandoned:
                if not self.may_go_on.is_set():
                    self.may_go_on.wait(FRAME_MS / 1000)
                if self.stop_asked:
                    self.stop_asked = False
                    self.progress = self.job.throw(Stopped())
                else:
                    self.progress = next(self.job)
            self.job.close()
        except StopIteration as end:
            self.result = end.value
        # A reader written in Rust reports a panic as a BaseException.
        except BaseException as error:
            self.error = error

    def deliver(self) -> None:
        match self.error:
            case None:
                self.on_result(self.result)
            case UserError():
                self.on_refusal(self.error.notice)
            case Stopped():
                self.on_refusal(STOPPED)
            case MemoryError():
                self.on_refusal(OUT_OF_MEMORY)
            case _:
                raise self.error


class _Thread(QThread):
    task: _Task

    def run(self) -> None:
        # Linux ignores Qt's priorities. The threads that a job starts inherit this one.
        if sys.platform == "linux":
            os.nice(NICENESS)
        self.task.drain()


class Worker(QObject):
    """Runs one job at a time. It sends no signal per step: a timer looks at the latest progress."""

    progressed = Signal(object)
    busy_changed = Signal()
    # The cyclic collector would destroy widgets on whichever thread happened to trigger it, so
    # while any worker runs, only the window's thread collects.
    _running: ClassVar[set["Worker"]] = set()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = _Thread(self)
        self._thread.setStackSize(STACK_BYTES)
        self._thread.finished.connect(self._finish)
        self._timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._report)
        self._current: _Task | None = None
        self._waiting: _Task | None = None

    @property
    def is_busy(self) -> bool:
        return self._waiting is not None or not (self._current is None or self._current.abandoned)

    @property
    def progress(self) -> Progress | None:
        return self._current.progress if self._current and not self._current.abandoned else None

    def start(
        self,
        job: Job[T],
        on_result: Callable[[T], object],
        on_refusal: Callable[[Notice], object] = lambda _: None,
        let_finish: bool = False,
    ) -> None:
        """Replace any earlier job or, with `let_finish`, follow the one that is running."""
        if self._current and not let_finish:
            self._current.abandoned = True
        self._waiting = _Task(job, on_result, on_refusal)
        self._launch()
        self.busy_changed.emit()

    @staticmethod
    def run_here(
        job: Job[T], on_result: Callable[[T], object], on_refusal: Callable[[Notice], object]
    ) -> None:
        """For a job that is known to be instant, and whose result the next key press needs."""
        task = _Task(job, on_result, on_refusal)
        task.drain()
        task.deliver()

    def stop(self) -> None:
        """Ask the job to end with what it has."""
        if task := self._waiting or self._current:
            task.stop_asked = True

    def abandon(self) -> None:
        """End the job, and hear no more of it."""
        self._waiting = None
        if self._current:
            self._current.abandoned = True

    def shut_down(self) -> None:
        """A QThread that is destroyed while it runs takes the process with it."""
        self.abandon()
        self._thread.wait()
        self._rest()

    def _launch(self) -> None:
        if self._current is not None or self._waiting is None:
            return
        self._current, self._waiting = self._waiting, None
        self._thread.task = self._current
        self._running.add(self)
        gc.disable()
        self._thread.start(QThread.Priority.LowPriority)
        self._timer.start()

    def _report(self) -> None:
        if gc.get_count()[0] > YOUNG_OBJECTS:
            gc.collect(0)
        task = self._current
        if task is None or self.progress is None:
            return
        if self.progress.partial is None:
            self.progressed.emit(self.progress)
            return
        # Waiting for a whole frame costs the job less than fighting over the interpreter at each
        # of the frame's many calls. So the frame is painted at once, while the job waits.
        task.may_go_on.clear()
        try:
            self.progressed.emit(self.progress)
            for kind in (QEvent.Type.MetaCall, QEvent.Type.UpdateRequest):
                QCoreApplication.sendPostedEvents(None, kind)
        finally:
            task.may_go_on.set()

    def _finish(self) -> None:
        self._thread.wait()
        task, self._current = self._current, None
        if task is None:
            return
        del self._thread.task
        self._rest()
        self._launch()
        try:
            if not task.abandoned:
                if task.progress is not None:
                    self.progressed.emit(task.progress)
                task.deliver()
        finally:
            self.busy_changed.emit()

    def _rest(self) -> None:
        self._timer.stop()
        self._running.discard(self)
        if not self._running:
            gc.enable()
