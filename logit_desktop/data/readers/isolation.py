"""Runs a native reader in a child process, where it can neither crash nor freeze the program.

`multiprocessing` would run the user's own script again in the child. This starts a bare
interpreter, and all data travel through pipes. Keep its imports light: each read pays for them.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import IO, Any, NoReturn, TypeVar

from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import UserError

T = TypeVar("T")
# "ready", "progress", "result", "refusal", "failure" or "gone", and what goes with it.
Message = tuple[str, Any]

CHILD_FLAG = "--read-in-isolation"
POLL_SECONDS = 0.05


def isolated(start: Callable[[], Job[T]], take: Callable[[Any], None], crash: UserError) -> Job[T]:
    """Run the job that the picklable `start` makes, and hand each `partial` of it to `take`.

    If the job dies, or fails in a way that it did not foresee, `crash` is raised.
    """
    messages = SimpleQueue[Message]()
    with _start_child() as child:
        assert child.stdin and child.stdout
        listener = threading.Thread(target=_listen, args=(child.stdout, messages), daemon=True)
        listener.start()
        try:
            with suppress(OSError):  # the listener reports a child that is gone
                child.stdin.write(pickle.dumps(start))
            progress, ready = Progress("Opening the file"), False
            while True:
                with suppress(Empty):
                    kind, content = messages.get(timeout=POLL_SECONDS)
                    if kind == "result":
                        result: T = content
                        return result
                    if kind == "ready":
                        ready = True
                    elif kind == "progress":
                        progress = Progress(content.activity, content.fraction)
                        if content.partial is not None:
                            take(content.partial)
                    elif kind == "refusal":
                        raise content
                    elif not ready:  # no fault of the file's
                        raise RuntimeError(f"The reading process did not start: {content}")
                    elif kind == "gone" and _was_out_of_memory(child):
                        raise MemoryError
                    else:
                        raise crash from RuntimeError(content)
                yield progress
        finally:
            child.kill()
            listener.join()


def serve_if_asked() -> None:
    """A frozen program is its own child, so its entry script must call this first of all."""
    if sys.argv[1:] == [CHILD_FLAG]:
        _serve()


def _start_child() -> "subprocess.Popen[bytes]":
    module = [] if getattr(sys, "frozen", False) else ["-P", "-m", __name__]
    return subprocess.Popen(
        [sys.executable, *module, CHILD_FLAG],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _listen(pipe: IO[bytes], messages: SimpleQueue[Message]) -> None:
    with open(pipe.fileno(), "rb", closefd=False) as buffered:
        try:
            while True:
                messages.put(pickle.load(buffered))
        except MemoryError as error:
            messages.put(("refusal", error))
        except Exception as error:
            messages.put(("gone", repr(error)))


def _was_out_of_memory(child: "subprocess.Popen[bytes]") -> bool:
    """Linux kills the largest process when memory runs out."""
    with suppress(subprocess.TimeoutExpired):
        child.wait(1)
    return sys.platform != "win32" and child.returncode == -signal.SIGKILL


def _serve() -> NoReturn:
    _leave_no_crash_dump()
    with os.fdopen(os.dup(1), "wb") as pipe, open(os.dup(0), "rb", closefd=False) as requests:
        # On Windows, loading a library can touch standard input, and hangs while a thread reads it.
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # native code prints its warnings there
        send = partial(_send, pipe)
        try:
            job = pickle.load(requests)()
            threading.Thread(target=_end_with_parent, args=[requests.fileno()], daemon=True).start()
            send("ready", None)
            while True:
                send("progress", next(job))
        except StopIteration as end:
            send("result", end.value)
        except (UserError, OSError, MemoryError) as error:
            send("refusal", error)
        except BaseException:  # a Rust panic is no Exception
            send("failure", traceback.format_exc())
    os._exit(0)


def _send(pipe: IO[bytes], kind: str, content: object) -> None:
    pickle.dump((kind, content), pipe)
    pipe.flush()


def _end_with_parent(requests: int) -> None:
    os.read(requests, 1)  # returns only when the parent's end of the pipe closes
    os._exit(1)


def _leave_no_crash_dump() -> None:
    """A dump would hold patients' data, and Windows would show a dialog for it."""
    if sys.platform == "win32":
        import ctypes

        no_fault_dialog = 2
        ctypes.windll.kernel32.SetErrorMode(no_fault_dialog)
    else:
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


if __name__ == "__main__":
    serve_if_asked()
