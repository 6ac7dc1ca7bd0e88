"""The per-user installer and the portable zip, built on Windows or under Wine."""

import os
import shutil
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from logit_desktop.version import VERSION
from resources.packages import freezing, wine
from resources.packages.icons import draw_icon
from resources.packages.product import (
    COPYRIGHT,
    FILE_TYPES,
    NAME,
    PROGRAM,
    PUBLISHER,
    THIS_SYSTEM,
    WINDOWS_INSTALLER,
    WINDOWS_ZIP,
)
from resources.packages.programs import install_debian_packages, run

SCRIPT = Path(__file__).with_name("installer.nsi")
NATIVE = THIS_SYSTEM == "windows"


def build(quick: bool) -> list[Path]:
    app = freezing.freeze() if NATIVE else wine.freeze()
    make_installer(app, WINDOWS_INSTALLER, VERSION, quick)
    with ZipFile(WINDOWS_ZIP, "w", ZIP_DEFLATED, compresslevel=1 if quick else 9) as archive:
        for path in sorted(app.rglob("*")):
            archive.write(path, NAME / path.relative_to(app))
    return [WINDOWS_INSTALLER, WINDOWS_ZIP]


def make_installer(app: Path, installer: Path, version: str, quick: bool) -> None:
    with TemporaryDirectory() as folder:
        lists = Path(folder) / "lists.nsh"
        lists.write_text(_lists(app), encoding="utf-8-sig")
        definitions = {
            "COMPRESSOR": "zlib" if quick else "lzma",
            "COPYRIGHT": COPYRIGHT,
            "FILES": app / "*",
            "ICON": draw_icon(Path(folder) / "icon.ico"),
            "INSTALLER": installer,
            "KILOBYTES": sum(path.stat().st_size for path in app.rglob("*")) // 1024,
            "LISTS": lists,
            "NAME": NAME,
            "PANEL": draw_icon(Path(folder) / "panel.bmp"),
            "PROGRAM": PROGRAM,
            "PUBLISHER": PUBLISHER,
            # NSIS for Windows makes only 32-bit installers, and a 64-bit Wine cannot run them.
            "TARGET": "x86-unicode" if NATIVE else "amd64-unicode",
            "VERSION": version,
        }
        flags = (f"-D{name}={value}" for name, value in definitions.items())
        run(_makensis(), "-V2", "-WX", *flags, SCRIPT)


def _lists(app: Path) -> str:
    """The uninstaller names each file that it removes, so it can take none of the user's."""
    removals = "".join(
        f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{_quoted(path.relative_to(app))}"\n'
        for path in sorted(app.rglob("*"), reverse=True)
    )
    types = "".join(
        f'!insertmacro ${{ACTION}} "{each.suffix}" "{each.kind}" "{each.description}"\n'
        for each in FILE_TYPES
    )
    return (
        f"!macro RemoveFiles\n{removals}!macroend\n!macro EachFileType ACTION\n{types}!macroend\n"
    )


def _quoted(path: Path) -> str:
    return str(PureWindowsPath(path)).replace("$", "$$")


def _makensis() -> Path:
    if not NATIVE:
        install_debian_packages("nsis")
        return Path("makensis")
    program = Path(
        shutil.which("makensis") or f"{os.environ['PROGRAMFILES(X86)']}/NSIS/makensis.exe"
    )
    if not program.exists():
        run("winget", "install", "--exact", "--id=NSIS.NSIS", "--accept-source-agreements")
    return program
