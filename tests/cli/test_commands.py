import csv
import io
import json
import re
import shlex
import subprocess
import sys

import pytest

from logit_desktop.cli import main
from logit_desktop.engine import OPTIMIZERS
from tests.messy import ANSWERS, FILES, MUST_NAME, SAME, SAME_WITH_GAPS
from tests.reference import data_file, expected

BIRTHS = [data_file("birthwt"), "--outcome", "low"]
AS_R = "--predictors age lwt race smoke ptl ht ui ftv --reference race=white --test-fraction 0"


@pytest.fixture
def logit(capfd):
    def run(*arguments, status=0):
        assert main([str(each) for each in arguments]) == status
        return capfd.readouterr()

    return run


@pytest.fixture
def fit(logit):
    return lambda *arguments: json.loads(logit("fit", *arguments, "--json").out)


@pytest.fixture
def model(logit, tmp_path):
    logit("fit", *BIRTHS, *AS_R.split(), "--save", tmp_path / "risk.logit")
    return tmp_path / "risk.logit"


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_json_has_the_promised_keys(fit):
    result = fit(*BIRTHS, "--predictors", "age", "race", "--test-fraction", 0.2)
    promised = (
        "rows_used penalty stop_reason cost log_likelihood aic coefficients bootstrap notices"
    )
    assert set(promised.split()) <= result.keys()
    assert [each["term"] for each in result["coefficients"]] == [
        "(Intercept)",
        "age",
        "race=other",
        "race=white",
    ]
    assert result["rows_used"] == 189 - round(0.2 * 189)
    for part in ("training", "test"):
        assert {"accuracy", "auc", "auc_ci", "brier"} <= result[part].keys()


def test_the_text_has_rs_odds_ratio(logit):
    smoke = next(c for c in expected("birthwt")["coefficients"] if c["term"] == "smoke=yes")
    wanted = "{odds_ratio:.2f} +{or_lower:.2f} to {or_upper:.2f} +{p:.3f}".format(**smoke)
    assert re.search(f"smoke +yes against no +{wanted}", logit("fit", *BIRTHS, *AS_R.split()).out)


def test_levels_choose_the_classes_and_the_first_is_the_reference(fit):
    result = fit(data_file("iris"), "--outcome", "species", "--levels", "virginica", "versicolor")
    assert (result["kind"], result["event"], result["rows_used"]) == ("binary", "versicolor", 100)


def test_an_event_among_three_classes_is_set_against_the_rest(fit):
    result = fit(data_file("iris"), "--outcome", "species", "--event", "virginica")
    assert (result["classes"], result["rows_used"]) == (["not virginica", "virginica"], 150)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_every_optimizer_runs(fit, optimizer):
    result = fit(*BIRTHS, *AS_R.split(), "--optimizer", optimizer, "--steps", 2)
    assert (result["optimizer"], result["steps"], result["stop_reason"]) == (
        optimizer,
        2,
        "step limit",
    )
    assert result["cost"] > -expected("birthwt")["log_likelihood"] / 189


def test_predict_keeps_the_rows_and_adds_rs_probabilities(logit, model, write_csv):
    cases = expected("birthwt")["new_cases"]
    names = [*reversed(expected("birthwt")["predictors"])]
    columns = {"id": ["007", "008", "009"]} | {n: [case[n] for case in cases] for n in names}
    rows = rows_of(logit("predict", model, write_csv(columns)).out)
    assert list(rows[0]) == [*columns, "probability", "prediction"]
    assert [row["id"] for row in rows] == columns["id"]
    for row, case in zip(rows, cases, strict=True):
        assert float(row["probability"]) == pytest.approx(case["probability"], abs=1e-6)
        assert row["prediction"] == ("yes" if case["probability"] >= 0.5 else "no")


def test_names_match_whatever_their_case(logit, fit, model, write_csv):
    case = expected("birthwt")["new_cases"][0]
    columns = {name.upper(): [case[name]] for name in expected("birthwt")["predictors"]}
    (row,) = rows_of(logit("predict", model, write_csv(columns)).out)
    assert next(iter(row)) == "AGE" and float(row["probability"]) == pytest.approx(
        case["probability"]
    )
    assert fit(data_file("pima_train"), "--outcome", "Diabetes")["outcome"] == "diabetes"


def test_details_add_rs_tests_and_crude_odds_ratios(logit, fit):
    r = expected("birthwt")
    assert fit(*BIRTHS, *AS_R.split())["lr_test"] == pytest.approx(r["lr_test"])
    detailed = fit(*BIRTHS, *AS_R.split(), "--details")
    assert [t["p"] for t in detailed["predictor_tests"]] == pytest.approx(
        [t["p"] for t in r["drop1"]]
    )
    assert "Baseline table" in logit("fit", *BIRTHS, *AS_R.split(), "--details").out


