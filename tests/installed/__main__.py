"""Install the app in each way that users get it, and run the checks on each."""

import shutil
import subprocess
import sys
import venv
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
TOOLS = ("git", "Xvfb", "openbox", "xdotool", "import", "tesseract")


def run(*command):
    subprocess.run(command, cwd=ROOT, check=True)


def install(requirement, folder):
    venv.create(folder / "venv", with_pip=True, symlinks=True)
    programs = folder / "venv" / "bin"
    run(programs / "pip", "install", "--quiet", "-c", "constraints.txt", requirement)
    return programs


def from_wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, ROOT)
    (wheel,) = folder.glob("*.whl")
    return install(wheel, folder)


def from_git(folder):
    """Only what is committed."""
    return install(f"git+{ROOT.as_uri()}", folder)


def frozen(folder):
    run(sys.executable, "run.py", "build", "--log-level=WARN", f"--distpath={folder}")
    return folder / "logit-desktop"


KINDS = {"wheel": from_wheel, "git": from_git, "frozen": frozen}


def passes(kind):
    print(f"\nInstalling: {kind}", flush=True)
    with TemporaryDirectory() as folder:
        try:
            programs = KINDS[kind](Path(folder))
            paths = (f"--{name}={programs / name}" for name in ("logit", "logit-desktop"))
            run(sys.executable, "-m", "pytest", HERE, *paths)
        except subprocess.CalledProcessError as error:
            print(error, file=sys.stderr)
            return False
    return True


def main():
    parser = ArgumentParser(prog="run.py check-installs", description=__doc__)
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=f"{', '.join(KINDS)}, or else all")
    kinds = parser.parse_args().kinds or list(KINDS)
    if not set(kinds) <= set(KINDS):
        parser.error(f"the kinds are {', '.join(KINDS)}")
    if missing := [tool for tool in TOOLS if not shutil.which(tool)]:
        sys.exit(f"These checks need Linux, with {', '.join(missing)}. See docs/building.md.")
    if failed := [kind for kind in kinds if not passes(kind)]:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
