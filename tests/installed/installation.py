"""The two programs, as run by a new user who has no checkout and no settings."""

import csv
import json
import shutil
import subprocess
from pathlib import Path

FILES = Path(__file__).parents[1] / "data" / "files"
# Generous, since it is only ever reached by a failure.
PATIENCE_SECONDS = 120


class Installation:
    def __init__(self, command_line, window, home):
        self.command_line, self.window, self.home = command_line, window, home
        home.mkdir()
        self.environment = {
            "HOME": str(home),
            "LANG": "C.UTF-8",
            "PATH": str(home),
            "XDG_DATA_HOME": str(home / "data"),
        }
        self.error_log = home / "data" / "logit-desktop" / "logit-desktop" / "errors.log"

    def copy_in(self, file):
        """The name by which the programs can open their own copy of the file."""
        shutil.copy(file, self.home)
        return file.name

    def logit(self, *arguments):
        done = subprocess.run(
            [self.command_line, *arguments],
            cwd=self.home,
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    def fit(self, data, *flags):
        return json.loads(self.logit("fit", data, *flags, "--json"))

    def probabilities(self, model, data):
        rows = csv.DictReader(self.logit("predict", model, data).splitlines())
        return [float(row["probability"]) for row in rows]

    def write_table(self, name, rows):
        with (self.home / name).open("w", encoding="utf-8", newline="") as file:
            table = csv.DictWriter(file, list(rows[0]))
            table.writeheader()
            table.writerows(rows)
        return name

    def read_model(self, name):
        return json.loads((self.home / name).read_text(encoding="utf-8"))["model"]
