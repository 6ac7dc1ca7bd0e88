"""Real tables in which the classes are separated, and which therefore get Firth's method.

The seconds are those of `logit_desktop.fit` with its defaults: reading, checks, intervals and
validation. The tables are those that come with scikit-learn.
"""

import tempfile
import time
from pathlib import Path

import polars as pl
from sklearn import datasets

import logit_desktop

MODELS = (
    ("iris", "one-vs-all"),
    ("iris", "multinomial"),
    ("wine", "one-vs-all"),
    ("wine", "multinomial"),
    ("breast_cancer", "binary"),
    ("digits", "one-vs-all"),
)


def write_table(name: str, folder: Path) -> Path:
    loaded, path = getattr(datasets, f"load_{name}")(), folder / f"{name}.csv"
    table = pl.DataFrame(loaded.data, [str(each) for each in loaded.feature_names])
    table.with_columns(kind=pl.Series([f"kind {each}" for each in loaded.target])).write_csv(path)
    return path


def main() -> None:
    print("| Table | Model | Rows x terms | Intervals | Seconds |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        # So that no table is charged for loading the libraries.
        logit_desktop.fit(write_table("iris", Path(folder)), "kind")
        for name, kind in MODELS:
            path, began = write_table(name, Path(folder)), time.perf_counter()
            analysis = logit_desktop.fit(path, "kind", kind=kind)
            seconds = time.perf_counter() - began
            assert analysis.attempt.has_firth
            shape = f"{analysis.table.row_count:,} x {len(analysis.model.encoder.terms)}"
            intervals = "profile" if analysis.is_profiled else "Wald"
            print(f"| {name} | {kind} | {shape} | {intervals} | {seconds:.1f} |", flush=True)


if __name__ == "__main__":
    main()
