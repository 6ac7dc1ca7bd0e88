"""The longest that the window goes without answering, action by action. The target is 100 ms.

Run `python -m benchmarks.stalls`. It needs a display.
"""

import argparse
import os
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt, QTimer
from PySide6.QtWidgets import QPushButton, QTabBar, QWidget

from benchmarks.desk import open_window, pause, settle
from benchmarks.features import Study
from logit_desktop.analysis import table_edits
from logit_desktop.gui.tabs import Tab
from logit_desktop.gui.widgets.fields import Choice
from logit_desktop.gui.window import MainWindow
from logit_desktop.model.spec import CutoffRule, Kind

TARGET_MS = 100
Steps = Iterator[tuple[str, Callable[[], object]]]


def measure(window: MainWindow, name: str, action: Callable[[], object]) -> float:
    beats = [time.perf_counter()]
    heart = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    heart.timeout.connect(lambda: beats.append(time.perf_counter()))
    heart.start()
    action()
    settle(window)
    took = time.perf_counter() - beats[0]
    pause(0.1)
    heart.stop()
    stall = 1000 * max(after - before for before, after in pairwise(beats))
    print(f"{name:<40} done in {took:6.2f} s   longest stall {stall:4.0f} ms", flush=True)
    return stall


def trigger(widget: QWidget, text: str) -> None:
    next(each for each in widget.actions() if each.text().replace("&", "") == text).trigger()


def choose(parent: QWidget, name: str, place: int) -> None:
    choices = parent.findChildren(Choice)
    next(each for each in choices if each.accessibleName() == name).setCurrentIndex(place)


def on_the_table(window: MainWindow) -> Steps:
    session, page = window.session, window.workspace.page(Tab.DATA)
    grid, cells = page.grid, page.grid.cells
    yield "scroll", grid.scrollToBottom
    yield "sort", partial(grid.horizontalHeader().sectionClicked.emit, 3)
    yield "normalized values", partial(choose, page, "Values shown", 1)
    yield "raw values", partial(choose, page, "Values shown", 0)
    yield "select all", grid.selectAll
    yield "copy all, which is refused", partial(trigger, grid, "Copy")
    most = QItemSelection(cells.index(0, 1), cells.index(min(cells.rowCount(), 10_000) - 1, 20))
    grid.selectionModel().select(most, QItemSelectionModel.SelectionFlag.ClearAndSelect)
    yield "copy 10,000 rows", partial(trigger, grid, "Copy")
    yield "leave those rows out", partial(trigger, grid, "Leave These Rows Out of the Model")
    yield "edit a cell", partial(session.edit, table_edits.SetCell("x1", 5, "51"))
    yield "undo", session.history.undo
    yield "change the set-up", partial(session.change, seed=1)


def through_the_pages(window: MainWindow) -> Steps:
    yield "train", window.train
    for tab in filter(window.workspace.offers, Tab):
        yield f"{tab}", partial(window.show_page, tab)
        for bar in filter(QTabBar.isVisible, window.workspace.page(tab).findChildren(QTabBar)):
            for place in filter(bar.isTabVisible, range(1, bar.count())):
                yield f"{tab}, {bar.tabText(place)}", partial(bar.setCurrentIndex, place)
            bar.setCurrentIndex(0)


def after_training(window: MainWindow) -> Steps:
    session = window.session
    if session.work.spec.kind is Kind.BINARY:
        window.show_page(Tab.VALIDATION)
        window.workspace.page(Tab.VALIDATION).findChild(QTabBar).setCurrentIndex(1)
        settle(window)
        yield "type a cut-off", partial(session.decide, "cutoff", 0.3)
        buttons = window.workspace.page(Tab.VALIDATION).findChildren(QPushButton)
        yield "choose it by a rule", next(each for each in buttons if each.text() == "Choose").click
        yield "change the rule", partial(session.change, cutoff_rule=CutoffRule.COST)
    else:
        window.show_page(Tab.CLASSES)
        page = window.workspace.page(Tab.CLASSES)
        yield "scroll the tree", page.tree.scrollToBottom
        yield "list the wrong answers", partial(choose, page, "Show", 2)
        yield "change the rule", partial(choose, page, "Rule", 1)


def steps(window: MainWindow, folder: Path, study: Study, rows: int) -> Steps:
    path = study.write(folder / "study.csv", rows)
    # Or the first write of the settings would wait for the disk to take that file.
    with path.open("ab") as file:
        os.fsync(file.fileno())
    yield "open", partial(window.files.open_path, path)
    if study.classes == 2:
        yield from on_the_table(window)
    yield from through_the_pages(window)
    yield from after_training(window)
    yield "save the model", lambda: window.session.model.save(folder / "study.logit")
    project = folder / "study.logitproj"
    yield "save the project", partial(window.files.saving.save_project_as, project)
    window.session.change(per={"x0": 10})
    settle(window)
    yield "save it again, by Ctrl+S", window.files.saving.save
    window.session.begin(None)
    yield "open the project", partial(window.files.open_path, project)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--classes", type=int, nargs="+", default=(2, 3))
    asked, stalls = parser.parse_args(), []
    with open_window() as (window, folder):
        for classes in asked.classes:
            print(f"{asked.rows:,} rows, {classes} classes")
            study = Study(classes=classes, share=0.5)
            stalls += [measure(window, *step) for step in steps(window, folder, study, asked.rows)]
            window.session.begin(None)
    print(f"The longest stall is {max(stalls):.0f} ms (target: under {TARGET_MS}).")
    return int(max(stalls) >= TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
