import ctypes
import os
import subprocess
import sys
import time
from functools import partial

import pytest

from logit_desktop.data.readers import isolation
from logit_desktop.data.readers.isolation import isolated
from logit_desktop.jobs import Progress, Stopped, finish
from logit_desktop.messages import UserError

CRASH = UserError("Damaged.", code="damaged")


def failing(action):
    yield Progress("Reading")
    action()


def segfault():
    ctypes.memset(0, 0, 1)


def endless():
    yield Progress("Reading")
    time.sleep(600)


def chatty():
    os.write(1, b"a warning from native code\n")
    yield Progress("Reading", partial="first")
    return "last"


@pytest.mark.parametrize("action", [segfault, os.abort, partial(divmod, 1, 0)])
def test_a_reader_that_dies_becomes_a_refusal(action):
    with pytest.raises(UserError, match="Damaged"):
        finish(isolated(partial(failing, action), print, CRASH))


def test_what_a_reader_prints_does_not_disturb_what_it_sends():
    parts = []
    assert finish(isolated(chatty, parts.append, CRASH)) == "last"
    assert parts == ["first"]


def test_stop_ends_a_reader_that_is_stuck(monkeypatch):
    child = isolation._start_child()
    monkeypatch.setattr(isolation, "_start_child", lambda: child)
    job = isolated(endless, print, CRASH)
    while next(job).activity != "Reading":
        pass
    assert next(job).activity == "Reading"
    assert child.poll() is None
    with pytest.raises(Stopped):
        job.throw(Stopped())
    assert child.poll() is not None


def test_a_child_that_cannot_start_is_not_blamed_on_the_file(monkeypatch):
    monkeypatch.setattr(isolation, "CHILD_FLAG", "--something-else")
    with pytest.raises(RuntimeError, match="did not start"):
        finish(isolated(chatty, print, CRASH))


def test_a_script_without_a_main_guard_runs_once(tmp_path, request):
    (tmp_path / "script.py").write_text(
        "import pathlib, sys\n"
        "from logit_desktop.data.reading import read_table\n"
        "from logit_desktop.jobs import finish\n"
        "with open('runs', 'a') as log: log.write('run')\n"
        "print(finish(read_table(pathlib.Path(sys.argv[1]))).table.row_count)\n"
    )
    command = [sys.executable, "script.py", request.path.parents[1] / "files" / "plain.xlsx"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == "60\n"
    assert (tmp_path / "runs").read_text() == "run"
