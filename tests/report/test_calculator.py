import re
import subprocess
import sys

import numpy as np
import pytest
from msgspec import structs

from logit_desktop.analysis.equation import equation_lines
from logit_desktop.analysis.form import read_form
from logit_desktop.messages import DISCLAIMER
from logit_desktop.model.decision import Decision, Rule
from logit_desktop.report.calculator import calculator_html
from tests.report.ward import AWKWARD, SET_UPS, WARD, awkward_model, model_of, ward_model

CASE = {"age": "60", "dose": "2.5", "site": "west"}
ALL_AT_ONCE = " ".join([*AWKWARD, "<!--<script> {{ 1 + 1 }} $& {0}", "W" * 90])


def with_predictors(model, **changes):
    predictors = tuple(structs.replace(each, **changes) for each in model.encoder.predictors)
    return structs.replace(model, encoder=structs.replace(model.encoder, predictors=predictors))


def always(model, *probabilities):
    """With only intercepts, which give each yes/no model this probability."""
    weights = np.zeros_like(model.weights)
    weights[:, 0] = [np.log(p / (1 - p)) for p in probabilities]
    return model.with_weights(weights)


def test_there_is_no_answer_until_every_field_is_valid(calculator):
    model, typed = ward_model("binary"), {}
    assert calculator.open(model)["entries"] == ["", "", ""]
    for step, waiting in (
        ({}, "Fill in age, dose and site."),
        ({"age": "60", "dose": "2,5"}, "Fill in site."),
        ({"site": "west"}, ""),
        ({"age": "old"}, "Correct age."),
        ({"age": "60", "dose": ""}, "Fill in dose."),
    ):
        typed |= step
        shown = calculator.enter(step)
        assert read_form(model, typed).waiting == waiting
        assert shown["answer"] == (waiting or "Answer: yes")
        assert {bool(shown[part]) for part in ("figure", "bars", "people")} == {not waiting}


def test_fields_that_had_gaps_may_stay_empty_but_not_all_of_them(calculator):
    model = with_predictors(ward_model("gaps filled"), had_gaps=True)
    shown = calculator.open(model)
    assert shown["answer"] == read_form(model, {}).waiting == "Fill in what is known."
    assert shown["echoes"][0] == "Leave empty if not known"
    assert calculator.enter({"age": "90"})["answer"] == "Answer: yes"


def test_a_value_too_large_to_calculate_with_gets_no_answer(calculator):
    model, case = ward_model("log and square"), CASE | {"age": "1e200"}
    calculator.open(model)
    assert calculator.enter(case)["answer"] == read_form(model, case).waiting != ""


def test_a_narrow_interval_has_the_digits_that_tell_its_ends_apart(calculator):
    calculator.open(ward_model("binary"))
    ends = calculator.tab.evaluate("chances([0.67012, 0.67031])")
    assert ends == ["67.01\u00a0%", "67.03\u00a0%"]


def test_fields_have_their_labels_units_ranges_and_warnings(calculator):
    calculator.open(with_predictors(ward_model("binary"), label="Amount", unit="mg"))
    shown = calculator.enter(CASE | {"age": "95", "dose": "7,5"})
    assert shown["echoes"] == ["Read as 95 mg", "Read as 7.5 mg", ""]
    assert shown["remarks"] == ["Outside the training range, 20 to 90.", "", ""]
    assert shown["doubts"].startswith("Check Amount")
    assert calculator.text_of("#field-0-range") == "20 to 90 in training"
    assert calculator.tab.get_by_role("textbox", name="Amount (mg)").count() == 2
    assert calculator.tab.get_by_role("combobox", name="Amount (mg)").count() == 1


def test_the_keyboard_alone_fills_in_and_clears_the_form(calculator):
    calculator.open(ward_model("binary"))
    keyboard = calculator.tab.keyboard
    for key in ("Tab", "Tab", "Tab", "6", "0", "Enter", "3", "Enter", "w"):
        keyboard.press(key)
    assert calculator.read()["entries"] == ["60", "3", "2"]
    assert "Answer: yes" in calculator.text_of("[role=status]")
    for key in (*["Shift+Tab"] * 3, "Enter"):
        keyboard.press(key)
    assert calculator.read()["entries"] == ["", "", ""]


@pytest.mark.parametrize(
    ("probability", "figure", "events", "key"),
    [
        (0.274, "27.4 %", 27, ["27 with died = yes", "73 with died = no"]),
        (0.49996, "49.996 %", 50, ["50 with died = yes", "50 with died = no"]),
        (0.0002, "< 0.1 %", 0, ["under 1 with died = yes", "over 99 with died = no"]),
    ],
)
def test_the_figure_and_the_hundred(calculator, probability, figure, events, key):
    calculator.open(always(ward_model("spline"), probability))
    shown = calculator.enter(CASE)
    assert (shown["figure"], shown["answer"], shown["key"]) == (figure, "Answer: no", key)
    assert shown["people"] == ["colour-1"] * events + ["colour-0"] * (100 - events)


