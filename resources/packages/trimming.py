"""Leaves out of the frozen app what it never uses."""

import sys
from fnmatch import fnmatch
from functools import cache
from pathlib import Path

from PyInstaller.building.utils import process_collected_binary
from PyInstaller.depend.bindepend import get_imports

# A name in the app, the file that it comes from, and its kind.
Entry = tuple[str, str, str]

UNUSED_MODULES = (
    *("PySide6.QtDBus", "PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtUiTools"),
    *("pyqtgraph.examples", "pyqtgraph.opengl", "lxml.html", "lxml.isoschematron"),
    *("lxml.objectify", "pkg_resources", "setuptools"),
    *("_hashlib", "_ssl", "curses", "readline", "sqlite3", "ssl", "tkinter"),
    # The app uses only scipy's sparse matrices, which load none of these.
    *("scipy.cluster", "scipy.integrate", "scipy.interpolate", "scipy.io", "scipy.ndimage"),
    *("scipy.signal", "scipy.stats", "scipy.fft", "scipy.linalg", "scipy.optimize"),
    *("scipy.sparse.csgraph", "scipy.sparse.linalg", "scipy.spatial", "scipy.special"),
    # This one needs AVX2.
    "_polars_runtime_32",
)
UNUSED_FILES = (
    "PySide6/*translations/*",
    # A second OpenBLAS, for the parts of scipy that are left out.
    "scipy.libs/*openblas*",
    # Nothing is drawn with OpenGL.
    "PySide6/opengl32sw.dll",
    # These are part of Windows 10.
    "api-ms-win-*.dll",
    "ucrtbase.dll",
    # A desktop's graphics drivers need the system's own, which may be newer.
    "libgcc_s.so*",
    "libstdc++.so*",
    # Only the system's own can read its font settings and cache.
    "libfontconfig.so*",
    "libfreetype.so*",
)
# Of these kinds of Qt plug-in, only those named are kept.
QT_PLUGINS = {
    "egldeviceintegrations": (),
    "generic": (),
    "imageformats": ("qsvg",),
    "platforms": ("qcocoa", "qoffscreen", "qwayland", "qwindows", "qxcb"),
    # The GTK theme would bring all of GTK. The portal gives the desktop's own file dialogs.
    "platformthemes": ("qxdgdesktopportal",),
    "wayland-graphics-integration-client": (),
    "xcbglintegrations": (),
}
# Stripping corrupts the libraries that wheels have patched, so only these are stripped.
STRIPPED = ("libpython*", "python3.*/lib-dynload/*", "_polars_runtime_*", "python_calamine/*")


def trimmed(entries: list[Entry]) -> list[Entry]:
    kept = [entry for entry in entries if _is_wanted(entry)]
    if sys.platform == "darwin":
        return kept
    # The libraries that only a dropped plug-in needed go with it.
    doubtful = _linked_by([entry for entry in entries if not _is_wanted(entry)])
    needed = _linked_by([entry for entry in kept if _file_name(entry) not in doubtful])
    while more := _linked_by([entry for entry in kept if _file_name(entry) in needed]) - needed:
        needed |= more
    return [entry for entry in kept if _file_name(entry) not in doubtful - needed]


def stripped(entry: Entry) -> Entry:
    name, source, kind = entry
    is_listed = any(fnmatch(name, pattern) for pattern in STRIPPED)
    if sys.platform == "linux" and _is_binary(entry) and is_listed:
        source = process_collected_binary(source, name, use_strip=True)
    return name, source, kind


def _is_wanted(entry: Entry) -> bool:
    path = Path(entry[0])
    if path.parts[0] == "PySide6" and path.parent.name in QT_PLUGINS:
        return any(name in path.name for name in QT_PLUGINS[path.parent.name])
    return not any(fnmatch(entry[0], pattern) for pattern in UNUSED_FILES)


def _is_binary(entry: Entry) -> bool:
    return entry[2] in ("BINARY", "EXTENSION")


def _file_name(entry: Entry) -> str:
    return Path(entry[0]).name.lower()


@cache
def _imports(source: str) -> frozenset[str]:
    return frozenset(Path(name).name.lower() for name, _ in get_imports(source))


def _linked_by(entries: list[Entry]) -> set[str]:
    return {name for entry in entries if _is_binary(entry) for name in _imports(entry[1])}
