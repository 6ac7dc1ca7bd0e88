"""What the Predict page says about one case, beside R's figures for it."""

import math

import pytest

import logit_desktop
from logit_desktop.analysis.form import KeptCase, field_hint, read_form, typical_case
from logit_desktop.analysis.kept_cases import AnsweredCases, next_name
from logit_desktop.analysis.pushes import pushes
from logit_desktop.analysis.steps import calculation
from logit_desktop.analysis.what_if import what_if
from logit_desktop.digits import whole_shares
from tests.reference import fit_as_r
from tests.tables import simulated

MODELS = {
    "birthwt": {},
    "birthwt_spline": {"splines": ["lwt"]},
    "birthwt_interaction_age_smoke": {},
    "housing_ordinal": {"kind": "ordinal"},
    "womenlf_multinomial": {"kind": "multinomial"},
}


def typed_case(name, place=1):
    analysis, r = fit_as_r(name, **MODELS[name])
    case = r["new_cases"][place]
    typed = {each: str(case[each]) for each in r["predictors"]}
    return analysis.model, read_form(analysis.model, typed), case, r


def number(text):
    return float(text.split("= ")[-1].replace("−", "-"))


def test_each_push_is_r_s_weight_times_the_distance_from_typical():
    model, form, _, r = typed_case("birthwt")
    weights = {each["term"]: each["estimate"] for each in r["coefficients"]}
    found = {push.predictor.name: push.log_odds for push in pushes(model, form.values).each}
    # The medians are 23 years and 121 pounds, and most mothers are white.
    assert found["age"] == pytest.approx(weights["age"] * (19 - 23))
    assert found["lwt"] == pytest.approx(weights["lwt"] * (100 - 121))
    assert found["race"] == pytest.approx(weights["race=black"])
    assert found["ht"] == 0
    assert next(iter(found)) == "race"


def test_an_interaction_is_shared_between_its_two_predictors():
    model, form, _, r = typed_case("birthwt_interaction_age_smoke")
    weights = {each["term"]: each["estimate"] for each in r["coefficients"]}
    both = weights["age:smoke=yes"]
    found = {push.predictor.name: push.log_odds for push in pushes(model, form.values).each}
    assert found["age"] == pytest.approx((weights["age"] + both / 2) * (19 - 23))
    assert found["smoke"] == pytest.approx(weights["smoke=yes"] + both * (19 + 23) / 2)


def test_a_multinomial_case_is_explained_against_the_runner_up():
    model, form, case, _ = typed_case("womenlf_multinomial", 0)
    found = pushes(model, form.values)
    assert (found.towards, found.away) == ("full time", "not working")
    typical = model.predict(typical_case(model)).probabilities

    def log_odds(shares):
        return math.log(shares["full time"] / shares["not working"])

    moved = log_odds(case["probabilities"]) - log_odds(typical)
    assert sum(push.log_odds for push in found.each) == pytest.approx(moved, abs=1e-5)


def test_the_what_if_curve_reaches_a_value_outside_the_training_range():
    model, form, case, _ = typed_case("birthwt_spline", 4)
    found = what_if(model, form.values, "lwt")
    assert (found.values[0], found.values[-1]) == (80, 280)
    (curve,) = found.curves
    ends = curve.risks[-1], curve.limits[0][-1], curve.limits[1][-1]
    assert ends == pytest.approx((case["probability"], case["lower"], case["upper"]), rel=1e-4)


@pytest.mark.parametrize("name", MODELS)
def test_the_steps_can_be_followed_by_hand_to_r_s_probabilities(name):
    model, form, case, _ = typed_case(name)
    adding, turning = calculation(model, form.values)
    *terms, total = adding.rows
    for _, value, weight, adds, *_ in terms:
        assert not value or number(value) * number(weight) == pytest.approx(number(adds), abs=2e-3)
    assert sum(number(row[3]) for row in terms) == pytest.approx(number(total[3]), abs=5e-3)
    results = {row[0]: number(row[2]) for row in turning.rows}
    for _, formula, result in turning.rows:
        by_hand = eval(formula.replace("−", "-"), {"exp": math.exp})
        assert by_hand == pytest.approx(number(result), abs=1e-3)
    wanted = case.get("probabilities") or {"low = yes": case["probability"]}
    assert {each: results[each] for each in wanted} == pytest.approx(wanted, abs=1e-4)


