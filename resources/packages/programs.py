"""Running other programs, and installing them on Debian."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from resources.packages.product import ROOT

# What a window needs. The build bundles most of them, so they must be here to be found.
WINDOW_LIBRARIES = (
    *("fontconfig", "fonts-dejavu-core", "libdbus-1-3", "libegl1", "libgl1", "libglib2.0-0"),
    *("libwayland-client0", "libwayland-cursor0", "libxcb-cursor0", "libxcb-icccm4"),
    *("libxcb-keysyms1", "libxcb-shape0", "libxkbcommon-x11-0"),
)


def run(*command: object, environment: dict[str, str] | None = None) -> None:
    subprocess.run(
        [str(word) for word in command],
        cwd=ROOT,
        env=os.environ | (environment or {}),
        stdin=subprocess.DEVNULL,
        check=True,
    )


def output_of(*command: object) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, capture_output=True, encoding="utf-8").stdout


def uv(*arguments: object) -> None:
    run(sys.executable, "-m", "uv", "--quiet", *arguments)


def install_debian_packages(*names: str) -> None:
    if not shutil.which("apt-get"):
        sys.exit("This needs Debian or Ubuntu. See docs/building.md.")
    states = output_of("dpkg-query", "--show", "--showformat=${Status}\n", *names)
    if states.count("install ok installed") >= len(names):
        return
    as_root = ["sudo"] if os.geteuid() else []
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    run(*apt, "update")
    run(*apt, "install", "--no-install-recommends", "--no-upgrade", *names)


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder
