import numpy as np
import pytest
import statsmodels.api as sm

import logit_desktop
from logit_desktop.analysis.figures import figures
from tests.reference import columns_of, data_file, fit_as_r

CLOSE = {"abs": 1e-6, "rel": 1e-6}


def by_term(coefficients):
    return {each["term"]: each for each in coefficients}


@pytest.mark.parametrize(
    ("name", "choices"),
    [
        ("birthwt", {}),
        ("birthwt", {"normalize": "none"}),
        ("birthwt", {"normalize": "min-max", "optimizer": "newton"}),
        ("birthwt_effect_coding", {"coding": "effect"}),
        ("pima_external", {}),
        ("pima_missing", {}),
        ("pima_missing_no_skin", {}),
        ("two_clouds", {}),
    ],
)
def test_the_summary(name, choices):
    analysis, r = fit_as_r(name, **choices)
    ours = figures(analysis)
    assert by_term(ours["coefficients"]).keys() == by_term(r["coefficients"]).keys()
    for term, theirs in by_term(r["coefficients"]).items():
        found = by_term(ours["coefficients"])[term]
        wanted = [theirs[key] for key in ("estimate", "se", "p", "wald_lower", "wald_upper")]
        assert [found["estimate"], found["se"], found["p"], *found["ci"]] == pytest.approx(
            wanted, **CLOSE
        )
    for key in ("rows_used", "log_likelihood", "aic"):
        assert ours[key] == pytest.approx(r[key], **CLOSE)
    for key in ("auc", "auc_ci", "brier"):
        assert ours["training"][key] == pytest.approx(r[key], **CLOSE)
    assert (ours["penalty"], ours["stop_reason"], ours["test"]) == ("none", "converged", None)


def test_new_cases_and_their_intervals():
    analysis, r = fit_as_r("birthwt")
    for case in r["new_cases"]:
        prediction = analysis.model.predict(case)
        wanted = case["probability"], case["lower"], case["upper"]
        assert (prediction.probability, *prediction.interval) == pytest.approx(wanted, **CLOSE)


@pytest.mark.parametrize("place", [0, 1])
def test_the_confusion_matrix(place):
    r = fit_as_r("birthwt")[1]["classification"][place]
    analysis, _ = fit_as_r("birthwt", cutoff=r["threshold"])
    assert analysis.training.confusion.tolist() == [[r["tn"], r["fp"], 0], [r["fn"], r["tp"], 0]]


def test_predictions_for_another_file():
    analysis, r = fit_as_r("pima_external")
    columns = columns_of("pima_test")
    cases = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    ours = [analysis.model.predict(case).probability for case in cases]
    assert ours == pytest.approx(r["external"]["probabilities"], **CLOSE)


@pytest.mark.parametrize(("name", "culprit"), [("separated_four", "x"), ("sex2", "dia")])
def test_separation_is_named_and_gets_firths_answers(name, culprit):
    analysis, r = fit_as_r(name)
    ours = figures(analysis)
    (notice,) = (each for each in ours["notices"] if each["code"] == "separation")
    assert notice["message"].startswith(f"“{culprit}” tells") and "Firth" in notice["message"]
    assert ours["penalty"] == "firth"
    assert ours["log_likelihood"] == pytest.approx(r["log_likelihood"], **CLOSE)
    for term, theirs in by_term(r["coefficients"]).items():
        found = by_term(ours["coefficients"])[term]
        wanted = [theirs[key] for key in ("estimate", "se", "p", "profile_lower", "profile_upper")]
        assert [found["estimate"], found["se"], found["p"], *found["ci"]] == pytest.approx(
            wanted, **CLOSE
        )


def test_squares_come_back_in_original_units():
    columns = {name: np.array(cells) for name, cells in columns_of("pima_train").items()}
    age, glu = columns["age"].astype(float), columns["glu"].astype(float)
    design = sm.add_constant(np.column_stack([age, age**2, glu]))
    theirs = sm.Logit(columns["diabetes"] == "yes", design).fit(disp=0)
    ours = logit_desktop.fit(
        data_file("pima_train"),
        "diabetes",
        predictors=["age", "glu"],
        squares=["age"],
        test_fraction=0,
    ).coefficients
    assert [each.name for each in ours] == ["(Intercept)", "age", "age^2", "glu"]
    assert [each.estimate for each in ours] == pytest.approx(theirs.params, rel=1e-6)
    assert [each.se for each in ours] == pytest.approx(theirs.bse, rel=1e-6)
    assert [each.has_odds_ratio for each in ours] == [False, False, False, True]


def test_one_vs_all_is_one_ordinary_model_for_each_class_that_is_not_separated():
    columns = columns_of("iris")
    species = np.array(columns.pop("species"))
    design = sm.add_constant(np.array(list(columns.values()), dtype=float).T)
    analysis = logit_desktop.fit(data_file("iris"), "species", test_fraction=0)
    assert [each.penalty for each in analysis.model.equations] == ["firth", "none", "none"]
    for event in ("versicolor", "virginica"):
        theirs = sm.Logit(species == event, design).fit(disp=0, maxiter=100)
        ours = [each.estimate for each in analysis.coefficients if each.event == event]
        assert ours == pytest.approx(theirs.params, rel=1e-6)
