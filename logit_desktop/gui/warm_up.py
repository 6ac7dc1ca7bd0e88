"""Loading what the first file will need, while the user is still choosing it."""

import gc
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from logit_desktop.gui.turns import in_turn
from logit_desktop.gui.work import loading_libraries
from logit_desktop.gui.worker import Worker

Step = Callable[[], object]

FIRST_MS, BETWEEN_MS = 50, 20


def warm_up(window: QWidget, builds: Sequence[Step]) -> None:
    """What needs no Qt is imported on a worker. The rest, and then `builds`, follow in pieces."""
    steps: list[Step] = [
        *(partial(_set_up_types, f"PySide6.{name}") for name in ("QtCore", "QtGui", "QtWidgets")),
        # It is due by now, and would otherwise fall in the middle of the longest piece.
        gc.collect,
        partial(import_module, "logit_desktop.plots.figure"),
        partial(import_module, "logit_desktop.gui.workspace"),
        *builds,
    ]

    def unless_closed(step: Step) -> Step:
        return lambda: window.isVisible() and step()

    def begin() -> None:
        rest = list(map(unless_closed, steps))
        Worker(window).start(loading_libraries(), lambda _: in_turn(window, rest, BETWEEN_MS))

    QTimer.singleShot(FIRST_MS, window, unless_closed(begin))


def _set_up_types(name: str) -> None:
    """PySide makes each type on first use, and importing pyqtgraph would use them all at once."""
    module = import_module(name)
    for attribute in dir(module):
        getattr(module, attribute)
