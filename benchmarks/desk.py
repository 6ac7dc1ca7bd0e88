"""A real window for the benchmarks to work, and tables for it to open."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import polars as pl
import shiboken6
from PySide6.QtCore import QEventLoop, QSettings, QTimer
from PySide6.QtWidgets import QApplication

from logit_desktop.gui.app import configure
from logit_desktop.gui.window import MainWindow
from logit_desktop.gui.worker import Worker


@contextmanager
def open_window() -> Iterator[tuple[MainWindow, Path]]:
    """The window at 1280 x 720, with settings of its own, and a scratch folder."""
    with tempfile.TemporaryDirectory() as folder:
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        configure(QApplication([]))
        window = MainWindow(Path(folder) / "recovery")
        window.showNormal()
        window.resize(1280, 720)
        pause(1.5)
        yield window, Path(folder)
        window.session.begin(None)
        window.close()
        shiboken6.delete(window)


def wait_until(condition: Callable[[], object]) -> None:
    loop, timer = QEventLoop(), QTimer(interval=10)
    timer.timeout.connect(lambda: condition() and loop.quit())
    timer.start()
    loop.exec()
    timer.stop()


def pause(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def settle(window: MainWindow) -> None:
    for _ in range(2):
        workers = window.findChildren(Worker)
        wait_until(lambda workers=workers: not any(each.is_busy for each in workers))


def open_table(window: MainWindow, path: Path) -> None:
    """Whatever is open goes first, or a question about saving it would keep it in place."""
    window.session.begin(None)
    window.files.open_path(path)
    settle(window)
    assert window.session.work.path == path


def write_study(path: Path, rows: int, numbers: int, categories: int = 0) -> Path:
    """Correlated amounts in assorted units, categories of five levels, and a yes/no outcome."""
    random = np.random.default_rng(rows + numbers)
    amounts = random.normal(size=(numbers, rows)) + 0.5 * random.normal(size=rows)
    logits = random.normal(size=numbers) @ amounts / numbers**0.5 - 1
    columns = {f"x{n}": (amounts[n] * 10 ** (n % 3) + 50).round(2) for n in range(numbers)}
    table = pl.DataFrame(columns)
    for n in range(categories):
        levels = pl.Series(f"group{n}", ["north", "east", "south", "west", "centre"])
        table = table.with_columns(levels.gather(random.integers(0, 5, rows)))
    died = random.random(rows) < 1 / (1 + np.exp(-logits))
    table.with_columns(pl.Series("died", ["no", "yes"]).gather(died.astype(int))).write_csv(path)
    return path