def test_a_cascade_asks_in_its_own_order(calculator):
    decision = Decision(rule=Rule.CASCADE, order=("severe", "moderate"))
    calculator.open(
        structs.replace(always(ward_model("cascade"), 0.9, 0.6, 0.2), decision=decision)
    )
    shown = calculator.enter(CASE)
    assert (shown["figure"], shown["answer"]) == ("60.0 %", "Answer: moderate")
    assert calculator.text_of("#bars") == "severe 20.0 % moderate 60.0 % mild (not asked) 90.0 %"
    assert len(shown["people"]) == 100


def test_a_penalized_model_has_no_interval_and_says_so(calculator):
    model = model_of(WARD, **SET_UPS["spline"], penalty="ridge", strength=0.05)
    calculator.open(model)
    shown = calculator.enter(CASE)
    assert shown["bars"][0]["probability"] == pytest.approx(
        model.predict(CASE).probability, abs=1e-9
    )
    assert "interval" not in calculator.text_of("#result")
    assert "a ridge penalty. It gives no intervals" in calculator.text_of("#about")
    assert "no validation" in calculator.text_of("#performance")


def test_a_validated_model_fits_a_phone_and_one_sheet_of_paper(calculator):
    model = model_of(WARD, **SET_UPS["spline"], folds=5, where=["age >= 25"])
    calculator.open(model)
    calculator.tab.get_by_role("button", name="Typical").click()
    assert calculator.read()["answer"].startswith("Answer")
    auc = model.account.validation.figures["auc"]
    assert f"AUC {auc:.3f}" in calculator.text_of("#performance")
    assert "5-fold cross-validation" in calculator.text_of("#performance")
    assert "with age ≥ 25 took part" in calculator.text_of("#about")
    assert " ".join(" ".join(equation_lines(model)).split()) in calculator.text_of("#equation")
    assert DISCLAIMER in calculator.text_of("header")
    assert calculator.tab.evaluate("document.documentElement.scrollWidth") == 360
    assert model.account.validation.verdict in calculator.text_of("#performance")
    assert "95 % interval" in calculator.text_of("#performance")
    # The widest of the usual fonts, and on some computers the only one.
    calculator.tab.evaluate("document.body.style.fontFamily = 'DejaVu Sans'")
    assert len(re.findall(rb"/Type /Page\b", calculator.tab.pdf(format="A4"))) == 1


@pytest.mark.parametrize("text", [ALL_AT_ONCE, "__proto__"], ids=["all at once", "__proto__"])
def test_awkward_names_stay_text(calculator, text):
    model = structs.replace(with_predictors(awkward_model(), unit=text), outcome=text, noun=text)
    names, case = (
        list(model.encoder.by_name),
        dict.fromkeys(AWKWARD, "1") | {AWKWARD[2]: AWKWARD[1]},
    )
    assert calculator.open(model)["answer"] == read_form(model, {}).waiting
    shown, prediction = calculator.enter(case), model.predict(case)
    assert shown["labels"] == [f"{name} ({text})" for name in names]
    assert shown["echoes"][0] == f"Read as 1 {text}"
    assert shown["answer"] == f"Answer: {prediction.prediction}"
    assert shown["detail"].startswith(f"probability that {text} = {prediction.prediction}")
    found = {bar["name"]: bar["probability"] for bar in shown["bars"]}
    assert found == pytest.approx({name: prediction.probabilities[name] for name in AWKWARD})
    tab = calculator.tab
    assert set(tab.locator("option").all_text_contents()) == {"Choose…", *AWKWARD}
    assert tab.title().endswith(text) and calculator.text_of("#form-title") == f"New {text}"
    assert (tab.locator("b:text-is('x')").count(), tab.locator("script").count()) == (0, 2)
    assert tab.evaluate("document.documentElement.scrollWidth") == 360


def test_the_page_refers_to_nothing_outside_itself_and_forbids_it():
    page = calculator_html(ward_model("binary"))
    assert re.findall(r"https?:|url\(|@import|\bsrc=|href=\"[^\"]*", page) == ['href="data:,']
    (policy,) = re.findall('Content-Security-Policy" content="([^"]*)', page)
    sources = {source for rule in policy.split("; ") for source in rule.split()[1:]}
    assert policy.startswith("default-src 'none'")
    assert {each for each in sources if not each.startswith("'sha256-")} == {"'none'", "data:"}


def test_no_row_enters_the_page():
    secret = 4857773456 + np.random.default_rng(0).permutation(len(WARD)) * 1009
    rows = WARD.assign(nhs=secret, dose=(WARD.dose + 0.000137).round(6))
    page = calculator_html(model_of(rows, **SET_UPS["binary"], where=[f"nhs != {secret[0]}"]))
    assert "nhs ≠ …" in page and not [each for each in secret if str(each) in page]
    doses = rows.dose[1:]
    summary = {doses.min(), doses.max(), doses.quantile(0.5, interpolation="higher")}
    assert set(doses) & set(map(float, re.findall(r"[0-9]+\.[0-9]+", page))) == summary


def test_neither_the_calculator_nor_the_sql_loads_qt():
    program = (
        "import sys, logit_desktop.report.calculator, logit_desktop.report.sql;"
        "print({'PySide6', 'sqlite3'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
