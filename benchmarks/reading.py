"""Time reading, checking and typing a clean CSV against a bare `polars.read_csv`.

Run it from the project's root: python benchmarks/reading.py [--rows N] [--repeats N]
"""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl

from logit_desktop.data.reading import read_table
from logit_desktop.jobs import finish

TARGET_RATIO = 3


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


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=7)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "clean.csv"
        expected = clinical_table(arguments.rows)
        expected.write_csv(path)
        table = finish(read_table(path)).table
        if table["lab0"].text(arguments.rows - 1) != f"{expected['lab0'][-1]:g}":
            sys.exit("The table was misread.")
        # Taking turns exposes both to the same load on the machine.
        pairs = [
            (seconds(lambda: pl.read_csv(path)), seconds(lambda: finish(read_table(path))))
            for _ in range(arguments.repeats)
        ]
    bare, checked = map(min, zip(*pairs, strict=True))
    print(f"{arguments.rows:,} rows x {expected.width} columns, best of {arguments.repeats}")
    print(f"polars.read_csv  {bare:.3f} s")
    print(f"read_table       {checked:.3f} s")
    print(f"ratio            {checked / bare:.2f} (target: at most {TARGET_RATIO})")
    return int(checked > TARGET_RATIO * bare)


if __name__ == "__main__":
    sys.exit(main())
