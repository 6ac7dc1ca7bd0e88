"""Shapes, penalties, counts and outcomes of several classes, against R."""

import numpy as np
import pytest
import statsmodels.api as sm

import logit_desktop
from logit_desktop.analysis.figures import figures
from logit_desktop.analysis.weight_tables import odds_ratio_table
from logit_desktop.messages import UserError
from tests.reference import columns_of, data_file, expected, fit_as_r
from tests.tables import simulated

CLOSE = {"abs": 1e-6, "rel": 1e-6}
CASES = {
    "birthwt": {"intervals": "profile"},
    "birthwt_interaction_age_smoke": {},
    "birthwt_interaction_race_smoke": {},
    "birthwt_spline": {"splines": ["lwt"]},
    "birthwt_backward_aic": {"select": "backward"},
    "titanic_weighted": {},
    "womenlf_multinomial": {"kind": "multinomial"},
    "housing_ordinal": {"kind": "ordinal"},
}


def keyed(coefficients):
    return {(each.get("class"), each["term"]): each for each in coefficients}


@pytest.fixture(scope="module", params=CASES)
def fitted(request):
    return fit_as_r(request.param, **CASES[request.param])


def test_weights_and_fit_statistics(fitted):
    analysis, r = fitted
    ours = figures(analysis)
    for key, theirs in keyed(r["coefficients"] + r.get("thresholds", [])).items():
        found = keyed(ours["coefficients"])[key]
        assert found["estimate"] == pytest.approx(theirs["estimate"], abs=1e-5)
        assert found["se"] == pytest.approx(theirs["se"], rel=1e-4)
        if analysis.is_profiled:
            limits = theirs["profile_lower"], theirs["profile_upper"]
            assert found["ci"] == pytest.approx(limits, **CLOSE)
    for key in {
        "rows_used",
        "log_likelihood",
        "null_log_likelihood",
        "aic",
        "bic",
        "r2",
    } & r.keys():
        assert ours[key] == pytest.approx(r[key], **CLOSE)
    assert ours["people"] == r.get("total_weight", r["rows_used"])


def test_new_cases_from_the_saved_model(fitted, tmp_path):
    analysis, r = fitted
    analysis.model.save(tmp_path / "m.logit")
    model = logit_desktop.load_model(tmp_path / "m.logit")
    assert model == analysis.model
    assert model.account.statistics["aic"] == pytest.approx(r["aic"], **CLOSE)
    for case in r.get("new_cases", []):
        prediction = model.predict(case)
        if "probabilities" in case:
            assert prediction.probabilities == pytest.approx(case["probabilities"], abs=1e-5)
        else:
            wanted = case["probability"], case["lower"], case["upper"]
            assert (prediction.probability, *prediction.interval) == pytest.approx(wanted, **CLOSE)


def test_a_spline_has_rs_knots_and_no_odds_ratio():
    analysis, r = fit_as_r("birthwt_spline", splines=["lwt"])
    assert analysis.model.encoder.terms[2].knots == pytest.approx(r["spline"]["knots"])
    assert analysis.training.scores.own[0] == pytest.approx(r["fitted"], **CLOSE)
    table = odds_ratio_table(analysis)
    assert "lwt" not in [row[0] for row in table.rows] and "“lwt” varies" in table.note


def test_an_interaction_gives_an_odds_ratio_within_each_level():
    analysis, r = fit_as_r("birthwt_interaction_age_smoke", per={"age": 10})
    b = {each["term"]: each["estimate"] for each in r["coefficients"]}
    ages = {e["comparison"]: e["odds_ratio"] for e in figures(analysis)["odds_ratios"][:2]}
    assert ages == pytest.approx(
        {
            "per 10, at smoke = no": np.exp(10 * b["age"]),
            "per 10, at smoke = yes": np.exp(10 * (b["age"] + b["age:smoke=yes"])),
        }
    )
    assert not next(each for each in analysis.coefficients if each.name == "age").has_odds_ratio


def test_a_logarithm_has_an_odds_ratio_per_doubling():
    cells = columns_of("pima_train")
    design = sm.add_constant(np.log2(np.array(cells["ped"], float)))
    theirs = sm.Logit(np.array(cells["diabetes"]) == "yes", design).fit(disp=0)
    analysis, _ = fit_as_r("pima_external", predictors=["ped"], logs=["ped"])
    (ratio,) = figures(analysis)["odds_ratios"]
    assert ratio["comparison"] == "per doubling"
    assert ratio["ci"] == pytest.approx(np.exp(theirs.conf_int()[1]))
    with pytest.raises(UserError, match="above 0"):
        analysis.model.predict({"ped": 0})
    with pytest.raises(UserError, match="“npreg”, “0” on line 5 has no logarithm"):
        fit_as_r("pima_external", logs=["npreg"])


