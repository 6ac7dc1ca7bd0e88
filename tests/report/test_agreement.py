"""Every way of asking a model gives the same answer, and it is the one that statsmodels gives."""

import csv
from functools import cache

import numpy as np
import pandas as pd
import pytest

import logit_desktop
from logit_desktop.analysis.form import read_form
from tests.report.database import scored_in_sqlite
from tests.report.ward import GRADES, SET_UPS, ward_model
from tests.report.ward_by_statsmodels import own_probabilities

SAME = {"abs": 1e-9}
# Two fits by different code.
CLOSE = {"abs": 1e-6}
# Below the first knot, among the knots, and past both the last knot and the training range.
CASES = [
    {"age": "21", "dose": "0.8", "site": "east", "marker": "6.5", "smokes": ""},
    {"age": "58.5", "dose": "2.9", "site": "north", "marker": "", "smokes": "yes"},
    {"age": "97", "dose": "6", "site": "west", "marker": "12", "smokes": "no"},
]
TABLE = pd.DataFrame(CASES).replace("", None).astype({"age": float, "dose": float, "marker": float})

every_model = pytest.mark.parametrize("name", SET_UPS)


@cache
def in_the_form(name):
    return [read_form(ward_model(name), case).prediction for case in CASES]


def limits_in_the_form(name, case):
    """[class, 2], for each class with a probability of its own."""
    model = ward_model(name)
    inputs = {column: np.array([x]) for column, x in read_form(model, case).values.items()}
    return np.hstack(model.limits(inputs))


def as_columns(name, prediction):
    if len(prediction.probabilities) == 2:
        return {"probability": prediction.probability, "prediction": prediction.prediction}
    columns = {f"probability_{each}": p for each, p in prediction.probabilities.items()}
    if name == "cascade":
        columns |= {
            f"own_probability_{each}": p for each, p in prediction.own_probabilities.items()
        }
    return columns | {"prediction": prediction.prediction}


def answer_by_the_rule(name, own):
    if name == "binary":
        return "yes" if own[0] >= 0.65 else "Undecided" if own[0] >= 0.45 else "no"
    if name == "cascade":
        return next(
            (each for each, p in zip(GRADES, own, strict=True) if p > 0.5), "Not recognized"
        )
    return GRADES[own.argmax()] if len(own) > 1 else "yes" if own[0] >= 0.5 else "no"


@every_model
def test_the_form_gives_what_statsmodels_gives(name):
    for case, ours, theirs in zip(
        CASES, in_the_form(name), own_probabilities(name, TABLE), strict=True
    ):
        own = theirs[:, 0]
        shares = own / own.sum() if len(own) > 1 else [1 - own[0], own[0]]
        assert list(ours.own_probabilities.values()) == pytest.approx(own, **CLOSE)
        assert list(ours.probabilities.values()) == pytest.approx(shares, **CLOSE)
        assert limits_in_the_form(name, case) == pytest.approx(theirs[:, 1:], **CLOSE)
        assert ours.prediction == answer_by_the_rule(name, own)
        if name not in ("one-vs-all", "cascade"):
            assert ours.interval == pytest.approx(theirs[own.argmax(), 1:], **CLOSE)


def test_the_cases_meet_every_sort_of_answer():
    answers = {name: [each.prediction for each in in_the_form(name)] for name in SET_UPS}
    assert answers["binary"] == ["no", "Undecided", "yes"]
    assert answers["cascade"] == ["mild", "Not recognized", "severe"]
    assert answers["one-vs-all"] == answers["multinomial"] == answers["ordinal"] == GRADES


@every_model
def test_a_reloaded_model(name, tmp_path):
    ward_model(name).save(tmp_path / "model.logit")
    reloaded = logit_desktop.load_model(tmp_path / "model.logit")
    assert [reloaded.predict(case) for case in CASES] == in_the_form(name)


@every_model
def test_batch_scoring(name, write_csv, tmp_path):
    source = write_csv({column: [case[column] for case in CASES] for column in CASES[0]})
    logit_desktop.predict_file(ward_model(name), source, tmp_path / "scored.csv")
    with (tmp_path / "scored.csv").open(newline="", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    for row, prediction in zip(rows, in_the_form(name), strict=True):
        wanted = as_columns(name, prediction)
        found = {key: type(value)(row[key]) for key, value in wanted.items()}
        assert found == pytest.approx(wanted, **SAME)


@every_model
@pytest.mark.parametrize("stored_as", ["numbers", "text"])
def test_the_sql(name, stored_as):
    rows = CASES if stored_as == "text" else TABLE.to_dict("records")
    scored = scored_in_sqlite(ward_model(name), rows, "TEXT" if stored_as == "text" else "NUMERIC")
    for row, prediction in zip(scored, in_the_form(name), strict=True):
        assert row == pytest.approx(as_columns(name, prediction), **SAME)


@every_model
def test_the_calculator(name, calculator):
    calculator.open(ward_model(name))
    for case, prediction in zip(CASES, in_the_form(name), strict=True):
        shown = calculator.enter(case)
        bars, own = shown["bars"], prediction.own_probabilities
        assert shown["answer"] == f"Answer: {prediction.prediction}"
        deciding = prediction.probabilities if name == "one-vs-all" else own
        assert {b["name"]: b["probability"] for b in bars} == pytest.approx(deciding, **SAME)
        if name == "one-vs-all":
            assert {b["name"]: b["own"][0] for b in bars} == pytest.approx(own, **SAME)
            assert shown["interval"] == []
        if prediction.interval:
            assert shown["interval"] == pytest.approx(prediction.interval, **SAME)
        if len(own) > 1:
            limits = np.array([bar["limits"] for bar in bars])
            assert limits == pytest.approx(limits_in_the_form(name, case), **SAME)
        cautions = [prediction.cautions.get(each, "") for each in SET_UPS[name]["predictors"]]
        assert shown["remarks"] == cautions


@pytest.mark.parametrize("name", ["spline", "one-vs-all", "multinomial", "ordinal"])
def test_far_from_every_training_row_nothing_overflows(name, calculator):
    model = ward_model(name)
    calculator.open(model)
    calculator.enter(CASES[0])
    for far in ("-1e7", "1e7"):
        case = CASES[0] | {"age": far}
        prediction, shown = model.predict(case), calculator.enter({"age": far})
        (row,) = scored_in_sqlite(model, [case])
        assert row == pytest.approx(as_columns(name, prediction), **SAME)
        assert shown["answer"] == f"Answer: {prediction.prediction}"
        for bar in shown["bars"]:
            assert bar["probability"] == pytest.approx(
                prediction.probabilities[bar["name"]], **SAME
            )
            assert 0 <= min(bar["limits"], default=0) <= max(bar["limits"], default=0) <= 1
