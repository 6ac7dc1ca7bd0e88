"""Work that only the window's thread can do, in pieces between which the window answers."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Qt, QTimer

TIMER_NAME = "turns"


def in_turn(owner: QObject, steps: Sequence[Callable[[], object]], pause_ms: int = 1) -> None:
    """The steps that are left go with their owner. A pause of 0 would keep clicks waiting."""
    left = list(steps)
    timer = QTimer(owner, singleShot=True, interval=pause_ms, timerType=Qt.TimerType.PreciseTimer)
    timer.setObjectName(TIMER_NAME)

    def step() -> None:
        left.pop(0)()
        if left:
            timer.start()
        else:
            timer.deleteLater()

    timer.timeout.connect(step)
    timer.start()
