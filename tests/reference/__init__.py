"""Public data sets, and the answers that R gives for them."""

import csv
import json
from pathlib import Path

import logit_desktop

FOLDER = Path(__file__).parent


def data_file(name):
    return FOLDER / "data" / f"{name}.csv"


def expected(name):
    return json.loads((FOLDER / "expected" / f"{name}.json").read_text(encoding="utf-8"))


def columns_of(name):
    """A table's cells as text, by column."""
    with data_file(name).open(newline="", encoding="utf-8") as file:
        header, *rows = csv.reader(file)
    return {column: [row[place] for row in rows] for place, column in enumerate(header)}


def fit_as_r(name, **choices):
    """Our fit of a reference case, on all rows, with R's answers for it."""
    case = expected(name)
    asked = {"predictors": case["predictors"], "reference": case["reference"], "test_fraction": 0}
    asked |= {key: case.get(key) for key in ("event", "weights", "levels", "interactions")}
    analysis = logit_desktop.fit(FOLDER / case["data"], case["outcome"], **asked | choices)
    return analysis, case
