"""Run Logit Desktop from this folder. What a command needs is first installed into .venv.

python run.py [FILE]                    open the window
python run.py logit ...                 the command line
python run.py test [PYTEST ARGS]        the tests
python run.py lint                      style, types and import layers
python run.py build [SYSTEM]            the double-click packages, in dist
python run.py check-installs [KIND...]  build and install each package, and do the job with it
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

# Older Pythons must get this far, so this file keeps to syntax that they can parse.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"Logit Desktop needs Python 3.11 or later, and this is Python {sys.version.split()[0]}.\n"
        "Install a newer one from https://www.python.org/downloads/ and run this again with it."
    )

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
# A digest of what the last good install was made from, and then the extras that it included.
RECEIPT = VENV / "installed.txt"


def run(*command: str | Path, folder: Path | None = ROOT) -> int:
    return subprocess.run(command, cwd=folder).returncode


def make_venv() -> None:
    probe = [PYTHON, "-c", "import pip"]
    if PYTHON.exists() and subprocess.run(probe, capture_output=True).returncode == 0:
        return
    try:
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt", clear=not PYTHON.exists())
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not make {VENV}: {error}\nOn Debian or Ubuntu, install python3-venv.")


def install(*extras: str) -> None:
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    # The install points at this folder, so moving the folder also calls for a new one.
    digest = hashlib.sha256(recipe + bytes(ROOT)).hexdigest()
    receipt = RECEIPT.read_text().split() if RECEIPT.exists() and PYTHON.exists() else []
    if {digest, *extras} <= set(receipt):
        return
    wanted = sorted({*receipt[1:], *extras} if digest in receipt else extras)
    print(f"Installing into {VENV}. The first time takes a minute or two.", file=sys.stderr)
    RECEIPT.unlink(missing_ok=True)
    make_venv()
    project = f".[{','.join(wanted)}]" if wanted else "."
    pip = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "-c", "constraints.txt"]
    # Standard output is kept for the command's own, which may be going to a file.
    if subprocess.run([*pip, "-e", project], cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit("The install failed, for the reason above. Run this again to retry.")
    RECEIPT.write_text(" ".join([digest, *wanted]))


def lint() -> int:
    checks = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
    statuses = [run(PROGRAMS / name, *arguments) for name, *arguments in checks]
    return int(any(statuses))


def main(arguments: list[str]) -> int:
    command, *rest = arguments or [""]
    if command in ("-h", "--help"):
        print(__doc__)
        return 0
    if command == "test":
        install("test")
        return run(PYTHON, "-m", "pytest", *(rest or ["-n", "auto", "--maxprocesses", "4"]))
    if command == "lint":
        install("lint")
        return lint()
    if command == "build":
        install("package")
        return run(PYTHON, "-m", "resources.packages", *rest)
    if command == "check-installs":
        install("package", "test")
        return run(PYTHON, "-m", "tests.installed", *rest)
    install()
    # These two run in the user's own folder, and -P keeps its files from being imported.
    if command == "logit":
        return run(PYTHON, "-P", "-m", "logit_desktop.cli", *rest, folder=None)
    return run(PYTHON, "-P", "-m", "logit_desktop", *arguments, folder=None)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
