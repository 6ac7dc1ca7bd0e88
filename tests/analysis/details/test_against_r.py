import pytest

from logit_desktop.analysis.details import compare, model_test
from tests.analysis.details.helpers import CLOSE, by_predictor, chi_square, figures_of, tables_of
from tests.reference import expected, fit_as_r


@pytest.fixture(scope="module")
def births():
    analysis, r = fit_as_r("birthwt")
    return figures_of(analysis), r


def test_crude_odds_ratios(births):
    ours, r = births
    for found, theirs in zip(ours["crude"], r["crude"], strict=True):
        name, _, level = theirs["term"].partition("=")
        assert found["predictor"] == name and found["comparison"].startswith(level)
        wanted = [theirs[key] for key in ("odds_ratio", "or_lower", "or_upper", "p")]
        assert [found["odds_ratio"], *found["ci"], found["p"]] == pytest.approx(wanted, **CLOSE)


def test_each_predictor_as_a_whole_and_its_overlap(births):
    ours, r = births
    for found, theirs in zip(ours["predictor_tests"], r["drop1"], strict=True):
        assert found["predictor"] == theirs["predictor"]
        assert chi_square(found) == pytest.approx(chi_square(theirs), **CLOSE)
    for found, theirs in zip(ours["vif"], r["vif"], strict=True):
        assert found == {
            "predictor": theirs["predictor"],
            "df": theirs["df"],
            "gvif": pytest.approx(theirs["gvif"]),
        }


def test_the_influence_of_every_row(births):
    ours, r = births
    (found,) = ours["influence"]
    assert found["lines"] == list(range(2, 191))
    for key, theirs in r["per_row"].items():
        assert found[key] == pytest.approx(theirs, **CLOSE)


@pytest.mark.parametrize(
    ("name", "choices", "key"),
    [
        ("birthwt", {}, "lr_test"),
        ("titanic_weighted", {}, "lr_test"),
        ("womenlf_multinomial", {"kind": "multinomial"}, "lr_test"),
        ("housing_ordinal", {"kind": "ordinal"}, "lr_test"),
        ("sex2", {}, "penalised_lr_test"),
        ("separated_four", {}, "penalised_lr_test"),
    ],
)
def test_the_whole_model(name, choices, key):
    analysis, r = fit_as_r(name, **choices)
    assert model_test(analysis) == pytest.approx(r[key], **CLOSE)
    assert figures_of(analysis)["lr_test"] == model_test(analysis)


def test_under_firth_a_predictors_test_is_logistfs():
    analysis, r = fit_as_r("sex2")
    ours = [each["p"] for each in figures_of(analysis)["predictor_tests"]]
    assert ours == pytest.approx([each["p"] for each in r["coefficients"][1:]], **CLOSE)


@pytest.mark.parametrize(
    "name", ["birthwt_interaction_age_smoke", "birthwt_interaction_race_smoke"]
)
def test_an_interaction(name):
    analysis, r = fit_as_r(name)
    ours, wanted = figures_of(analysis), pytest.approx(chi_square(r["interaction_test"]), **CLOSE)
    assert chi_square(*ours["interaction_tests"]) == wanted
    assert chi_square(vars(compare(analysis, fit_as_r("birthwt")[0]).tests[0].test)) == wanted
    # Dropping smoke and then its interaction costs what the two steps cost together.
    alone = by_predictor(expected("birthwt")["drop1"])["smoke"]
    whole = [alone[key] + r["interaction_test"][key] for key in ("statistic", "df")]
    found = chi_square(by_predictor(ours["predictor_tests"])["smoke"])
    assert found[:2] == pytest.approx(whole, **CLOSE)


def test_a_spline():
    analysis, r = fit_as_r("birthwt_spline", splines=["lwt"])
    ours = figures_of(analysis)
    curve, whole = ours["nonlinearity_tests"][0], by_predictor(ours["predictor_tests"])["lwt"]
    assert chi_square(curve) == pytest.approx(chi_square(r["nonlinearity_test"]), **CLOSE)
    assert chi_square(whole) == pytest.approx(chi_square(r["overall_test"]), **CLOSE)
    assert "lwt" not in by_predictor(ours["crude"])


def test_the_steps_of_selection():
    analysis, r = fit_as_r("birthwt_backward_aic", select="backward")
    wanted = [(step["removed"] or "Nothing yet", f"{step['aic']:.2f}") for step in r["steps"]]
    assert [row[1:] for row in tables_of(analysis)["Backward selection"].rows] == wanted