def test_the_steps_show_logs_squares_and_filled_gaps_in_original_units(write_csv):
    columns = simulated()
    columns["age"][0] = None
    choices = {"logs": ["dose"], "squares": ["age"], "gaps": "fill", "test_fraction": 0}
    model = logit_desktop.fit(write_csv(columns), "died", **choices).model
    adding, _ = calculation(model, read_form(model, {"dose": "5", "ward": "east"}).values)
    values = {row[0]: number(row[1]) for row in adding.rows if row[1]}
    median = sorted(columns["age"][1:])[99]
    wanted = {"age": median, "age²": median**2, "ln(dose)": math.log(5)}
    assert values == pytest.approx(wanted, rel=1e-4)
    assert "not known counts as: age" in adding.note


@pytest.fixture
def incomes(write_csv):
    columns = simulated()
    columns["income"] = [round(age * 800) for age in reversed(columns["age"])]
    columns["share"] = [round(dose / 40, 2) for dose in reversed(columns["dose"])]
    columns["oxygen"] = [f"{85 + n % 14}%" for n in range(200)]
    chosen = ["income", "share", "oxygen"]
    return logit_desktop.fit(write_csv(columns), "died", predictors=chosen).model


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        ("income", "45,300", "45300 or 45.3"),
        ("income", "45.300", "45300 or 45.3"),
        ("income", "45.312", "45312 or 45.3120"),
        ("share", "12%", "12 or 0.12"),
    ],
)
def test_an_ambiguous_entry_is_never_guessed(incomes, name, text, advice):
    form = read_form(incomes, typical_case(incomes) | {name: text})
    assert form.prediction is None
    assert advice in form.errors[name]


@pytest.mark.parametrize(
    ("name", "text", "echo"),
    [
        ("income", "45 300", "45300"),
        ("income", "45.3120", "45.312"),
        ("share", "0,125", "0.125"),
        ("share", "1.250", "1.25"),
        ("oxygen", "92 %", "92 %"),
    ],
)
def test_the_form_echoes_what_it_read(incomes, name, text, echo):
    form = read_form(incomes, typical_case(incomes) | {name: text})
    assert field_hint(incomes.encoder.by_name[name], text, form).startswith(f"Read as {echo}\n")


def test_a_typical_value_has_no_trail_of_digits(tmp_path):
    rows = [f"{n / 10 - 3 + 1.64e-13},5.{n * 7 % 55:09},{n % 3 // 2}" for n in range(55)]
    (tmp_path / "glass.csv").write_text("\n".join(["index,narrow,broke", *rows]))
    model = logit_desktop.fit(tmp_path / "glass.csv", "broke", predictors=["index", "narrow"]).model
    assert typical_case(model) == {"index": "-0.3", "narrow": "5.000000027"}


def test_a_kept_case_that_the_new_model_cannot_answer_says_why(incomes):
    kept = (KeptCase("Patient 2", {"income": "50000", "share": "0,2"}),)
    answered = AnsweredCases(incomes, kept)
    assert answered.to_compare().rows[0][:3] == ("Patient 2", "Fill in oxygen.", "–")
    exported = answered.to_export()
    cells = [exported[name].text(0) for name in ("share", "probability", "problem")]
    assert cells == ["0.2", "", "Fill in oxygen."]
    assert next_name(incomes, kept).endswith(" 3")


def test_shares_of_a_hundred_add_up():
    assert whole_shares([0.334, 0.333, 0.333], 100) == [34, 33, 33]
    assert whole_shares([0.996, 0.004], 100) == [100, 0]


def test_exported_cases_have_a_name_for_every_column(write_csv):
    columns = simulated()
    file = write_csv({"probability": columns["age"], "name": columns["ward"], "y": columns["died"]})
    model = logit_desktop.fit(file, "y", predictors=["probability", "name"]).model
    table = AnsweredCases(
        model, (KeptCase("A", {"probability": "61", "name": "east"}),)
    ).to_export()
    assert list(table.names)[:4] == ["name (2)", "probability", "name", "probability (2)"]
    assert [column.text(0) for column in table.columns[:3]] == ["A", "61", "east"]
