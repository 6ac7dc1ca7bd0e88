"""Every finished feature at several sizes, through Python and the command line.

Each job runs in a fresh process. Python's seconds include reading the file, and the command line's
also starting up. `benchmarks.stalls` and `benchmarks.doors` time the window.
"""

import argparse
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from benchmarks.features import FEATURES, Feature, Study
from benchmarks.whole_process import logit, run

ROWS = (200, 20_000, 1_000_000)
# A model of more is refused, or needs more memory than most computers have.
MOST_CELLS = 400_000_000
THROUGH_COMMAND_LINE = ("yes/no", "multinomial", "splines", "selection", "10 folds")


def flags(feature: Feature) -> Iterator[object]:
    for name, value in feature.choices.items():
        yield f"--{name.replace('_', '-')}"
        yield from value if isinstance(value, list) else [value]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="FEATURE", help=", ".join(FEATURES))
    parser.add_argument("--rows", type=int, nargs="+", default=ROWS)
    parser.add_argument("--seed", type=int, default=0, help="for other made-up studies")
    asked = parser.parse_args()
    print("| Feature |", " | ".join(f"{rows:,} rows" for rows in asked.rows), "|")
    print("|---" * (1 + len(asked.rows)) + "|")
    with tempfile.TemporaryDirectory() as folder:

        @cache
        def file_of(study: Study, rows: int) -> Path:
            return study.write(Path(folder) / f"{hash(study)}-{rows}.csv", rows, asked.seed)

        def cell(name: str, rows: int, is_command: bool) -> str:
            feature = FEATURES[name]
            weights = feature.study.numbers + sum(feature.study.level_counts(rows))
            if weights >= rows or weights * rows > MOST_CELLS:
                return "–"
            path = file_of(feature.study, rows)
            if is_command:
                done = run(*logit("fit", path, "--outcome", "died", *flags(feature)))
            else:
                done = run("-m", "benchmarks.features", name, path)
            seconds = done.seconds if is_command else float(done.printed)
            return f"{seconds:.2f} s, {done.megabytes:,.0f} MB"

        for name in asked.names or FEATURES:
            for is_command in (False, True)[: 1 + (name in THROUGH_COMMAND_LINE)]:
                cells = " | ".join(cell(name, rows, is_command) for rows in asked.rows)
                print(f"| {name}{', by `logit fit`' * is_command} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
