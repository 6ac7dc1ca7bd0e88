"""How long a report takes in each format, once the model is validated. The target is 2 s.

Run `python -m benchmarks.report [ROWS ...]`. With `--window`, which takes a display, it is written
from the window, and the longest stall is given too. The target for that is 100 ms.
"""

import argparse
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import logit_desktop
from logit_desktop.report.document import FORMATS, write_report

TARGET_SECONDS = 2


def by_python(sizes: list[int]) -> bool:
    """The first report also loads Qt and the plots, as that of `logit fit --report` does."""
    is_met = True
    print("| Rows | " + " | ".join(FORMATS.values()) + " |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for rows in sizes:
            analysis = logit_desktop.fit(_study(Path(folder), rows), "died")
            seconds = []
            for suffix in FORMATS:
                began = time.perf_counter()
                write_report(analysis, Path(folder, f"report{suffix}"))
                seconds.append(time.perf_counter() - began)
            print(f"| {rows:,} | " + " | ".join(f"{each:.2f} s" for each in seconds) + " |")
            is_met &= max(seconds) < TARGET_SECONDS
    return is_met


def from_the_window(sizes: list[int]) -> None:
    from benchmarks.desk import open_table, open_window, settle
    from benchmarks.stalls import measure
    from logit_desktop.gui.hand_on import HandOn
    from logit_desktop.gui.reporting import start_report

    with open_window() as (window, folder):
        hand_on = window.findChild(HandOn)
        for rows in sizes:
            open_table(window, _study(folder, rows))
            window.train()
            settle(window)
            for suffix in FORMATS:
                path = folder / f"{rows}{suffix}"
                measure(window, f"{rows:,} rows, {suffix}", partial(start_report, hand_on, path))
                assert path.exists()


def _study(folder: Path, rows: int) -> Path:
    # In another process, since `desk` would load Qt here before the clock starts.
    path = folder / f"{rows}.csv"
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_write_study, path, rows).result()


def _write_study(path: Path, rows: int) -> Path:
    from benchmarks.desk import write_study

    return write_study(path, rows, 8, 2)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", type=int, default=[200, 20_000, 1_000_000])
    parser.add_argument("--window", action="store_true")
    asked = parser.parse_args()
    if asked.window:
        from_the_window(asked.rows)
        return 0
    return int(not by_python(asked.rows))


if __name__ == "__main__":
    sys.exit(main())
