"""A private copy of unsaved work, and the offer of one that a crash has left behind."""

import os
import shutil
from contextlib import suppress
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer, Signal

from logit_desktop.data.formats import PROJECT_CONTENTS
from logit_desktop.files import OWNER_ONLY, remove_unfinished
from logit_desktop.gui.saving import Saving
from logit_desktop.gui.session import Session
from logit_desktop.gui.worker import Worker
from logit_desktop.jobs import Job, Progress, calling
from logit_desktop.messages import Notice, quoted
from logit_desktop.storage.project import Project

if TYPE_CHECKING:
    from logit_desktop.storage.recovery_copy import CopyWriter

DELAY_MS = 1000
PRIVATE_FOLDER = 0o700
# Notes beside the copy: what the work is called, and the file that it is being saved to.
NAME, SAVING_TO = "name", "saving-to"
CANNOT_KEEP = Notice(
    "no-recovery",
    "A copy of your unsaved work could not be kept, so a crash would lose it. "
    "The disk may be full. Save your work.",
)


def recovery_folder() -> Path:
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    return Path(folder) / "recovery"


class Leftover:
    """The folder of one run of the app. It belongs to the process that holds its lock."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.lock = QLockFile(f"{folder}.lock")
        # A lock is given up only when its process has gone, however old it is.
        self.lock.setStaleLockTime(0)

    @cached_property
    def notice(self) -> Notice:
        moment = datetime.fromtimestamp((self.folder / PROJECT_CONTENTS).stat().st_mtime)
        message = (
            f"Logit Desktop ended before your work on {quoted(self.read(NAME))} was saved. "
            f"There is a copy from {moment.day} {moment:%B} at {moment:%H:%M:%S}."
        )
        return Notice("recovery", message)

    def read(self, note: str) -> str:
        with suppress(OSError, ValueError):
            return os.fsdecode((self.folder / note).read_bytes())
        return ""

    def write(self, note: str, text: str) -> None:
        (self.folder / note).touch(OWNER_ONLY)
        (self.folder / note).write_bytes(os.fsencode(text))

    def empty(self) -> None:
        """The JSON goes first, so that half a copy is never offered."""
        for path in (self.folder / PROJECT_CONTENTS, *self.folder.glob("*.*")):
            with suppress(OSError):
                path.unlink()

    def remove(self) -> None:
        self.empty()
        shutil.rmtree(self.folder, ignore_errors=True)
        self.lock.unlock()


class Recovery(QObject):
    changed = Signal()

    def __init__(self, session: Session, saving: Saving, folder: Path | None) -> None:
        super().__init__(session)
        self._session, self._saving, self._folder = session, saving, folder
        self.leftovers: list[Leftover] = []
        self.trouble: Notice | None = None
        self._own: Leftover | None = None
        self._writer: CopyWriter | None = None
        # What the copy holds, or will once the worker has ended.
        self._kept: Project | None = None
        self._worker = Worker(self)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._catch_up)
        if folder:
            self._find_leftovers(folder)
            saving.changed.connect(self._schedule)
            saving.writing.connect(self._note_save)

    def recover(self, leftover: Leftover) -> None:
        def resume(project: Project) -> None:
            if leftover not in self.leftovers:
                return
            # It goes on as this run's own copy, so the work is at no moment without one.
            self._give_up_own()
            self.leftovers.remove(leftover)
            self._own, self._kept = leftover, project
            self._saving.resume(project, None)

        self._session.run(
            _recovering(leftover.folder),
            lambda project: self._saving.when_nothing_is_lost(partial(resume, project)),
        )

    def discard(self, leftover: Leftover) -> None:
        self.leftovers.remove(leftover)
        leftover.remove()
        self.changed.emit()

    def close(self) -> None:
        """An offer that got no answer is made again next time."""
        self._folder = None
        self._give_up_own()
        for leftover in self.leftovers:
            leftover.lock.unlock()

    def _find_leftovers(self, folder: Path) -> None:
        unfinished: list[Path] = []
        for leftover in (Leftover(path) for path in sorted(folder.glob("*/")) if path.is_dir()):
            if leftover.lock.tryLock(0):
                unfinished += [Path(name) for name in [leftover.read(SAVING_TO)] if name]
                if (leftover.folder / PROJECT_CONTENTS).exists():
                    self.leftovers.append(leftover)
                else:
                    leftover.remove()
        if unfinished:
            Worker(self).start(_removing(unfinished), lambda _: None)

    def _schedule(self) -> None:
        if not self._saving.has_unsaved_work:
            if self._kept:
                self._timer.start(0)
        elif not self._timer.isActive():
            self._timer.start(DELAY_MS)

    def _catch_up(self) -> None:
        project = self._saving.project if self._saving.has_unsaved_work else None
        if self._folder is None or project == self._kept:
            return
        self._kept = project
        if project is None:
            self._writer = None
            self._report(None)
            if self._own:
                self._worker.start(calling("Tidying", self._own.empty), lambda _: None)
        elif own := self._note(NAME, self._saving.work_name):
            from logit_desktop.storage.recovery_copy import CopyWriter

            self._writer = self._writer or CopyWriter()
            self._worker.start(
                self._writer.writing(project, own.folder),
                lambda _: self._report(None),
                lambda _: self._report(CANNOT_KEEP),
                let_finish=True,
            )
        else:
            self._report(CANNOT_KEEP)

    def _note_save(self, path: Path | None) -> None:
        self._note(SAVING_TO, str(path or ""))

    def _note(self, note: str, text: str) -> Leftover | None:
        """This run's folder, made when it is first needed. None if it cannot be written to."""
        with suppress(OSError):
            if self._own is None and self._folder:
                self._folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
                fresh = Leftover(self._folder / os.urandom(8).hex())
                # The lock comes first, or another copy of the app could find the folder free.
                self._own = fresh if fresh.lock.tryLock(0) else None
            if self._own:
                self._own.folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
                self._own.write(note, text)
            return self._own
        return None

    def _report(self, trouble: Notice | None) -> None:
        if trouble is not self.trouble:
            self.trouble = trouble
            self.changed.emit()

    def _give_up_own(self) -> None:
        self._worker.shut_down()
        if self._own:
            self._own.remove()
        self._own = self._kept = self._writer = None


def _removing(unfinished: list[Path]) -> Job[None]:
    """What a save that was killed has left beside its file, which may be on a slow network."""
    for path in unfinished:
        yield Progress("Tidying")
        remove_unfinished(path)


def _recovering(folder: Path) -> Job[Project]:
    from logit_desktop.storage.recovery_copy import recovering  # numpy is slow to import

    return (yield from recovering(folder))
