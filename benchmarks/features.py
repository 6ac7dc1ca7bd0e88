"""Every finished feature as a job for `benchmarks.wide`, and the made-up studies that they use.

`python -m benchmarks.features NAME FILE` runs one through Python, and prints its seconds.
"""

import sys
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

import logit_desktop
from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.update import update
from logit_desktop.analysis.validation.validate import validate
from logit_desktop.jobs import finish


@dataclass(frozen=True)
class Study:
    numbers: int = 17
    levels: tuple[int, ...] = (5, 5)
    classes: int = 2
    gaps: float = 0.0
    # Of the commonest class.
    share: float = 0.7
    has_counts: bool = False
    has_patients: bool = False
    is_separated: bool = False

    def level_counts(self, rows: int) -> list[int]:
        return [min(count, rows // 20) for count in self.levels]

    def write(self, path: Path, rows: int, seed: int = 0) -> Path:
        """Correlated amounts in assorted units, some skewed, and levels of uneven sizes."""
        random, columns = np.random.default_rng([seed, rows]), {}
        shared, latent = random.normal(size=rows), random.logistic(size=rows)
        for n in range(self.numbers):
            amount = random.normal(size=rows) + 0.5 * shared
            latent += amount * random.normal() / self.numbers**0.5 * (n % 4 < 3)
            amount = np.exp(amount / 2) if n % 5 == 4 else amount + 6
            columns[f"x{n}"] = (amount * 10 ** (n % 3)).round(2)
            if self.gaps:
                columns[f"x{n}"][random.random(rows) < self.gaps] = np.nan
        for n, count in enumerate(self.level_counts(rows)):
            codes = (count * random.random(rows) ** 1.3).astype(int)
            latent += random.normal(0, 0.3, count)[codes]
            if self.is_separated:
                latent[codes == count - 1] -= 50
            columns[f"group{n}"] = pl.Series([f"ward {k}" for k in range(count)]).gather(codes)
        if self.has_counts:
            columns["people"] = random.integers(1, 6, rows)
        if self.has_patients:
            columns["patient"] = random.integers(0, rows // 4, rows)
        breaks = np.quantile(latent, np.linspace(self.share, 1, self.classes)[:-1])
        names = ["no", "yes"] if self.classes == 2 else list(range(self.classes))
        columns["died"] = pl.Series(names).gather(np.searchsorted(breaks, latent))
        pl.DataFrame(columns).fill_nan(None).write_csv(path)
        return path


def details(analysis: Analysis, path: Path) -> object:
    return logit_desktop.details(analysis)


def curves(analysis: Analysis, path: Path) -> object:
    return finish(validate(analysis, drawn=True))


def evaluation(analysis: Analysis, path: Path) -> object:
    return logit_desktop.recalibrate(logit_desktop.evaluate(analysis.model, path, by="group0"))


def updating(analysis: Analysis, path: Path) -> object:
    return finish(update(analysis.model, analysis.table))


@dataclass(frozen=True)
class Feature:
    choices: Mapping[str, Any] = field(default_factory=dict)
    study: Study = Study()
    # What is timed in place of the fit, once that is made.
    then: Callable[[Analysis, Path], object] | None = None


CLASSES = Study(classes=3, share=0.5)
NAMED = [f"x{n}" for n in range(17)] + ["group0", "group1"]
FEATURES = {
    "yes/no": Feature(),
    "rare events": Feature(study=Study(share=0.97)),
    "one-vs-all": Feature(study=CLASSES),
    "multinomial": Feature({"kind": "multinomial"}, CLASSES),
    "ordinal": Feature({"kind": "ordinal"}, CLASSES),
    "splines": Feature({"splines": ["x0", "x1", "x2"], "squares": ["x3"]}),
    "interactions": Feature({"interactions": ["x0:x1", "x2:group0"]}),
    "gaps left out": Feature(study=Study(gaps=0.01)),
    "gaps filled": Feature({"gaps": "fill-and-mark"}, Study(gaps=0.05)),
    "counts": Feature({"weights": "people"}, Study(has_counts=True)),
    "groups": Feature({"groups": "patient"}, Study(has_patients=True)),
    "latest rows": Feature({"test_latest": "x2"}),
    "separation": Feature(study=Study(is_separated=True)),
    "Firth": Feature({"penalty": "firth"}),
    "selection": Feature({"select": "backward"}),
    "ridge": Feature({"penalty": "ridge"}),
    "lasso": Feature({"penalty": "lasso"}),
    "profile intervals": Feature({"intervals": "profile"}),
    "10 folds": Feature({"folds": 10}),
    "20 resamples": Feature({"bootstrap": 20}),
    "20 resamples of splines": Feature({"bootstrap": 20, "splines": ["x0"]}),
    "cut-off by a rule": Feature({"choose_cutoff": "youden"}),
    "300 levels": Feature({"predictors": NAMED}, Study(levels=(5, 300))),
    "200 columns": Feature(study=Study(numbers=198)),
    "details": Feature(then=details),
    "details, multinomial": Feature({"kind": "multinomial"}, CLASSES, details),
    "curves and calibration": Feature(then=curves),
    "evaluate": Feature(then=evaluation),
    "update": Feature(then=updating),
    "update, multinomial": Feature({"kind": "multinomial"}, CLASSES, updating),
}


def prepared(name: str, path: Path) -> Callable[[], object]:
    feature, fit = FEATURES[name], logit_desktop.fit
    # Only the command line's times are to include starting up.
    fit(Study().write(path.with_suffix(".small.csv"), 1000), "died", test_fraction=0)
    if feature.then is None:
        return lambda: fit(path, "died", **feature.choices)
    analysis = fit(path, "died", **feature.choices)
    return lambda: feature.then(analysis, path)


if __name__ == "__main__":
    job = prepared(sys.argv[1], Path(sys.argv[2]))
    began = time.perf_counter()
    job()
    print(time.perf_counter() - began)
