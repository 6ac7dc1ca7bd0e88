"""`logit fit` and `logit predict` as whole processes, beside scripts that do the same with pandas.

The scripts run with each of pandas's two quick CSV readers, and the better figure counts.
`--growth` instead gives the peak memory of `logit predict` from 100,000 to 10,000,000 rows.
Peak memory is the largest resident set, as Linux and macOS report it.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

TARGET_SPEED, TARGET_MEMORY, MOST_GROWTH = 3, 0.5, 1.25
# As after an installation, modules are compiled once and not at every start.
ENVIRONMENT = {name: text for name, text in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
ENGINES = ("c", "pyarrow")
CATEGORIES = {
    "sex": ["female", "male"],
    "smoker": ["no", "yes"],
    "ward": ["Cardiology", "Intensive care", "Medicine", "Oncology", "Surgery"],
}

STATSMODELS_FIT = """
import sys
import pandas as pd
import statsmodels.api as sm

table = pd.read_csv(sys.argv[1], engine=sys.argv[2]).drop(columns="patient_id")
died = table.pop("died") == "yes"
table = sm.add_constant(pd.get_dummies(table, prefix_sep="=", drop_first=True, dtype=float))
result = sm.Logit(died, table).fit(disp=False)
print(pd.DataFrame({"estimate": result.params, "se": result.bse, "p": result.pvalues}).to_json())
"""
SKLEARN_TRAIN = """
import pickle, sys
import pandas as pd
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

table = pd.read_csv(sys.argv[1]).drop(columns="patient_id")
died = table.pop("died")
words = OneHotEncoder(drop="first", sparse_output=False), make_column_selector(dtype_include="str")
columns = make_column_transformer(words, remainder=StandardScaler())
exact = LogisticRegression(C=float("inf"), solver="newton-cholesky", tol=1e-10)
with open(sys.argv[2], "wb") as file:
    pickle.dump(make_pipeline(columns, exact).fit(table, died), file)
"""
# Reading the cells as text keeps them as written, and makes the script quicker too.
SKLEARN_PREDICT = f"""
import pickle, sys
import numpy as np
import pandas as pd

with open(sys.argv[1], "rb") as file:
    model = pickle.load(file)