def test_a_row_that_cannot_be_scored_keeps_its_place_and_gets_a_reason(logit, model, write_csv):
    case = expected("birthwt")["new_cases"][0]
    columns = {name: [case[name]] * 4 for name in expected("birthwt")["predictors"]}
    columns["age"][0], columns["lwt"][1], columns["race"][2] = None, "heavy", "green"
    printed = logit("predict", model, write_csv(columns))
    rows = rows_of(printed.out)
    assert [row["prediction"] for row in rows] == ["", "", "", "no"]
    assert [row["problem"].split()[0] for row in rows[:3]] == ["age", "lwt:", "race:"]
    assert "3 rows" in printed.err


def test_a_wild_value_is_pointed_out_and_a_blank_row_keeps_its_place(logit, model, write_csv):
    case = expected("birthwt")["new_cases"][0]
    columns = {name: [case[name], None, case[name]] for name in expected("birthwt")["predictors"]}
    columns["age"][2] = 600
    printed = logit("predict", model, write_csv(columns))
    assert [bool(row["prediction"]) for row in rows_of(printed.out)] == [True, False, True]
    assert "Likely a mistake in “age”" in printed.err and "line 4" in printed.err


def test_predict_gives_each_class_a_column(logit, tmp_path):
    iris, model, out = data_file("iris"), tmp_path / "iris.logit", tmp_path / "scored.csv"
    logit("fit", iris, "--outcome", "species", "--save", model)
    assert logit("predict", model, iris, "--out", out).out == ""
    rows = rows_of(out.read_text(encoding="utf-8"))
    names = ["probability_setosa", "probability_versicolor", "probability_virginica"]
    assert list(rows[0])[5:] == [*names, "prediction"]
    assert [sum(float(row[name]) for name in names) for row in rows] == pytest.approx([1] * 150)


def test_per_cent_is_not_taken_for_a_share(logit, write_csv, tmp_path):
    shares = write_csv({"share": [0.1, 0.5, 0.3, 0.7, 0.2, 0.9], "y": [0, 0, 1, 1, 0, 1]})
    logit("fit", shares, "--outcome", "y", "--save", tmp_path / "m")
    new = write_csv({"share": ["12%", "40%"]}, "new.csv")
    rows = rows_of(logit("predict", tmp_path / "m", new).out)
    assert [row["prediction"] for row in rows] == ["", ""]
    assert rows[0]["problem"] == 'share: "12%" could be a percentage or a share'


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--outcome", "nope"], "no column “nope”"),
        (["--outcome", "low", "--event", "maybe"], "“maybe” is not a value"),
        (["--outcome", "bwt"], "cannot be the outcome"),
        (["--outcome", "low", "--predictors", "low"], "is the outcome"),
        (["--outcome", "low", "--reference", "race=green"], "“green” is not a value"),
        (["--outcome", "low", "--reference", "race"], "NAME=VALUE"),
        (["--outcome", "low", "--squares", "race"], "predictor of numbers"),
        (["--outcome", "low", "--test-fraction", "20"], "below 1"),
        (["--outcome", "low", "--test-fraction", "nan"], "below 1"),
        (["--outcome", "low", "--seed", "-1"], "seed"),
        (["--outcome", "low", "--cutoff", "50"], "between 0 and 1"),
        (["--outcome", "low", "--steps", "many"], "--steps"),
        (["--outcome", "low", "--learning-rate", "1"], "no setting “rate”"),
        (["--outcome", "low", "--save", data_file("birthwt")], "would replace"),
        (["--outcome", "low", "--save", data_file("nowhere") / "m"], "could not be written"),
        (
            ["--outcome", "low", *AS_R.split(), "--optimizer", "gd", "--learning-rate", 99],
            "diverged",
        ),
        ([], "--outcome"),
    ],
)
def test_a_mistake_is_one_line_and_status_2(logit, arguments, words):
    printed = logit("fit", data_file("birthwt"), *arguments, status=2)
    assert words in printed.err and printed.err.count("\n") == 1
    assert printed.out == ""


def test_an_empty_outcome_is_called_empty(logit, tmp_path):
    (path := tmp_path / "a.csv").write_text(
        "died,age\n" + "".join(f",{n}\n" for n in range(40, 60))
    )
    assert "is empty" in logit("fit", path, "--outcome", "died", "--event", "yes", status=2).err


def test_a_missing_column_is_named_before_scoring(logit, model):
    assert "“lwt”" in logit("predict", model, data_file("pima_test"), status=2).err


