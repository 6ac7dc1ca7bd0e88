"""PyInstaller's recipe for one folder that holds `logit-desktop` and `logit`.

`python run.py build` runs it, with only the app's own libraries installed.
"""

import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from logit_desktop.version import VERSION
from resources.packages import licences, macos
from resources.packages.icons import draw_icon
from resources.packages.product import COPYRIGHT, NAME, PROGRAM, PUBLISHER, ROOT
from resources.packages.trimming import UNUSED_MODULES, Entry, stripped, trimmed

WORK = Path(CONF["workpath"])
WINDOW, COMMAND_LINE = "start_window", "start_command_line"
# Each program holds its own copy of the other modules. These are large, so they are left outside,
# once. python-docx also needs its folders to exist, since it finds its templates through them.
SHARED = ("docx", "jinja2", "narwhals", "numpy", "polars", "pyqtgraph", "scipy", "xlsxwriter")
ICON_SUFFIX = {"win32": ".ico", "darwin": ".icns"}.get(sys.platform)
ICON = ICON_SUFFIX and str(draw_icon(WORK / f"{PROGRAM}{ICON_SUFFIX}"))


def version_details(name: str, description: str) -> object:
    """What Windows shows in a file's properties, the task manager and Open With."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    texts = {
        "CompanyName": PUBLISHER,
        "FileDescription": description,
        "FileVersion": VERSION,
        "LegalCopyright": COPYRIGHT,
        "OriginalFilename": f"{name}.exe",
        "ProductName": NAME,
        "ProductVersion": VERSION,
    }
    english, unicode = 0x0409, 1200
    table = info.StringTable(
        f"{english:04X}{unicode:04X}", [info.StringStruct(*each) for each in texts.items()]
    )
    translation = info.VarStruct("Translation", [english, unicode])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers),
        [info.StringFileInfo([table]), info.VarFileInfo([translation])],
    )


def program(name: str, description: str, script: str) -> EXE:
    """One analysis serves both, so each drops the script of the other."""
    others = {WINDOW, COMMAND_LINE} - {script}
    return EXE(
        modules,
        [entry for entry in analysis.scripts if entry[0] not in others],
        exclude_binaries=True,
        name=name,
        console=script == COMMAND_LINE,
        icon=ICON,
        version=version_details(name, description) if sys.platform == "win32" else None,
    )


def licence_files(entries: list[Entry]) -> list[Entry]:
    folder = WORK / "licences"
    # Neither a link, a package with no file, nor what the build made has a licence of its own.
    sources = (
        source
        for _, source, kind in entries
        if kind != "SYMLINK" and source != "-" and not Path(source).is_relative_to(WORK)
    )
    licences.gather(sources, folder)
    files = (path for path in folder.rglob("*") if path.is_file())
    return [(str(path.relative_to(WORK)), str(path), "DATA") for path in files]


analysis = Analysis(
    [str(ROOT / "resources" / "frozen" / f"{script}.py") for script in (WINDOW, COMMAND_LINE)],
    pathex=[str(ROOT)],
    datas=[*collect_data_files("logit_desktop"), (str(ROOT / "docs"), "logit_desktop/manual")],
    # The readers, and some modules that load late, are imported by name.
    hiddenimports=[
        *collect_submodules("logit_desktop", lambda name: "__main__" not in name),
    ],
    excludes=list(UNUSED_MODULES),
    module_collection_mode=dict.fromkeys(SHARED, "pyc"),
)
modules = PYZ(analysis.pure)
files = trimmed(analysis.binaries + analysis.datas)
app = COLLECT(
    program(PROGRAM, NAME, WINDOW),
    program("logit", f"{NAME} command line", COMMAND_LINE),
    [stripped(entry) for entry in files],
    licence_files([*files, *analysis.pure, *analysis.scripts]),
    name=PROGRAM,
)
if sys.platform == "darwin":
    BUNDLE(
        app,
        name=f"{NAME}.app",
        icon=ICON,
        bundle_identifier=macos.IDENTIFIER,
        version=VERSION,
        info_plist=macos.info_plist(),
    )
