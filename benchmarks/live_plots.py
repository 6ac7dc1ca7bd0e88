"""Five optimizers racing: frames a second, and how much drawing slows them.

Run `python -m benchmarks.live_plots`. It needs a display.
"""

import time
from statistics import median

from PySide6.QtCore import QEvent, QObject

from benchmarks.desk import open_table, open_window, pause, settle, write_study
from logit_desktop.analysis.validation.scheme import Scheme
from logit_desktop.gui.tabs import Tab
from logit_desktop.gui.window import MainWindow

ENDLESS = {"steps": 100_000_000}
RACERS = (
    ("gd", ENDLESS | {"rate": 1e-4}),
    ("sgd", ENDLESS | {"rate": 1e-6}),
    ("smooth-sgd", ENDLESS),
    ("offset-search", ENDLESS | {"rate": 1e-4, "offset_step": 1e-4}),
    ("swarm", ENDLESS),
)
SHAPES = ((500, 8), (20_000, 20))
SECONDS, ROUNDS = 2.0, 9


class PaintCounter(QObject):
    count = 0

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.count += event.type() == QEvent.Type.Paint
        return False


def race_for_a_while(window: MainWindow, tab: Tab, paints: PaintCounter) -> tuple[float, float]:
    """Steps a second and frames a second, with this page in view."""
    session = window.session
    session.start_race(RACERS)
    window.show_page(tab)
    pause(0.7)
    run = session.attempts[2].class_runs[0].run
    began, steps, frames = time.perf_counter(), run.last.number, paints.count
    pause(SECONDS)
    seconds = time.perf_counter() - began
    rates = (run.last.number - steps) / seconds, (paints.count - frames) / seconds
    session.worker.stop()
    settle(window)
    return rates


def main() -> None:
    with open_window() as (window, folder):
        paints = PaintCounter()
        window.workspace.page(Tab.TRAINING).playback.caption.installEventFilter(paints)
        for rows, columns in SHAPES:
            open_table(window, write_study(folder / f"{rows}.csv", rows, columns))
            # With test rows, there are two boundary plots to draw.
            window.session.change(**Scheme.SHARE.changes)
            rounds = [
                [race_for_a_while(window, tab, paints) for tab in (Tab.DATA, Tab.TRAINING)]
                for _ in range(ROUNDS)
            ]
            slowdown = median(1 - drawn[0] / hidden[0] for hidden, drawn in rounds)
            frames = median(drawn[1] for _, drawn in rounds)
            print(
                f"{rows:,} x {columns}: {frames:.1f} frames a second (target 30); "
                f"training {100 * slowdown:.0f} % slower than with the plots hidden (target 20)"
            )


if __name__ == "__main__":
    main()
