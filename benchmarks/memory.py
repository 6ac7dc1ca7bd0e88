"""The window's memory over 200 fits of 20,000 rows, each looked at on every page. Linux only.

It needs a display.
"""

import os
from pathlib import Path

from benchmarks.desk import open_window, settle, write_study
from logit_desktop.analysis.form import typical_case
from logit_desktop.gui.tabs import Tab

FITS = 200
PAGES = (Tab.DATA, Tab.TRAINING, Tab.RESULTS, Tab.VALIDATION, Tab.PREDICT)


def resident_megabytes() -> float:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def main() -> None:
    with open_window() as (window, folder):
        session = window.session
        window.files.open_path(write_study(folder / "study.csv", 20_000, 12, 3))
        settle(window)
        print("| Fits | MB |")
        for fit in range(1, FITS + 1):
            session.change(seed=fit)
            window.train()
            settle(window)
            session.type_case(typical_case(session.model))
            for tab in PAGES:
                window.show_page(tab)
                settle(window)
            if fit == 1 or fit % 25 == 0:
                print(f"| {fit} | {resident_megabytes():.0f} |", flush=True)


if __name__ == "__main__":
    main()
