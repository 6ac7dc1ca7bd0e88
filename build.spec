"""PyInstaller's recipe for one folder that holds `logit-desktop` and `logit`."""

import subprocess
import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.utils import process_collected_binary
from PyInstaller.config import CONF
from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

ROOT = Path(CONF["specpath"])
RESOURCES = ROOT / "resources"
WINDOW, COMMAND_LINE = "start_window", "start_command_line"

# Libraries import these where they find them, so a developer's .venv would swell the app.
FOR_DEVELOPMENT = """
    _pytest click cloudpickle dateutil formulaic glum hypothesis joblib matplotlib mypy numexpr
    pandas patsy pip pkg_resources pyarrow pygments pytest rich setuptools sklearn statsmodels
    tabmat tqdm
"""
UNUSED = """
    PySide6.QtDBus PySide6.QtNetwork PySide6.QtTest PySide6.QtUiTools pyqtgraph.examples
    pyqtgraph.opengl _ssl curses readline sqlite3 ssl tkinter
"""
# Of these kinds of Qt plug-in, only those named are kept.
QT_PLUGINS = {
    "egldeviceintegrations": (),
    "generic": (),
    "imageformats": ("qsvg",),
    "platforms": ("qcocoa", "qoffscreen", "qwayland", "qwindows", "qxcb"),
    # The GTK theme would bring all of GTK. The portal gives the desktop's own file dialogs.
    "platformthemes": ("qxdgdesktopportal",),
}

Entry = tuple[str, str, str]


def icon() -> str:
    suffix = {"win32": ".ico", "darwin": ".icns"}.get(sys.platform, ".png")
    source = ROOT / "logit_desktop" / "gui" / "icon.svg"
    target = Path(CONF["workpath"]) / f"logit-desktop{suffix}"
    subprocess.run([sys.executable, RESOURCES / "make_icon.py", source, target], check=True)
    return str(target)


def is_wanted(entry: Entry) -> bool:
    path = Path(entry[0])
    if path.parts[0] != "PySide6":
        return True
    if "plugins" in path.parts and path.parent.name in QT_PLUGINS:
        return any(name in path.name for name in QT_PLUGINS[path.parent.name])
    return "translations" not in path.parts


def linked_by(entries: list[Entry]) -> set[str]:
    binaries = (source for _, source, kind in entries if kind in ("BINARY", "EXTENSION"))
    return {Path(name).name for source in binaries for name, _ in get_imports(source)}


def stripped(entry: Entry) -> Entry:
    """Only Python's own files are stripped: it corrupts the libraries that wheels have patched."""
    name, source, kind = entry
    if kind in ("BINARY", "EXTENSION") and name.startswith(("libpython", "python3.")):
        source = process_collected_binary(source, name, use_strip=True)
    return name, source, kind


def trimmed(entries: list[Entry]) -> list[Entry]:
    kept = [entry for entry in entries if is_wanted(entry)]
    if sys.platform != "linux":
        return kept
    # The libraries that only a dropped plug-in needed go with it.
    doubtful = linked_by([entry for entry in entries if not is_wanted(entry)])
    unused = doubtful - linked_by([entry for entry in kept if Path(entry[0]).name not in doubtful])
    return [stripped(entry) for entry in kept if Path(entry[0]).name not in unused]


def program(name: str, script: str, console: bool) -> EXE:
    """One analysis serves both, so each drops the script of the other."""
    others = {WINDOW, COMMAND_LINE} - {script}
    return EXE(
        modules,
        [entry for entry in analysis.scripts if entry[0] not in others],
        exclude_binaries=True,
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else ICON,
    )


ICON = icon()
analysis = Analysis(
    [str(RESOURCES / "frozen" / f"{script}.py") for script in (WINDOW, COMMAND_LINE)],
    pathex=[str(ROOT)],
    datas=[*collect_data_files("logit_desktop"), (str(ROOT / "LICENSE"), "."), (ICON, ".")],
    # The readers, and some modules that load late, are imported by name.
    hiddenimports=collect_submodules("logit_desktop", lambda name: "__main__" not in name),
    excludes=[*FOR_DEVELOPMENT.split(), *UNUSED.split()],
)
modules = PYZ(analysis.pure)
COLLECT(
    program("logit-desktop", WINDOW, console=False),
    program("logit", COMMAND_LINE, console=True),
    trimmed(analysis.binaries + analysis.datas),
    name="logit-desktop",
)
