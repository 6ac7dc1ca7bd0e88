import json

import pytest

from logit_desktop.analysis.details import compare, comparison_figures
from tests.analysis.details.helpers import CLOSE, by_predictor, chi_square
from tests.reference import expected, fit_as_r

ALL = expected("birthwt")["predictors"]
NO_RACE = [name for name in ALL if name != "race"]


def births(**choices):
    return fit_as_r("birthwt", **choices)[0]


@pytest.fixture(scope="module")
def smaller():
    return births(predictors=NO_RACE, reference={})


@pytest.mark.parametrize("choices", [{}, {"coding": "effect", "normalize": "none"}])
def test_nested_fits_give_rs_test_however_they_are_coded(smaller, choices):
    found = json.loads(json.dumps(comparison_figures(compare(births(**choices), smaller))))
    (pair,) = found["tests"]
    wanted = by_predictor(expected("birthwt")["drop1"])["race"]
    assert chi_square(pair["lr_test"]) == pytest.approx(chi_square(wanted), **CLOSE)
    assert pair["fits"] == [2, 1]
    assert found["fits"][1]["aic"] == pytest.approx(wanted["aic_without"])
    assert found["fits"][1]["name"].startswith("Fit 2: as 1, without race")


def test_a_line_is_nested_in_a_spline():
    (pair,) = compare(births(), births(splines=["lwt"])).tests
    wanted = expected("birthwt_spline")["nonlinearity_test"]
    assert vars(pair.test) == pytest.approx(wanted, **CLOSE)


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ({"logs": ["lwt"]}, "Neither is a special case"),
        ({"predictors": [name for name in ALL if name != "age"]}, "Neither is a special case"),
        ({"leave_out": [5]}, "different rows"),
        ({"event": "no"}, "outcomes differ"),
        ({"penalty": "firth"}, "In fit 2, Firth's penalty"),
        ({"penalty": "lasso", "strength": 0.01}, "In fit 2, the weights are shrunk"),
        ({"optimizer": "gd", "steps": 3}, "short of the optimum"),
        ({"predictors": NO_RACE, "reference": {"smoke": "yes"}}, "the same model"),
    ],
)
def test_otherwise_the_reason_is_given(smaller, choices, reason):
    found = compare(smaller, births(**choices))
    assert found.tests[0].test is None and reason in found.tables[1].note


def test_ratios_against_other_references_do_not_share_a_row():
    table = compare(births(), births(reference={"race": "black"})).tables[-1]
    rows = {row[1]: row[2:] for row in table.rows if row[0] == "race"}
    ratio = next(c for c in expected("birthwt")["coefficients"] if c["term"] == "race=black")
    assert rows["black against white"][0].startswith(f"{ratio['odds_ratio']:.2f} (")
    assert rows["white against black"][1].startswith(f"{1 / ratio['odds_ratio']:.3f} (")
    assert rows["black against white"][1] == rows["white against black"][0] == "–"
