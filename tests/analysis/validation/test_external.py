import json

import numpy as np
import pytest
from msgspec import structs
from sklearn.metrics import roc_auc_score

import logit_desktop
from logit_desktop.analysis.figures import figures
from logit_desktop.analysis.validation.cutoff import classification_of
from logit_desktop.cli import main
from logit_desktop.messages import UserError
from tests.reference import columns_of, data_file, expected, fit_as_r
from tests.tables import simulated

R = expected("pima_external")["external"]


@pytest.fixture
def logit(capfd):
    def run(*arguments):
        assert main([str(each) for each in arguments]) == 0
        return capfd.readouterr().out

    return run


@pytest.fixture
def saved(tmp_path):
    fit_as_r("pima_external")[0].model.save(tmp_path / "pima.logit")
    return tmp_path / "pima.logit"


def test_evaluate_matches_r(logit, saved):
    ours = json.loads(logit("evaluate", saved, data_file("pima_test"), "--json"))
    assert ours["observed_over_expected"] == pytest.approx(R["oe_ratio"])
    for name in ("auc", "auc_ci", "brier"):
        assert ours[name] == pytest.approx(R[name], abs=1e-6)
    for name in ("calibration_intercept", "calibration_slope"):
        wanted = [R[name][part] for part in ("estimate", "wald_lower", "wald_upper")]
        assert [ours[name], *ours[f"{name}_ci"]] == pytest.approx(wanted, abs=1e-6)


def test_subgroups_and_rows_that_cannot_be_used(logit, saved, write_csv):
    columns = columns_of("pima_test")
    sites = np.array(["a", "b", ""])[np.arange(332) % 3]
    columns["glu"][2] = None
    path = write_csv(columns | {"site": sites})
    found = logit_desktop.evaluate(logit_desktop.load_model(saved), path, by="site")
    assert [each.performance.count for each in found.subgroups.values()] == [111, 111, 109]
    is_event, risks = np.array(columns["diabetes"]) == "yes", np.array(R["probabilities"])
    wanted = roc_auc_score(is_event[sites == "b"], risks[sites == "b"])
    assert found.subgroups["b"].overall.auc.estimate == pytest.approx(wanted)
    text = logit("evaluate", saved, path, "--by", "site")
    assert f"{wanted:.3f}" in text and "1 new row" in text


def test_a_table_of_counts_is_evaluated_as_people():
    analysis, r = fit_as_r("titanic_weighted")
    found = logit_desktop.evaluate(analysis.model, data_file("titanic"))
    assert found.evidence.overall.auc.interval == pytest.approx(r["auc_ci"], abs=1e-6)


def test_recalibration_applies_rs_line_and_withdraws_the_intervals(logit, saved, tmp_path):
    logit("evaluate", saved, data_file("pima_test"), "--save-recalibrated", tmp_path / "new.logit")
    case = {name: cells[0] for name, cells in columns_of("pima_test").items()}
    prediction = logit_desktop.load_model(tmp_path / "new.logit").predict(case)
    z = np.log(R["probabilities"][0] / (1 - R["probabilities"][0]))
    z = R["intercept_with_free_slope"]["estimate"] + R["calibration_slope"]["estimate"] * z
    assert prediction.probability == pytest.approx(1 / (1 + np.exp(-z)), abs=1e-6)
    assert prediction.interval is None


@pytest.mark.parametrize("name", ["womenlf_multinomial", "housing_ordinal"])
def test_recalibrating_joint_classes_undoes_a_distortion(name):
    analysis, _ = fit_as_r(name, kind=name.split("_")[1])
    distorted = 2 * analysis.model.weights
    distorted[:, 0] += 0.5
    model = structs.replace(analysis.model.with_weights(distorted), account=analysis.model.account)
    found = logit_desktop.evaluate(model, data_file(name.split("_")[0]))
    assert logit_desktop.recalibrate(found).weights == pytest.approx(
        analysis.model.weights, abs=1e-5
    )


def test_a_model_that_ranks_backwards_is_not_recalibrated(saved):
    model = logit_desktop.load_model(saved)
    found = logit_desktop.evaluate(model.with_weights(-model.weights), data_file("pima_test"))
    with pytest.raises(UserError, match="no better than chance"):
        logit_desktop.recalibrate(found)


def test_shrinking_scales_the_slopes_and_keeps_the_mean_risk(logit, tmp_path):
    data, path = data_file("pima_train"), tmp_path / "shrunk.logit"
    flags = "--outcome", "diabetes", "--bootstrap", 50, "--save-shrunk", path, "--json"
    slope = json.loads(logit("fit", data, *flags))["bootstrap"]["slope"]
    model, r = logit_desktop.load_model(path), expected("pima_external")
    weights = model.encoder.to_original_units @ model.weights[0]
    assert weights[1:] == pytest.approx([slope * c["estimate"] for c in r["coefficients"][1:]])
    ratio = logit_desktop.evaluate(model, data).evidence.overall.observed_over_expected
    assert ratio.estimate == pytest.approx(1) and model.equations[0].covariance is None
    with pytest.raises(UserError, match="bootstrap or cross-validation"):
        logit_desktop.shrink(logit_desktop.fit(data, "diabetes", test_fraction=0.5))


def test_youdens_cut_off_is_rs():
    analysis, r = fit_as_r("birthwt", choose_cutoff="youden")
    assert figures(analysis)["cutoff"] == pytest.approx(r["youden"]["cutoff"], abs=1e-6)
    found = classification_of(analysis.training)
    assert found.sensitivity.estimate == pytest.approx(r["youden"]["sensitivity"])
    assert found.specificity.estimate == pytest.approx(r["youden"]["specificity"])


@pytest.mark.parametrize("band", [0, 0.05])
def test_a_target_sensitivity_is_just_reached(band):
    analysis, _ = fit_as_r("birthwt", choose_cutoff="sensitivity=0.9", undecided=band)
    assert classification_of(analysis.training).true_positives == np.ceil(0.9 * 59)


def test_the_cut_off_by_costs_has_the_least_cost():
    analysis, r = fit_as_r("birthwt", choose_cutoff="cost=4")
    risks, is_event = (
        np.array(r["per_row"]["fitted"]),
        np.array(columns_of("birthwt")["low"]) == "yes",
    )
    least = min(4 * (risks[is_event] < at).sum() + (risks[~is_event] >= at).sum() for at in risks)
    found = classification_of(analysis.training)
    assert 4 * found.false_negatives + found.false_positives == least


@pytest.mark.parametrize("is_early_file", [False, True])
def test_an_unknown_outcome_is_not_taken_for_a_non_event(write_csv, is_early_file):
    columns = simulated()
    columns["result"] = ["cured" if each == "yes" else "not cured" for each in columns.pop("died")]
    model = logit_desktop.fit(write_csv(columns), "result", "cured", test_fraction=0).model
    model = structs.replace(model, rest=None) if is_early_file else model
    columns["result"][:30] = ["lost to follow-up"] * 30
    found = logit_desktop.evaluate(model, write_csv(columns, "later.csv"))
    assert found.performance.count == 170
    assert any("no class for “lost to follow-up”" in each.message for each in found.notices)


def test_one_class_against_the_rest_counts_only_the_classes_that_took_part(write_csv):
    columns = simulated(400) | {"grade": list("abcd") * 100}
    file = write_csv(columns)
    choices = {"predictors": ["age"], "levels": list("abc"), "test_fraction": 0}
    found = logit_desktop.evaluate(logit_desktop.fit(file, "grade", "a", **choices).model, file)
    assert found.performance.class_counts.tolist() == [200, 100]