@pytest.mark.parametrize("name", [*SAME, *SAME_WITH_GAPS])
def test_a_file_as_people_save_it_gives_the_clean_files_fit(fit, name):
    result = fit(FILES / name, "--outcome", "died", "--test-fraction", 0)
    wanted = ANSWERS[name]
    assert result["rows_used"] == wanted["rows_used"]
    assert result["log_likelihood"] == pytest.approx(wanted["log_likelihood"], abs=1e-8)


@pytest.mark.parametrize("name", MUST_NAME)
def test_a_file_that_needs_an_answer_names_the_cause(logit, name):
    message = logit("fit", FILES / name, "--outcome", "died", status=2).err
    assert re.search(MUST_NAME[name], message)


@pytest.mark.parametrize(
    "name", ["below_limit.csv", "comma_either_way.tsv", "duplicate_header.csv"]
)
def test_the_flags_that_a_message_offers_settle_it(logit, fit, name):
    arguments = FILES / "ask" / name, "--outcome", "died"
    offers = re.findall(r"\[[^]]*?: (--[^]]*)\]", logit("fit", *arguments, status=2).err)
    assert offers
    for flags in offers:
        assert fit(*arguments, *shlex.split(flags))["stop_reason"] == "converged"


@pytest.mark.parametrize(("limits", "number"), [("limit", "5"), ("half", "2.5")])
def test_a_laboratorys_limit_is_read_as_asked(logit, tmp_path, limits, number):
    def table(name, lowest):
        rows = [f"{5 + at % 17 if at % 5 else lowest},{at % 3 // 2}" for at in range(90)]
        (tmp_path / name).write_text("\n".join(["crp,died", *rows]))
        return tmp_path / name

    plain, limited, model = table("a.csv", number), table("b.csv", "<5"), tmp_path / "m.logit"
    logit("fit", plain, "--outcome", "died", "--save", model)
    found = []
    for arguments in ([plain], [limited, "--limits", limits]):
        scored = csv.DictReader(io.StringIO(logit("predict", model, *arguments).out))
        figures = json.loads(logit("evaluate", model, *arguments, "--json").out)
        found.append(([row["probability"] for row in scored], figures["auc"], figures["rows"]))
    assert found[0] == found[1] and all(found[1][0])


@pytest.mark.parametrize(("limits", "number"), [("limit", "5"), ("half", "2.5")])
def test_limits_get_their_numbers_before_other_text_goes_missing(
    logit, fit, tmp_path, limits, number
):
    def table(name, lowest, spoilt):
        rows = [f"{5 + at % 17 if at % 5 else lowest},{at % 3 // 2}" for at in range(90)]
        (tmp_path / name).write_text("\n".join(["crp,died", *rows, f"{spoilt},1"]))
        return tmp_path / name

    plain, limited = table("a.csv", number, ""), table("b.csv", "<5", "clotted")
    asked, model = ["--outcome", "died", "--predictors", "crp"], tmp_path / "m.logit"
    assert "--limits half" in logit("fit", limited, *asked, status=2).err
    refusal = logit("fit", limited, *asked, "--limits", limits, status=2).err
    assert "clotted" in refusal and "<5" not in refusal

    both = ["--limits", limits, "--unreadable-as-missing", "crp"]
    wanted, found = fit(plain, *asked, "--save", model), fit(limited, *asked, *both)
    assert (found["coefficients"], found["rows_used"]) == (wanted["coefficients"], 90)
    assert any("a limit were set to" in each["message"] for each in found["notices"])
    runs = [plain], [limited, *both]
    scored = [[r["probability"] for r in rows_of(logit("predict", model, *a).out)] for a in runs]
    aucs = [json.loads(logit("evaluate", model, *a, "--json").out)["auc"] for a in runs]
    assert scored[0] == scored[1] and aucs[0] == aucs[1]


def test_a_limit_may_carry_the_unit_that_only_the_model_knows(logit, tmp_path):
    def table(name, lowest, unit=""):
        rows = [f"{f'{5 + at % 17}{unit}' if at % 5 else lowest},{at % 3 // 2}" for at in range(90)]
        (tmp_path / name).write_text("\n".join(["crp,died", *rows]))
        return tmp_path / name

    model = tmp_path / "m.logit"
    logit("fit", table("a.csv", "2.5 mg/l", " mg/l"), "--outcome", "died", "--save", model)
    runs = [table("b.csv", "2.5")], [table("c.csv", "<5 mg/l"), "--limits", "half"]
    plain, limited = (json.loads(logit("evaluate", model, *a, "--json").out) for a in runs)
    assert (limited["brier"], limited["rows"]) == (plain["brier"], 90)


def test_python_and_the_command_line_load_no_qt():
    program = (
        "import sys, logit_desktop, logit_desktop.cli; from logit_desktop import engine;"
        f"logit_desktop.fit({str(data_file('pima_train'))!r}, outcome='diabetes');"
        "print([name for name in sys.modules if 'PySide' in name or 'qtgraph' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
