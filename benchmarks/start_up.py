"""From starting the process to a painted window, beside an empty PySide6 window. The target is 2x.

It then gives the longest stall while the rest of the app loads behind the start page.
Run `python -m benchmarks.start_up`. It needs a display.
"""

import os
import subprocess
import sys
import tempfile
import time

ROUNDS = 7
TARGET = 2
WARM_UP_MS = 3000

# Both programs run under this, which says when the window has been painted.
WATCH = """
import os, sys, time
from PySide6.QtCore import QEvent, QObject, QSettings, QStandardPaths, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

folder, linger = sys.argv.pop(1), int(sys.argv.pop(1))
QSettings.setDefaultFormat(QSettings.Format.IniFormat)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
QStandardPaths.setTestModeEnabled(True)
beats = []

def painted():
    print("numpy" in sys.modules, flush=True)
    heart = QTimer(watcher, interval=2, timerType=Qt.TimerType.PreciseTimer)
    heart.timeout.connect(lambda: beats.append(time.perf_counter()))
    heart.start()
    QTimer.singleShot(linger, leave)

def leave():
    beats.append(time.perf_counter())
    print(max((after - before for before, after in zip(beats, beats[1:])), default=0), flush=True)
    os._exit(0)

class Watcher(QObject):
    def eventFilter(self, window, event):
        if event.type() == QEvent.Type.Paint:
            window.removeEventFilter(self)
            QTimer.singleShot(0, painted)
        return False

def show(window, show=QMainWindow.show):
    window.installEventFilter(watcher)
    show(window)

watcher, QMainWindow.show = Watcher(), show
"""
EMPTY = "app = QApplication([]); w = QMainWindow(); w.resize(1280, 720); w.show(); app.exec()"
OURS = "from logit_desktop.gui.app import main; main()"


def start(program: str, linger_ms: int = 0) -> tuple[float, bool, float]:
    """The seconds until it is painted, whether numpy was loaded by then, and the longest stall."""
    # An installed app has its bytecode.
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", WATCH + program, folder, str(linger_ms)]
        began = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as child:
            has_numpy = child.stdout.readline().strip() == "True"
            return time.perf_counter() - began, has_numpy, float(child.stdout.readline())


def main() -> None:
    start(OURS, WARM_UP_MS)
    rounds = [(start(EMPTY)[0], start(OURS)[0]) for _ in range(ROUNDS)]
    empty, ours = map(min, zip(*rounds, strict=True))
    print(f"empty window {empty:.3f} s, Logit Desktop {ours:.3f} s: {ours / empty:.2f}x")
    _, has_numpy, stalls = zip(*(start(OURS, WARM_UP_MS) for _ in range(3)), strict=True)
    print(f"numpy is loaded {'before' if any(has_numpy) else 'after'} the start page is painted")
    print(f"longest stall after that: {', '.join(f'{1000 * each:.0f}' for each in stalls)} ms")
    sys.exit(ours > TARGET * empty)


if __name__ == "__main__":
    main()