def test_selection_takes_rs_steps_and_warns_about_its_p_values():
    analysis, r = fit_as_r("birthwt_backward_aic", select="backward")
    steps = figures(analysis)["selection"]
    assert [step["removed"] for step in steps] == [step["removed"] for step in r["steps"]]
    assert [step["aic"] for step in steps] == pytest.approx([step["aic"] for step in r["steps"]])
    assert list(analysis.model.encoder.by_name) == r["kept"]
    assert any("p-values are too small" in each.message for each in analysis.notices)


@pytest.mark.parametrize("normalize", ["gaussian", "none"])
@pytest.mark.parametrize(
    "case", expected("pima_penalised")["fits"], ids=lambda c: f"{c['alpha']}-{c['lambda']}"
)
def test_penalties(case, normalize):
    penalty = {0: "ridge", 1: "lasso"}.get(case["alpha"], "elastic-net")
    analysis, _ = fit_as_r(
        "pima_penalised", penalty=penalty, strength=case["lambda"], normalize=normalize
    )
    theirs = [each["estimate"] for each in case["coefficients"]]
    assert [each.estimate for each in analysis.coefficients] == pytest.approx(theirs, abs=1e-5)
    assert [each.estimate == 0 for each in analysis.coefficients] == [b == 0 for b in theirs]
    assert {(each.se, each.p) for each in analysis.coefficients} == {(None, None)}


def test_ridge_one_vs_all():
    analysis, r = fit_as_r("iris_one_vs_all", penalty="ridge", strength=0.01)
    assert analysis.training.accuracy == pytest.approx(r["accuracy"])
    for row in r["rows"]:
        case = {name: analysis.table[name].text(row["row"] - 1) for name in r["predictors"]}
        prediction = analysis.model.predict(case)
        assert prediction.own_probabilities == pytest.approx(row["raw"], abs=1e-5)
        assert prediction.probabilities == pytest.approx(row["normalised"], abs=1e-5)


def test_the_cross_validated_lasso_finds_a_signal_among_more_columns_than_rows(write_csv):
    random = np.random.default_rng(0)
    columns = {f"v{n}": random.normal(size=80) for n in range(100)}
    columns["y"] = (random.logistic(size=80) < 3 * columns["v7"]).astype(int)
    analysis = logit_desktop.fit(write_csv(columns), "y", penalty="lasso", test_fraction=0)
    slopes = {each.name: abs(each.estimate) for each in analysis.coefficients[1:]}
    assert max(slopes, key=slopes.get) == "v7" and list(slopes.values()).count(0) > 70


def test_counts_give_what_the_expanded_table_gives(write_csv):
    columns = simulated(150)
    counts = np.random.default_rng(0).integers(0, 4, 150)
    expanded = {name: np.repeat(cells, counts) for name, cells in columns.items()}
    choices = {"splines": ["age"], "interactions": ["dose:ward"], "test_fraction": 0}
    ours = figures(
        logit_desktop.fit(write_csv(columns | {"n": counts}), "died", weights="n", **choices)
    )
    theirs = figures(logit_desktop.fit(write_csv(expanded), "died", **choices))
    for key in ("estimate", "se", "normalized"):
        assert [c[key] for c in ours["coefficients"]] == pytest.approx(
            [c[key] for c in theirs["coefficients"]]
        )
    assert ours["training"]["auc_ci"] == pytest.approx(theirs["training"]["auc_ci"])
    assert ours["training"]["confusion"] == theirs["training"]["confusion"]


@pytest.mark.parametrize("count", [1.5, -1])
def test_a_count_that_is_not_one_is_named(write_csv, count):
    path = write_csv(simulated(30) | {"n": [1] * 29 + [count]})
    with pytest.raises(UserError, match="on line 31 is not a count"):
        logit_desktop.fit(path, "died", weights="n")


