"""A made-up ward, and a model of every kind and with every kind of term to hand on."""

import csv
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

import logit_desktop

GRADES = ["mild", "moderate", "severe"]
AWKWARD = ["<b>x</b>", "</script>", 'O\'Brien "A"', "=1+1", "__proto__"]


def _ward(count=400):
    random = np.random.default_rng(7)
    age, dose = random.integers(20, 91, count), random.lognormal(1, 0.6, count).round(2)
    site = random.choice(["east", "north", "west"], count)
    z = 0.06 * (age - 55) + 0.9 * np.log(dose) - 1 + 0.8 * (site == "west")
    rows = pd.DataFrame({"age": age, "dose": dose, "site": site})
    rows["died"] = np.where(z + random.logistic(size=count) > 0, "yes", "no")
    rows["grade"] = np.take(GRADES, np.digitize(z + random.logistic(size=count), [-0.7, 1.1]))
    rows["marker"] = (rows.dose + random.normal(5, 1, count)).round(1).mask(age % 7 == 0)
    rows["smokes"] = pd.Series(random.choice(["no", "no", "yes"], count)).mask(age % 9 == 0)
    return rows


WARD = _ward()
_YES_NO = {"outcome": "died", "event": "yes", "predictors": ["age", "dose", "site"]}
_GRADED = {"outcome": "grade", "levels": GRADES, "predictors": ["age", "dose", "site"]}
_GAPPY = _YES_NO | {"predictors": ["age", "marker", "smokes"]}
SET_UPS = {
    "binary": _YES_NO | {"cutoff": 0.55, "undecided": 0.1},
    "spline": _YES_NO | {"splines": ["age"], "knots": 5, "normalize": "none"},
    "interaction": _YES_NO | {"interactions": ["age:site", "age:dose"], "coding": "effect"},
    "log and square": _YES_NO | {"logs": ["dose"], "squares": ["age"], "normalize": "min-max"},
    "curved interaction": _YES_NO
    | {"splines": ["age"], "knots": 3, "logs": ["dose"], "interactions": ["age:dose"]},
    "gaps filled": _GAPPY | {"gaps": "fill"},
    "gaps marked": _GAPPY | {"gaps": "fill-and-mark"},
    "one-vs-all": _GRADED | {"kind": "one-vs-all"},
    "cascade": _GRADED | {"kind": "one-vs-all", "rule": "cascade"},
    "multinomial": _GRADED | {"kind": "multinomial"},
    "ordinal": _GRADED | {"kind": "ordinal"},
}


def model_of(columns, **choices):
    """Trained on all rows, and not validated, unless the choices say otherwise."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rows.csv")
        pd.DataFrame(columns).to_csv(path, index=False, quoting=csv.QUOTE_NONNUMERIC)
        return logit_desktop.fit(path, **{"test_fraction": 0} | choices).model


@cache
def ward_model(name):
    return model_of(WARD, **SET_UPS[name])


@cache
def awkward_model():
    """Its columns, levels and classes all go by names that mean something to HTML or SQL."""
    random = np.random.default_rng(3)
    *numbers, category, outcome = AWKWARD[4], *AWKWARD[:4]
    columns = {name: random.normal(size=200).round(2) for name in numbers}
    columns |= {name: random.choice(AWKWARD, 200) for name in (category, outcome)}
    return model_of(columns, outcome=outcome, kind="multinomial", predictors=[*numbers, category])
