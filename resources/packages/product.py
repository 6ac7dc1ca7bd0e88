"""What every package says of the app, and where the packages are made."""

import platform
import sys
from pathlib import Path
from typing import NamedTuple

from logit_desktop.version import VERSION

NAME = "Logit Desktop"
PROGRAM = "logit-desktop"
PUBLISHER = "The Logit Desktop contributors"
SUMMARY = "From a spreadsheet to a sound logistic-regression model"
THIS_SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
DIST = ROOT / "dist"
ICON = ROOT / "logit_desktop" / "gui" / "icon.svg"
COPYRIGHT = next(
    line
    for line in (ROOT / "LICENSE").read_text(encoding="utf-8").splitlines()
    if line.startswith("Copyright")
)

DEB = DIST / f"{PROGRAM}_{VERSION}_amd64.deb"
LINUX_ARCHIVE = DIST / f"{PROGRAM}-{VERSION}-linux-x86_64.tar.xz"
WINDOWS_INSTALLER = DIST / f"{PROGRAM}-{VERSION}-windows-setup.exe"
WINDOWS_ZIP = DIST / f"{PROGRAM}-{VERSION}-windows-portable.zip"
MACOS_IMAGE = DIST / f"{PROGRAM}-{VERSION}-macos-{platform.machine()}.dmg"


class FileType(NamedTuple):
    suffix: str
    kind: str

    @property
    def description(self) -> str:
        return f"{NAME} {self.kind}"

    @property
    def media_type(self) -> str:
        return f"application/x-{PROGRAM}-{self.kind}"


FILE_TYPES = (FileType("logitproj", "project"), FileType("logit", "model"))


def app_folder(system: str) -> Path:
    """The frozen app, from which the system's packages are made."""
    return BUILD / system / (f"{NAME}.app" if system == "macos" else PROGRAM)