table = pd.read_csv(sys.argv[2], engine=sys.argv[4], dtype=str)
numbers = {{name: float for name in model.feature_names_in_ if name not in {list(CATEGORIES)}}}
table["probability"] = model.predict_proba(table.astype(numbers))[:, 1]
table["prediction"] = np.where(table["probability"] >= 0.5, "yes", "no")
table.to_csv(sys.argv[3], index=False)
"""
# A child's peak includes that of the process that started it, so a small one stands between.
MEASURE = """
import os, sys, time
began = time.perf_counter()
child = os.posix_spawn(sys.executable, [sys.executable, *sys.argv[1:]], os.environ)
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - began, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
sys.exit(bool(status))
"""


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    printed: str = ""

    def __str__(self) -> str:
        return f"{self.seconds:5.2f} s {self.megabytes:6,.0f} MB"


def run(*arguments: object) -> Run:
    command = [sys.executable, "-S", "-c", MEASURE, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, env=ENVIRONMENT)
    if done.returncode:
        sys.exit(done.stderr)
    *printed, figures = done.stdout.splitlines()
    seconds, size = map(float, figures.split())
    return Run(seconds, size / 1e6, "\n".join(printed))


def logit(*arguments: object) -> tuple[object, ...]:
    return "-m", "logit_desktop.cli", *arguments


def in_turns(commands: Mapping[str, Sequence[object]], rounds: int) -> dict[str, Run]:
    """Taking turns exposes all to the same load on the machine."""
    turns = [{name: run(*each) for name, each in commands.items()} for _ in range(rounds)]
    best = {name: best_of([turn[name] for turn in turns]) for name in commands}
    for name, each in best.items():
        print(f"{name:34} {each}")
    return best


def best_of(runs: Sequence[Run]) -> Run:
    return Run(min(r.seconds for r in runs), min(r.megabytes for r in runs), runs[0].printed)


def write_patients(path: Path, rows: int) -> Path:
    """An ID, 12 correlated measurements on assorted scales, 3 counts, 3 categories, an outcome."""
    random = np.random.default_rng(0)
    weights = random.normal(size=12) / 12**0.5
    with path.open("wb") as file:
        for start in range(0, rows, 500_000):
            count = min(500_000, rows - start)
            labs = random.normal(size=(12, count)) + 0.5 * random.normal(size=count)
            columns = {"patient_id": pl.Series(np.arange(start, start + count) + 1)}
            for n, values in enumerate(labs):
                columns[f"lab{n}"] = pl.Series((values * 10 ** (n % 3) + 50).round(2))
            for n in range(3):
                columns[f"count{n}"] = pl.Series(random.poisson(8 + 20 * n, count))
            logits = weights @ labs - 1
            for name, levels in CATEGORIES.items():
                codes = random.integers(0, len(levels), count)
                columns[name], logits = pl.Series(levels).gather(codes), logits + 0.2 * codes
            died = random.random(count) < 1 / (1 + np.exp(-logits))
            columns["died"] = pl.Series(["no", "yes"]).gather(died.astype(int))
            pl.DataFrame(columns).write_csv(file, include_header=not start)
    return path


def compare_fits(table: Path, rounds: int) -> bool:
    references = [f"{name}={levels[0]}" for name, levels in CATEGORIES.items()]
    fit = logit("fit", table, "--outcome", "died", "--json", "--reference", *references)
    ours = {"logit fit": fit, "logit fit --test-fraction 0": (*fit, "--test-fraction", 0)}
    peers = {
        f"statsmodels, {each} reader": ("-c", STATSMODELS_FIT, table, each) for each in ENGINES
    }
    runs = in_turns(ours | peers, rounds)
    peer = best_of([runs[name] for name in peers])
    wanted = json.loads(peer.printed)["estimate"]
    for each in json.loads(runs["logit fit --test-fraction 0"].printed)["coefficients"]:
        if abs(each["estimate"] - wanted[each["term"].replace("(Intercept)", "const")]) > 1e-6:
            sys.exit(f"The weights of {each['term']} differ.")
    speed = peer.seconds / max(runs[name].seconds for name in ours)
    memory = max(runs[name].megabytes for name in ours) / peer.megabytes
    print(f"fit: {speed:.1f} times as fast (target: {TARGET_SPEED}),", end=" ")
    print(f"in {memory:.2f} of the memory (target: {TARGET_MEMORY})\n")
    return speed >= TARGET_SPEED and memory <= TARGET_MEMORY


def saved_model(folder: Path) -> Path:
    training, model = write_patients(folder / "training.csv", 20_000), folder / "risk.logit"
    choices = "--outcome", "died", "--test-fraction", 0, "--cutoff", 0.5, "--save", model
    run(*logit("fit", training, *choices))
    return model


def compare_predictions(table: Path, rounds: int) -> bool:
    folder = table.parent
    model, pickled = saved_model(folder), folder / "risk.pickle"
    run("-c", SKLEARN_TRAIN, folder / "training.csv", pickled)
    ours = {"logit predict": logit("predict", model, table, "--out", folder / "ours.csv")}
    script = "-c", SKLEARN_PREDICT, pickled, table
    peers = {f"scikit-learn, {each} reader": (*script, folder / each, each) for each in ENGINES}
    runs = in_turns(ours | peers, rounds)
    mine, theirs = (
        pl.read_csv(folder / name, infer_schema=False) for name in ("ours.csv", ENGINES[0])
    )
    gaps = mine["probability"].cast(pl.Float64) - theirs["probability"].cast(pl.Float64)
    if (gaps.abs() > 1e-6).any() or not mine[:, :-2].equals(theirs[:, :-2]):
        sys.exit("The scored files differ.")
    speed = min(runs[name].seconds for name in peers) / runs["logit predict"].seconds
    print(f"predict: {speed:.1f} times as fast (target: {TARGET_SPEED})\n")
    return speed >= TARGET_SPEED


def memory_stays_level(folder: Path) -> bool:
    model, peaks = saved_model(folder), []
    for rows in (100_000, 1_000_000, 10_000_000):
        table = write_patients(folder / "patients.csv", rows)
        scoring = run(*logit("predict", model, table, "--out", folder / "ours.csv"))
        print(f"logit predict, {rows:10,} rows  {scoring}")
        peaks.append(scoring.megabytes)
    return peaks[-1] <= MOST_GROWTH * peaks[-2]


def main() -> int:
    comparisons = {"fit": compare_fits, "predict": compare_predictions}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", choices=comparisons)
    parser.add_argument("--growth", action="store_true")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if asked.growth:
            return int(not memory_stays_level(Path(folder)))
        table = write_patients(Path(folder) / "patients.csv", asked.rows)
        print(f"{asked.rows:,} rows x 20 columns, best of {asked.rounds}")
        chosen = [asked.only] if asked.only else list(comparisons)
        are_met = [comparisons[name](table, asked.rounds) for name in chosen]
    return int(not all(are_met))


if __name__ == "__main__":
    sys.exit(main())
