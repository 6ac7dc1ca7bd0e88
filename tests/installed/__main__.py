"""Build and install the app in each way that users get it, and run the checks on each."""

import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path

from resources.packages.product import THIS_SYSTEM
from resources.packages.programs import WINDOW_LIBRARIES, install_debian_packages, run

HERE = Path(__file__).parent
TOOLS = ("git", "imagemagick", "openbox", "poppler-utils", "tesseract-ocr", "xdotool", "xvfb")
# Each kind's checks, in order. A system's own come last, since they end by removing the app.
KINDS = {
    "wheel": ("command_line", "window"),
    "git": ("command_line",),
    "linux": ("command_line", "window", "contents", "linux"),
    "windows": ("command_line", "window", "contents", "windows"),
    "macos": ("command_line", "contents", "macos"),
}
FOR_PIP = ("wheel", "git")


def passes(kind, options):
    print(f"\nChecking: {kind}", flush=True)
    try:
        if kind not in FOR_PIP and not options.built:
            run(sys.executable, "-m", "resources.packages", kind, *["--quick"] * options.quick)
        files = (HERE / f"check_{name}.py" for name in KINDS[kind])
        run(sys.executable, "-m", "pytest", *files, f"--kind={kind}", "-k", options.k)
    except subprocess.CalledProcessError as error:
        print(error, file=sys.stderr)
        return False
    return True


def main():
    usual = [*FOR_PIP, "linux"] if THIS_SYSTEM == "linux" else [THIS_SYSTEM]
    parser = ArgumentParser(prog="run.py check-installs", description=__doc__, allow_abbrev=False)
    parser.add_argument(
        "kinds", nargs="*", metavar="KIND", help=f"of {', '.join(KINDS)}; else {', '.join(usual)}"
    )
    parser.add_argument("--built", action="store_true", help="check the packages now in dist")
    parser.add_argument("--quick", action="store_true", help="compress lightly, for a trial")
    parser.add_argument(
        "-k", default="", metavar="WORDS", help="only the checks that pytest's -k chooses"
    )
    options = parser.parse_args()
    kinds = options.kinds or usual
    if not set(kinds) <= set(KINDS):
        parser.error(f"the kinds are {', '.join(KINDS)}")
    if THIS_SYSTEM == "linux":
        install_debian_packages(*TOOLS, *WINDOW_LIBRARIES)
    if failed := [kind for kind in kinds if not passes(kind, options)]:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
