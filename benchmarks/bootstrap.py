"""200 bootstrap resamples beside `rms::validate`. It needs Rscript, with the rms package.

Run `python -m benchmarks.bootstrap [path to Rscript]`. The two take turns, and each one's best
time counts. Neither time includes starting up, reading the data or the first fit.
"""

import argparse
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.timing import best_seconds
from logit_desktop import engine
from logit_desktop.arrays import Mask, Matrix
from logit_desktop.jobs import finish
from logit_desktop.stats.bootstrap import CorrectedScores, bootstrap, correct_optimism
from tests.stats.cases import reference

RESAMPLES = 200
TARGET = 30
R_PROGRAM = """
arguments <- commandArgs(TRUE)
table <- read.csv(arguments[1], header = FALSE)
model <- rms::lrm(V1 ~ ., table, x = TRUE, y = TRUE)
invisible(rms::validate(model, B = 3))
set.seed(0)
seconds <- system.time(found <- rms::validate(model, B = as.integer(arguments[2])))[["elapsed"]]
cat(seconds, found["Dxy", "index.corrected"] / 2 + 0.5, found["Slope", "index.corrected"])
"""


def tables() -> Iterator[tuple[str, Matrix, Mask]]:
    births = reference("birthwt")
    yield "birth weight", births.features, births.is_event
    random = np.random.default_rng(0)
    features = random.normal(size=(5000, 15))
    risks = engine.sigmoid(features @ random.normal(size=15) * 0.4 - 1)
    yield "5,000 x 15", features, random.random(5000) < risks


def compare(name: str, features: Matrix, is_event: Mask, rscript: str, rounds: int) -> None:
    weights = engine.fit(features, is_event).weights

    def validate() -> CorrectedScores:
        found = finish(bootstrap(features, is_event, weights, RESAMPLES, seed=0))
        assert found is not None
        return correct_optimism(found.apparent, found.resamples)

    ours, theirs = [], []
    with tempfile.TemporaryDirectory() as folder:
        table, program = Path(folder, "table.csv"), Path(folder, "validate.R")
        np.savetxt(table, np.column_stack([is_event, features]), delimiter=",")
        program.write_text(R_PROGRAM, encoding="utf-8")
        for _ in range(rounds):
            printed = subprocess.check_output([rscript, program, table, str(RESAMPLES)], text=True)
            seconds, auc, slope = map(float, printed.split()[-3:])
            theirs.append(seconds)
            ours.append(best_seconds({name: validate}, rounds=3)[name])
    corrected = validate()
    assert corrected.auc is not None and corrected.slope is not None
    print(
        f"{name}: {min(ours) * 1000:.1f} ms against {min(theirs) * 1000:.0f} ms, "
        f"{min(theirs) / min(ours):.0f} times faster (target {TARGET}). "
        f"Corrected AUC {corrected.auc.corrected:.4f} against {auc:.4f}, "
        f"slope {corrected.slope.corrected:.3f} against {slope:.3f}."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rscript", nargs="?", default="Rscript")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    rscript = shutil.which(arguments.rscript)
    if rscript is None:
        parser.error(f"{arguments.rscript} was not found. Give the path to Rscript.")
    for name, features, is_event in tables():
        compare(name, features, is_event, rscript, arguments.rounds)


if __name__ == "__main__":
    main()
