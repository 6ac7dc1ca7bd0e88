"""Time reading, checking and typing a clean CSV against a bare `polars.read_csv`.

Also time three harder files, and the longest pause that reading forces on another thread.

`--growth` instead times 100,000 to 10,000,000 rows.
"""

import argparse
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from logit_desktop.data.reading import read_table
from logit_desktop.data.table import Table
from logit_desktop.jobs import finish

TARGET_RATIO = 3
# For ten times the rows.
MOST_GROWTH = 13
TICK_SECONDS = 0.002


def clinical_table(rows: int) -> pl.DataFrame:
    """Twenty columns: a patient number, measurements, counts, categories and an outcome."""
    random = np.random.default_rng(0)
    wards = ["Cardiology", "Intensive care", "Medicine", "Surgery"]
    return pl.DataFrame(
        {"patient": np.arange(1, rows + 1)}
        | {f"lab{n}": random.normal(50, 10, rows).round(2 + n % 3) for n in range(12)}
        | {f"count{n}": random.poisson(3 + 20 * n, rows) for n in range(3)}
        | {
            "sex": random.choice(["female", "male"], rows),
            "ward": random.choice(wards, rows),
            "smoker": random.choice(["no", "yes"], rows),
            "died": random.choice(["no", "yes"], rows),
        }
    )


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def longest_pause(work: Callable[[], object]) -> float:
    """The longest wait of a ticking thread, such as the window's, while `work` runs beside it."""
    worker = threading.Thread(target=work)
    worker.start()
    pauses = [0.0]
    while worker.is_alive():
        pauses.append(seconds(partial(time.sleep, TICK_SECONDS)))
    return max(pauses)


def write_files(folder: Path, table: pl.DataFrame) -> dict[str, Path]:
    names = ("clean", "decimal commas", "text IDs, CRLF", "200 x 2,000")
    clean, commas, windows, wide = paths = [folder / f"{n}.csv" for n in range(len(names))]
    table.write_csv(clean)
    table.write_csv(commas, separator=";", decimal_comma=True)
    with_ids = table.with_columns(patient=pl.format("P{}", "patient"))
    with_ids.write_csv(windows, line_terminator="\r\n")
    copies = [table.head(200).select(pl.all().name.suffix(f"_{n}")) for n in range(100)]
    pl.DataFrame([column for copy in copies for column in copy]).write_csv(wide)
    for path in (clean, commas, windows):
        if read(path)["lab0"].text(table.height - 1) != f"{table['lab0'][-1]:g}":
            sys.exit("The table was misread.")
    return dict(zip(names, paths, strict=True))


def read(path: Path) -> Table:
    return finish(read_table(path)).table


def grows_linearly(folder: Path) -> bool:
    path, part, times = folder / "long.csv", clinical_table(100_000), []
    for copies in (1, 10, 100):
        with path.open("wb") as file:
            for copy in range(copies):
                part.write_csv(file, include_header=not copy)
        times.append(min(seconds(partial(read, path)) for _ in range(2)))
        print(f"{copies * part.height:10,} rows {times[-1]:6.2f} s")
    return times[-1] <= MOST_GROWTH * times[-2]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--growth", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if arguments.growth:
            return int(not grows_linearly(Path(folder)))
        paths = write_files(Path(folder), clinical_table(arguments.rows))
        jobs: dict[str, Callable[[], object]] = {"polars": partial(pl.read_csv, paths["clean"])}
        jobs |= {name: partial(read, path) for name, path in paths.items()}
        # Taking turns exposes all to the same load on the machine.
        turns = [list(map(seconds, jobs.values())) for _ in range(arguments.repeats)]
        pause = min(longest_pause(jobs["text IDs, CRLF"]) for _ in range(3))
    best = dict(zip(jobs, map(min, zip(*turns, strict=True)), strict=True))
    ratio = best["clean"] / best["polars"]
    print(f"{arguments.rows:,} rows x 20 columns, best of {arguments.repeats}")
    for name, taken in best.items():
        print(f"{name:16} {taken:.3f} s")
    print(f"clean / polars   {ratio:.2f} (target: at most {TARGET_RATIO})")
    print(f"longest pause    {pause * 1000:.0f} ms")
    return int(ratio > TARGET_RATIO)


if __name__ == "__main__":
    sys.exit(main())
