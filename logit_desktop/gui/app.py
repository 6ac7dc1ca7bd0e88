"""Starting the window."""

import ctypes
import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import TYPE_CHECKING

from logit_desktop.allocators import keep_little_spare
from logit_desktop.version import VERSION

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

ICON = Path(__file__).with_name("icon.svg")
# An optimizer's loop is Python, and each of the window's many callbacks waits this long for it.
SWITCH_SECONDS = 0.0002


def main() -> int:
    parser = ArgumentParser(prog="logit-desktop", description="Open the Logit Desktop window.")
    parser.add_argument("file", nargs="?", type=Path, help="a table, a project or a saved model")
    parser.add_argument("--version", action="version", version=f"Logit Desktop {VERSION}")
    file = parser.parse_args().file
    if obstacle := _missing_for_a_window():
        print(f"Logit Desktop cannot open its window. {obstacle}", file=sys.stderr)
        return 2

    import shiboken6

    from logit_desktop.gui.application import Application
    from logit_desktop.gui.faults import FaultReporter, log_path
    from logit_desktop.gui.recovery import recovery_folder
    from logit_desktop.gui.window import MainWindow

    app = Application(sys.argv[:1])
    configure(app)
    sys.excepthook = FaultReporter(log_path()).report
    window = MainWindow(recovery_folder())
    app.file_opened.connect(window.files.open_path)
    window.show()
    if sys.platform == "win32" and not hasattr(sys, "frozen"):
        # Its allocator crashes there if the thread that loaded it has ended. The frozen app's
        # start script loads just that library, which is quicker.
        import polars  # noqa: F401
    if file:
        window.files.open_path(file)
    status = app.exec()
    # Left to the interpreter's shutdown, widgets outlive the application and crash it.
    shiboken6.delete(window)
    return status


def configure(app: "QApplication") -> None:
    from PySide6.QtGui import QIcon

    from logit_desktop.gui.overrides import guard_overrides
    from logit_desktop.gui.theme import apply_theme

    guard_overrides()
    sys.setswitchinterval(SWITCH_SECONDS)
    keep_little_spare()
    app.setOrganizationName("logit-desktop")
    app.setApplicationName("logit-desktop")
    app.setApplicationDisplayName("Logit Desktop")
    app.setApplicationVersion(VERSION)
    app.setWindowIcon(QIcon(str(ICON)))
    app.setStyle("Fusion")
    apply_theme()
    app.styleHints().colorSchemeChanged.connect(lambda _: apply_theme())


def _missing_for_a_window() -> str:
    """On Linux, Qt aborts without naming the system library that it lacks."""
    platform = os.environ.get(
        "QT_QPA_PLATFORM", "wayland" if "WAYLAND_DISPLAY" in os.environ else ""
    )
    needs_x11 = sys.platform == "linux" and platform in ("", "xcb")
    if needs_x11 and not os.environ.get("DISPLAY"):
        return "There is no display. The `logit` command works without one."
    try:
        from PySide6.QtCore import QLibraryInfo
        from PySide6.QtWidgets import QApplication  # noqa: F401

        if needs_x11:
            plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
            ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
    except (ImportError, OSError) as error:
        return f"A system library is missing; install it and try again.\n{error}"
    return ""
