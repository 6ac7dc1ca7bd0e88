"""The window's memory over 200 fits of 20,000 rows, each looked at on every page. Linux only.

It needs a display. Give another number of fits as the argument. What is resident swings from fit
to fit with the room that the allocator keeps, so each line sums up all the fits since the last.
"""

import os
import sys
from pathlib import Path
from statistics import median

from benchmarks.desk import open_window, settle, write_study
from logit_desktop.analysis.form import typical_case
from logit_desktop.gui.tabs import Tab

FITS, FITS_A_LINE = 200, 25
PAGES = (Tab.DATA, Tab.TRAINING, Tab.RESULTS, Tab.VALIDATION, Tab.PREDICT)


def resident_megabytes() -> float:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def main(fits: int = FITS) -> None:
    with open_window() as (window, folder):
        session = window.session
        window.files.open_path(write_study(folder / "study.csv", 20_000, 12, 3))
        settle(window)
        print("| Fits | Median MB | Lowest | Highest |")
        sizes = []
        for fit in range(1, fits + 1):
            session.change(seed=fit)
            window.train()
            settle(window)
            session.type_case(typical_case(session.model))
            for tab in PAGES:
                window.show_page(tab)
                settle(window)
            sizes.append(resident_megabytes())
            if fit % FITS_A_LINE == 0:
                figures = (f"{each(sizes):.0f}" for each in (median, min, max))
                print(f"| {fit} | {' | '.join(figures)} |", flush=True)
                sizes.clear()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
