"""The whole job through the window, the command line and Python, from small files to large.

Run `python -m benchmarks.doors`. It needs a display.
"""

import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import logit_desktop
from benchmarks.desk import open_table, open_window, settle, wait_until, write_study
from benchmarks.timing import best_seconds
from logit_desktop.gui.window import MainWindow

# Rows, columns of numbers, and columns of categories.
SHAPES = ((200, 6, 2), (5_000, 13, 2), (1_000_000, 17, 2))


def logit(*arguments: object) -> None:
    command = [sys.executable, "-m", "logit_desktop.cli", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)


def train_until_results(window: MainWindow, seed: int) -> float:
    window.session.change(seed=seed)
    settle(window)
    began = time.perf_counter()
    window.train()
    wait_until(lambda: window.session.analysis)
    seconds = time.perf_counter() - began
    settle(window)
    return seconds


def time_doors(window: MainWindow, table: Path) -> dict[str, float]:
    model, scored = table.with_suffix(".logit"), table.with_suffix(".scored.csv")
    jobs = {
        "Python fit": partial(logit_desktop.fit, table, "died"),
        "logit fit": partial(logit, "fit", table, "--outcome", "died", "--save", model),
        "logit predict": partial(logit, "predict", model, table, "--out", scored),
    }
    open_table(window, table)
    trained = min(train_until_results(window, seed) for seed in (1, 2, 3))
    return {"Train to results": trained, **best_seconds(jobs, rounds=3)}


def main() -> None:
    with open_window() as (window, folder):
        for rows, numbers, categories in SHAPES:
            times = time_doors(window, write_study(folder / "study.csv", rows, numbers, categories))
            figures = ", ".join(f"{name} {seconds:.2f} s" for name, seconds in times.items())
            print(f"{rows:,} x {numbers + categories}: {figures}")


if __name__ == "__main__":
    main()
