"""Saving and opening a project, and keeping its recovery copy. The longest stall may be 100 ms.

Run `python -m benchmarks.project [ROWS ...]`. It needs a display.
"""

import os
import sys
from functools import partial
from pathlib import Path

from benchmarks.desk import open_window, settle, write_study
from benchmarks.stalls import measure
from logit_desktop.analysis import table_edits
from logit_desktop.gui.window import MainWindow
from logit_desktop.storage.recovery_copy import CopyWriter


def run(window: MainWindow, folder: Path, rows: int) -> None:
    session, saving, step = window.session, window.files.saving, partial(measure, window)
    table, path = write_study(folder / "study.csv", rows, 17, 2), folder / "study.logitproj"
    with table.open("ab") as file:
        os.fsync(file.fileno())
    session.begin(None)
    for action in (partial(window.files.open_path, table), partial(session.train, False)):
        action()
        settle(window)
    print(f"\n{rows:,} rows x 20 columns, trained and validated")
    step("save", partial(saving.save_project_as, path))
    print(f"{'':<22} {path.stat().st_size / 1e6:.1f} MB")
    step("open", partial(window.files.open_path, path))
    copy, writer = folder / f"copy of {rows}", CopyWriter()
    copy.mkdir()

    def keep_copy() -> None:
        session.run(writer.writing(saving.project, copy), lambda _: None)

    step("first recovery copy", keep_copy)
    session.change(seed=1)
    settle(window)
    step("after a new set-up", keep_copy)
    session.edit(table_edits.SetCell("x1", 5, "51"))
    settle(window)
    step("after a cell edit", keep_copy)


def main() -> None:
    with open_window() as (window, folder):
        for rows in list(map(int, sys.argv[1:])) or (200, 20_000, 1_000_000):
            run(window, folder, rows)


if __name__ == "__main__":
    main()
