"""The two programs, as run by a new user who has no checkout and no settings."""

import csv
import json
import shutil
import subprocess
import time
from pathlib import Path

FILES = Path(__file__).parents[1] / "data" / "files"
FOLDER_NAME = "Études 数据"
# Generous, since it is only ever reached by a failure.
PATIENCE_SECONDS = 120


class Installation:
    """`folder` holds the user's files, and `launcher` goes before each program's name."""

    def __init__(self, programs, folder, environment, error_log, launcher=(), suffix=""):
        self.folder, self.environment, self.error_log = folder, environment, error_log
        self.launcher = launcher
        self.command_line = [*launcher, programs / f"logit{suffix}"]
        self.window = [*launcher, programs / f"logit-desktop{suffix}"]

    def copy_in(self, file):
        """The name by which the programs can open their own copy of the file."""
        shutil.copy(file, self.folder)
        return file.name

    def attempt(self, *command):
        return subprocess.run(
            command,
            cwd=self.folder,
            env=self.environment,
            input="",
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=PATIENCE_SECONDS,
        )

    def output_of(self, *command):
        done = self.attempt(*command)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    def logit(self, *arguments):
        return self.output_of(*self.command_line, *arguments)

    def fit(self, data, *flags):
        return json.loads(self.logit("fit", data, *flags, "--json"))

    def probabilities(self, model, data):
        rows = csv.DictReader(self.logit("predict", model, data).splitlines())
        return [float(row["probability"]) for row in rows]

    def write_table(self, name, rows):
        with (self.folder / name).open("w", encoding="utf-8", newline="") as file:
            table = csv.DictWriter(file, list(rows[0]))
            table.writeheader()
            table.writerows(rows)
        return name

    def read_model(self, name):
        return json.loads((self.folder / name).read_text(encoding="utf-8"))["model"]


def new_folder(parent):
    """On Linux this is the user's home, where the file dialogs start."""
    folder = parent / FOLDER_NAME
    folder.mkdir(parents=True)
    return folder


def linux_environment(home, path):
    return {"HOME": str(home), "LANG": "C.UTF-8", "PATH": str(path)}


def linux_log(home):
    return home / ".local" / "share" / "logit-desktop" / "logit-desktop" / "errors.log"


def wait_for(what, condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, f"Gave up on {what}."
        time.sleep(0.1)