@pytest.mark.parametrize("gaps", ["fill", "fill-and-mark"])
def test_gaps_are_filled_with_the_median(gaps):
    cells = columns_of("pima_missing")
    skin = np.array([cell or "nan" for cell in cells["skin"]], float)
    median = np.sort(skin[~np.isnan(skin)])[np.count_nonzero(~np.isnan(skin)) // 2]
    design = [np.ones(300), np.nan_to_num(skin, nan=median), *[np.isnan(skin)] * (gaps != "fill")]
    theirs = sm.Logit(np.array(cells["diabetes"]) == "yes", np.array(design).T).fit(disp=0)
    analysis, _ = fit_as_r("pima_missing", predictors=["skin"], gaps=gaps)
    assert [each.estimate for each in analysis.coefficients] == pytest.approx(theirs.params)
    assert analysis.model.predict({"skin": None}).probability == pytest.approx(
        theirs.predict()[np.isnan(skin)][0]
    )


def test_a_bad_cell_is_never_filled_as_if_it_were_missing(write_csv, tmp_path):
    columns = simulated()
    columns["age"][0] = columns["ward"][0] = None
    model = logit_desktop.fit(write_csv(columns), "died", gaps="fill").model
    new = write_csv({"age": [None, "old", 50], "dose": [3] * 3, "ward": ["east", "east", "annex"]})
    logit_desktop.predict_file(model, new, tmp_path / "out.csv")
    scored = [
        line.split(",")[3]
        for line in (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()[1:]
    ]
    assert [bool(each) for each in scored] == [True, False, False]


def test_a_filter_and_left_out_rows_equal_a_file_without_them(write_csv):
    columns = simulated()
    columns["ward"] = [{"east": "A = B", "north": "<5"}.get(w, w) for w in columns["ward"]]
    kept = [r for r in range(200) if columns["age"][r] >= 50 and columns["ward"][r] != "A = B"][1:]
    first = next(r for r in range(200) if columns["age"][r] >= 50 and columns["ward"][r] != "A = B")
    asked = {"where": ["age>=50", "ward != A = B"], "leave_out": [first + 2], "test_fraction": 0}
    ours = logit_desktop.fit(write_csv(columns), "died", **asked)
    smaller = write_csv({name: [cells[r] for r in kept] for name, cells in columns.items()})
    theirs = logit_desktop.fit(smaller, "died", test_fraction=0)
    assert ours.model.weights == pytest.approx(theirs.model.weights)
    assert sum(lost for _, lost in ours.preparation.cohort.losses) == 200 - len(kept)


def test_a_filter_on_an_id_does_not_carry_the_id_into_the_model(write_csv):
    columns = simulated() | {"patient": [f"Name{row}" for row in range(200)]}
    model = logit_desktop.fit(write_csv(columns), "died", where=["patient != Name7"]).model
    assert model.account.conditions == ("patient ≠ [withheld]",)


@pytest.mark.parametrize("kind", ["multinomial", "ordinal"])
def test_separation_among_several_classes_is_named_and_handled(kind, write_csv):
    noise = np.random.default_rng(0).normal(size=60)
    path = write_csv({"noise": noise, "size": np.arange(60) + 0.5, "grade": np.arange(60) // 20})
    analysis = logit_desktop.fit(path, "grade", kind=kind, test_fraction=0.2)
    (notice,) = (each for each in analysis.notices if each.code == "separation")
    assert notice.message.startswith("“size” tells") and figures(analysis)["penalty"] == "firth"
    assert all(each.p < 0.01 for each in analysis.coefficients if each.name == "size")
    assert analysis.test.accuracy > 0.85


def test_an_order_is_never_guessed_but_is_offered():
    with pytest.raises(UserError, match="needs the order") as refusal:
        fit_as_r("housing_ordinal", kind="ordinal", levels=[])
    assert refusal.value.notice.remedies[0].changes == {"classes": ("low", "medium", "high")}


@pytest.mark.parametrize("kind", ["multinomial", "ordinal"])
def test_with_two_classes_the_joint_models_give_the_yes_no_interval(kind):
    analysis, r = fit_as_r("birthwt", kind=kind, levels=["no", "yes"], event=None)
    case = r["new_cases"][1]
    assert analysis.model.predict(case).interval == pytest.approx(
        (case["lower"], case["upper"]), abs=1e-5
    )


def test_names_cannot_enter_a_model_as_levels(write_csv):
    path = write_csv(simulated(30) | {"name": [f"Name{row}" for row in range(30)]})
    with pytest.raises(UserError, match="names them"):
        logit_desktop.fit(path, "died", predictors=["age", "name"], penalty="ridge", strength=1)


@pytest.mark.parametrize("shape", [{"interactions": ["age:ward"]}, {"squares": ["age"]}])
def test_values_near_a_billion_fit_alike_without_normalization(write_csv, shape):
    columns = simulated()
    plain = logit_desktop.fit(write_csv(columns), "died", test_fraction=0, **shape)
    path = write_csv(columns | {"age": np.array(columns["age"]) + 1e9})
    far = logit_desktop.fit(path, "died", test_fraction=0, normalize="none", **shape)
    assert far.statistics.aic == pytest.approx(plain.statistics.aic)


def test_counts_still_count_for_a_shrunk_model_and_its_own_rows_are_recognized():
    analysis, r = fit_as_r("titanic_weighted")
    halved = analysis.model.with_weights(analysis.model.weights / 2)
    found = logit_desktop.evaluate(halved, data_file("titanic"))
    assert found.performance.count == r["total_weight"]
    assert found.performance.auc.estimate == pytest.approx(r["auc"], abs=1e-6)
    assert "same-rows" in [each.code for each in found.notices]
