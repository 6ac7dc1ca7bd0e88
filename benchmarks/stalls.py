"""The longest that the window goes without answering, action by action. The target is 100 ms.

Run `python -m benchmarks.stalls [ROWS]`. It needs a display.
"""

import os
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer

from benchmarks.desk import open_window, pause, settle, write_study
from logit_desktop.gui import editing
from logit_desktop.gui.tabs import Tab
from logit_desktop.gui.window import MainWindow
from logit_desktop.messages import Cell


def measure(window: MainWindow, name: str, action: Callable[[], object]) -> None:
    beats = [time.perf_counter()]
    heart = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    heart.timeout.connect(lambda: beats.append(time.perf_counter()))
    heart.start()
    action()
    settle(window)
    took = time.perf_counter() - beats[0]
    pause(0.2)
    heart.stop()
    stall = max(after - before for before, after in pairwise(beats))
    print(f"{name:<22} done in {took:6.2f} s   longest stall {1000 * stall:4.0f} ms")


def main() -> None:
    rows = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000
    with open_window() as (window, folder):
        path = write_study(folder / "study.csv", rows, 17, 2)
        # Or the first write of the settings would wait for the disk to take that file.
        with path.open("ab") as file:
            os.fsync(file.fileno())
        session, step = window.session, partial(measure, window)
        step("open", partial(window.files.open_path, path))
        grid = window.workspace.page(Tab.DATA).grid
        step("scroll", grid.scrollToBottom)
        step("sort", partial(grid.horizontalHeader().sectionClicked.emit, 3))
        step("select all", grid.selectAll)
        step("edit a cell", partial(session.edit, editing.type_into(Cell("x1", 5), "51")))
        step("change the set-up", partial(session.change, test_fraction=0.3))
        step("train", window.train)
        for tab in Tab:
            if window.workspace.offers(tab):
                step(f"{tab} page", partial(window.show_page, tab))
        step("save the model", lambda: session.model.save(folder / "study.logit"))


if __name__ == "__main__":
    main()
