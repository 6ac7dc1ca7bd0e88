"""Things that a user does in the window."""

import subprocess
from contextlib import contextmanager

from tests.installed.desktop import running
from tests.installed.installation import PATIENCE_SECONDS

PATIENT = {"npreg": 2, "glu": 168, "bp": 74, "skin": 31, "bmi": 36.5, "ped": 0.6, "age": 45}


@contextmanager
def visit(installed, desktop, *arguments):
    """One visit, which must end with Ctrl+Q, status 0 and no complaint."""
    with running(
        [*installed.window, *arguments],
        cwd=installed.folder,
        env=installed.environment | desktop.for_programs,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        desktop.wait_for(
            "the window", lambda: process.poll() is not None or "Logit" in desktop.title()
        )
        assert process.poll() is None, process.stdout.read()
        yield
        desktop.press("ctrl+q")
        desktop.wait_for("the window to close", lambda: process.poll() is not None)
        output, _ = process.communicate(timeout=PATIENCE_SECONDS)
        assert (process.returncode, output.decode(errors="replace")) == (0, "")
        assert not installed.error_log.exists(), installed.error_log.read_text(encoding="utf-8")


def choose_file(desktop, keys, dialog, name):
    desktop.press(keys)
    desktop.wait_for_title(dialog)
    desktop.press("ctrl+a")
    desktop.type(name)
    desktop.press("Return")
    desktop.wait_for("the dialog to close", lambda: dialog not in desktop.title())
    # Wine does not hand the keyboard back.
    desktop.activate("Logit Desktop")


def save_as(installed, desktop, keys, dialog, name):
    choose_file(desktop, keys, dialog, name)
    desktop.wait_for(name, (installed.folder / name).exists)


def train(desktop):
    desktop.press("F5")
    # The status bar gives the AUC only when training and validation have both finished.
    desktop.wait_for_text("always answering", "AUC")


def predict(desktop, case):
    desktop.press("ctrl+6")
    desktop.type("\t".join(map(str, case.values())))
