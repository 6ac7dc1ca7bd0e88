import json
import math
import subprocess
import sys
from itertools import product

import polars as pl
import pyreadstat
import pytest

from resources.packages.product import THIS_SYSTEM
from tests.installed.documents import calculator_parts, numbers_in, report_text
from tests.installed.installation import FILES
from tests.reference import data_file, expected

ALL_ROWS = ("--test-fraction", "0")


def by_term(fit, figure):
    return {each["term"]: each[figure] for each in fit["coefficients"]}


def from_source(*arguments):
    return subprocess.check_output([sys.executable, "-m", "logit_desktop.cli", *arguments])


def question(reference):
    outcome, event, predictors = (reference[key] for key in ("outcome", "event", "predictors"))
    return "--outcome", outcome, "--event", event, "--predictors", *predictors, *ALL_ROWS


def test_birth_weight_is_fitted_and_predicted_as_in_r(installed):
    r, data = expected("birthwt"), installed.copy_in(data_file("birthwt"))
    fit = installed.fit(data, *question(r), "--reference", "race=white", "--save", "births.logit")
    for figure in ("estimate", "se", "p"):
        assert by_term(fit, figure) == pytest.approx(by_term(r, figure), abs=1e-6)
    predicted = installed.probabilities("births.logit", data)
    assert predicted == pytest.approx(r["per_row"]["fitted"], abs=1e-6)


def test_a_saved_model_is_evaluated_as_in_r(installed):
    r, data = expected("pima_external"), installed.copy_in(data_file("pima_train"))
    installed.fit(data, *question(r), "--bootstrap", "20", "--save", "pima.logit")
    new_rows = installed.copy_in(data_file("pima_test"))
    found = json.loads(installed.logit("evaluate", "pima.logit", new_rows, "--json"))
    assert found["auc"] == pytest.approx(r["external"]["auc"], abs=1e-6)


def test_firth_matches_r_on_separated_rows(installed):
    r = expected("separated_four")
    fit = installed.fit(installed.copy_in(data_file("separated_four")), *question(r))
    assert by_term(fit, "estimate") == pytest.approx(by_term(r, "estimate"), abs=1e-6)


def test_separation_by_a_sum_of_columns_is_found(installed):
    """No column separates alone, so this takes linear programming."""
    rows = [
        {"dose": dose, "weeks": weeks, "cured": "yes" if dose + weeks > 7 else "no"}
        for dose, weeks in product(range(8), repeat=2)
    ]
    fit = installed.fit(installed.write_table("doses.csv", rows), "--outcome", "cured", *ALL_ROWS)
    (message,) = (each["message"] for each in fit["notices"] if each["code"] == "separation")
    assert "dose" in message
    assert "weeks" in message
    assert fit["penalty"] == "firth"


def test_a_category_of_many_levels_is_fitted(installed):
    """It is large enough to take scipy's sparse matrices. Each ward's odds are 1 or 3."""
    rows = [
        {"ward": f"ward {ward:02}", "died": "yes" if patient % 4 < 2 + ward % 2 else "no"}
        for ward, patient in product(range(80), range(480))
    ]
    flags = ("--outcome", "died", "--event", "yes", "--predictors", "ward", *ALL_ROWS)
    fit = installed.fit(installed.write_table("wards.csv", rows), *flags)
    wanted = [math.log(3) * (ward % 2) for ward in range(80)]
    assert list(by_term(fit, "estimate").values()) == pytest.approx(wanted, abs=1e-6)


@pytest.mark.parametrize(
    "name",
    [
        *("plain.xlsx", "plain.xls", "plain.ods", "plain.parquet"),
        *("value_labels.sav", "value_labels.dta", "windows_1252.csv", "utf16_unicode_text.txt"),
    ],
)
def test_each_reader_is_there(installed, name):
    known = json.loads((FILES / "spec.json").read_text(encoding="utf-8"))
    fit = installed.fit(installed.copy_in(FILES / name), *question(known))
    assert fit["log_likelihood"] == pytest.approx(known["fit"]["log_likelihood"], abs=1e-6)


def test_the_sas_reader_is_there(installed, tmp_path):
    r = expected("pima_external")
    pyreadstat.write_xport(pl.read_csv(data_file("pima_train")), str(tmp_path / "pima.xpt"))
    fit = installed.fit(installed.copy_in(tmp_path / "pima.xpt"), *question(r))
    assert by_term(fit, "estimate") == pytest.approx(by_term(r, "estimate"), abs=1e-6)


def test_a_name_in_another_script_is_opened_and_saved(installed):
    rows = pl.read_csv(data_file("pima_train")).rename({"diabetes": "糖尿病"}).to_dicts()
    data = installed.write_table("данные 表.csv", rows)
    assert "糖尿病" in installed.logit("fit", data, "--outcome", "糖尿病", "--save", "模型.logit")
    assert len(installed.probabilities("模型.logit", data)) == len(rows)


@pytest.mark.parametrize(
    ("data", "flags"),
    [
        ("pima_train", "--outcome diabetes --splines age --bootstrap 20 --folds 5"),
        ("womenlf", "--outcome partic --kind multinomial"),
    ],
)
def test_every_number_is_the_source_builds(installed, data, flags):
    wanted = numbers_in(json.loads(from_source("fit", data_file(data), *flags.split(), "--json")))
    found = numbers_in(installed.fit(installed.copy_in(data_file(data)), *flags.split()))
    assert len(wanted) > 30
    assert found == pytest.approx(wanted, rel=1e-9, abs=1e-12)


def test_predictions_are_written_to_a_workbook(installed):
    r, data = expected("birthwt"), installed.copy_in(data_file("birthwt"))
    first = installed.fit(data, *question(r), "--save", "births.logit")
    installed.logit("predict", "births.logit", data, "--out", "scored.xlsx")
    again = installed.fit("scored.xlsx", *question(r))
    assert by_term(again, "estimate") == pytest.approx(by_term(first, "estimate"))


@pytest.mark.parametrize("name", ["report.docx", "report.pdf", "report.html"])
def test_a_report_gives_rs_odds_ratio(installed, name):
    if name.endswith(".pdf") and THIS_SYSTEM != "linux":
        pytest.skip("pdftotext is installed only on Linux")
    r, data = expected("birthwt"), installed.copy_in(data_file("birthwt"))
    installed.logit("fit", data, *question(r), "--report", name)
    smoking = next(each["estimate"] for each in r["coefficients"] if "smoke" in each["term"])
    text = report_text(installed.folder / name)
    assert f"{math.exp(smoking):.2f}" in text
    assert "Not a certified medical device" in text


def test_the_calculator_and_the_sql_are_the_source_builds(installed, tmp_path):
    installed.fit(installed.copy_in(data_file("birthwt")), "--outcome", "low", "--save", "b.logit")
    model = installed.folder / "b.logit"
    installed.logit("calculator", model.name, "--out", "calculator.html")
    from_source("calculator", model, "--out", tmp_path / "source.html")
    script, numbers = calculator_parts(installed.folder / "calculator.html")
    source_script, source_numbers = calculator_parts(tmp_path / "source.html")
    assert script == source_script
    assert numbers == pytest.approx(source_numbers, rel=1e-9)
    assert installed.logit("sql", model.name).split() == from_source("sql", model).decode().split()
