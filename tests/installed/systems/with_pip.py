"""The app as pip installs it, for those who have Python."""

import sys
import venv

from resources.packages.product import ROOT
from resources.packages.programs import run
from tests.installed.installation import Installation, linux_environment, linux_log, new_folder


class PipInstall:
    def __init__(self, requirement, folder):
        venv.create(folder / "venv", with_pip=True, symlinks=True)
        self.programs = folder / "venv" / "bin"
        run(self.programs / "pip", "install", "--quiet", "-c", "constraints.txt", requirement)

    def new_user(self, scratch):
        home = new_folder(scratch)
        return Installation(
            self.programs, home, linux_environment(home, path=home), linux_log(home)
        )


def from_wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, ROOT)
    (wheel,) = folder.glob("*.whl")
    return PipInstall(wheel, folder)


def from_git(folder):
    """Only what is committed."""
    return PipInstall(f"git+{ROOT.as_uri()}", folder)
