"""What a report says, before it is given any format."""

import re
from dataclasses import replace

import numpy as np
import pytest

import logit_desktop
from logit_desktop.analysis.analysis import train
from logit_desktop.jobs import Stopped, finish
from logit_desktop.messages import Notice, UserError
from logit_desktop.report.document.composing import compose
from logit_desktop.report.document.content import Bullet, Formula, Paragraph, Table
from tests.reference import columns_of, data_file, fit_as_r


class Reading:
    def __init__(self, analysis):
        report = finish(compose(analysis))
        lines, self.tables = [report.title, report.subtitle], {}
        for block in report.blocks:
            if isinstance(block, Table):
                rows = [[c.replace("\xa0", " ") for c in row] for row in block.grid.rows]
                self.tables[block.caption] = rows
                lines += [block.caption, block.note, *block.grid.headers, *map(" | ".join, rows)]
            elif isinstance(block, Paragraph):
                lines.append(report.text_of(block))
            elif isinstance(block, Bullet | Formula):
                lines.append(block.text)
        self.captions = [each.caption for each in report.figures]
        lines += [f"{each.caption} {each.description}" for each in report.figures]
        self.text = "\n".join(lines).replace("\xa0", " ")

    def table(self, opening):
        (rows,) = (rows for title, rows in self.tables.items() if title.startswith(opening))
        return rows


def numbers(text):
    return [float(each) for each in re.findall(r"-?\d+\.?\d*", text.replace("−", "-"))]


def births(**choices):
    asked = {"predictors": ["age", "lwt", "race", "smoke"], "test_fraction": 0} | choices
    return logit_desktop.fit(data_file("birthwt"), "low", **asked)


def test_the_numbers_are_rs():
    analysis, r = fit_as_r("birthwt")
    read = Reading(analysis)
    ratios = read.table("Crude and adjusted")
    for row, crude, adjusted in zip(ratios, r["crude"], r["coefficients"][1:], strict=True):
        for cell, p, theirs in ((row[2], row[3], crude), (row[4], row[5], adjusted)):
            wanted = [theirs[key] for key in ("odds_ratio", "or_lower", "or_upper")]
            assert numbers(cell) == pytest.approx(wanted, rel=5e-3)
            assert p == f"{theirs['p']:.3f}"
    for row, theirs in zip(read.table("Coefficients"), r["coefficients"], strict=True):
        assert row[0] == theirs["term"]
        wanted = [theirs["estimate"], theirs["se"]]
        assert numbers(" ".join(row[1:])) == pytest.approx(wanted, rel=5e-4)
    assert f"χ² was {r['lr_test']['statistic']:.2f} on {r['lr_test']['df']} degrees" in read.text
    assert f"the AIC {r['aic']:.1f}" in read.text
    assert "Of the 189 cases used for training, 59 (31.2 %) had the event" in read.text


@pytest.mark.parametrize(
    ("name", "kind", "said"),
    [
        ("womenlf_multinomial", "multinomial", "as the reference class, was fitted by maximum"),
        ("housing_ordinal", "ordinal", "(proportional-odds) logistic regression model was fitted"),
    ],
)
def test_models_of_several_classes(name, kind, said):
    analysis, r = fit_as_r(name, kind=kind)
    read = Reading(analysis)
    assert said in read.text and "highest probability" in read.text
    assert f"χ² was {r['lr_test']['statistic']:.2f}" in read.text
    assert sum(each.startswith("Nomogram") for each in read.captions) == 1 + (kind != "ordinal")
    assert ("frequency weights" in read.text) == (kind == "ordinal")


def test_a_spline_has_rs_knots_and_a_risk_curve():
    analysis, r = fit_as_r("birthwt_spline", splines=["lwt"])
    read = Reading(analysis)
    (knots,) = re.findall(r"spline was used for “lwt”, with knots at (.*?)\. ", read.text)
    assert numbers(knots) == pytest.approx(r["spline"]["knots"], rel=1e-3)
    (test,) = (row for row in read.table("Likelihood-ratio") if row[0] == "The curve of lwt")
    assert test[2] == f"{r['nonlinearity_test']['statistic']:.2f}"
    assert any(each.startswith("Predicted risk of low = yes, by lwt") for each in read.captions)


@pytest.mark.parametrize(
    ("choices", "said"),
    [
        ({"interactions": ["age:smoke"]}, "The interaction “age” × “smoke” was included"),
        ({"squares": ["age"]}, "A quadratic term was added for “age”"),
        ({"logs": ["lwt"]}, "logarithm was taken of “lwt”"),
        ({"coding": "effect"}, "effect (sum-to-zero) coding"),
        ({"reference": {"race": "other"}}, "“other” for “race”"),
        ({"normalize": "min-max"}, "scaled to run from 0 to 1"),
        ({"where": ["age >= 18"]}, "Only rows with age ≥ 18 were eligible"),
        ({"leave_out": [3, 4]}, "left out 2 rows by hand"),
        ({"select": "backward"}, "backward elimination on Akaike's"),
        ({"penalty": "firth"}, "fitted by Firth's penalized likelihood. The model's"),
        ({"penalty": "ridge", "strength": 0.25}, "was set to λ = 0.25"),
        ({"penalty": "elastic-net", "mix": 0.3, "strength": 0.01}, "(lasso share 0.3)"),
        ({"penalty": "lasso"}, "least log loss in 10-fold"),
        ({"penalty": "lasso", "strength": 50}, "had 0 terms"),
        ({"optimizer": "gd", "steps": 3}, "no confidence intervals (CI) or p-values, because"),
        ({"optimizer": "gd", "learning_rate": 0.07, "steps": 3}, "learning rate: 0.07"),
        ({"cost": "squared-error"}, "minimizing the squared error"),
        ({"intervals": "profile"}, "p-values are from the profile likelihood."),
        ({"test_fraction": 0.25}, "A test set of 47 cases (25 %) was held out at random"),
        ({"test_fraction": 0.25, "test_latest": "bwt"}, "the latest by “bwt”"),
        ({"folds": 3, "repeats": 2}, "stratified 3-fold cross-validation (2 repeats)"),
        ({"folds": 3, "groups": "ftv"}, "keeping rows with the same “ftv” together"),
        ({"bootstrap": 20}, "Harrell's bootstrap, with 20 resamples"),
        ({"cutoff": 0.3}, "at a probability of 30 % or more"),
        ({"choose_cutoff": "sensitivity=0.9"}, "to reach a sensitivity of 90 %"),
        ({"seed": 77}, "with random seed 77"),
    ],
)
def test_the_methods_follow_the_set_up(plain, choices, said):
    assert said in Reading(births(**choices)).text
    assert said not in plain.text


@pytest.fixture(scope="module")
def plain():
    return Reading(births())


def test_no_validation_and_no_compliance_is_claimed(plain):
    assert "was not validated" in plain.text and "Apparent figures only" in plain.text
    assert re.findall(r"[^.,]*compl[yi][^.,]*", plain.text) == [
        " and does not make a paper comply with it"
    ]


def test_firth_is_named_where_it_was_automatic():
    assert "Firth's method was chosen because" in Reading(fit_as_r("sex2")[0]).text
    text = Reading(logit_desktop.fit(data_file("iris"), "species", test_fraction=0)).text
    assert "For “setosa”, Firth's penalized likelihood was used instead" in text
    assert "where Firth's method was used, and otherwise Wald's" in text
    assert "Summary" not in text


def test_missing_values():
    columns = columns_of("pima_missing")
    outcome = list(columns)[-1]
    lost = sum(
        any(cell in ("", "NA") for cell in row) for row in zip(*columns.values(), strict=True)
    )
    assert lost
    fits = {
        gaps: logit_desktop.fit(data_file("pima_missing"), outcome, gaps=gaps, test_fraction=0)
        for gaps in ("leave-out", "fill-and-mark")
    }
    assert f"{lost} rows were left out for a missing value" in Reading(fits["leave-out"]).text
    assert "(single imputation), with an indicator" in Reading(fits["fill-and-mark"]).text


def test_a_model_is_validated_first_and_stop_ends_the_report():
    fitted = births(folds=4)
    bare = finish(train(fitted.table, fitted.spec))
    assert Reading(bare).text == Reading(fitted).text
    job = compose(bare)
    while next(job).activity != "Cross-validating":
        pass
    with pytest.raises(Stopped):
        job.throw(Stopped())
        finish(job)


@pytest.fixture
def clinic():
    random = np.random.default_rng(1)
    dose = random.normal(50, 5, 300).round(1).tolist()
    dose[16] = 98765.4
    return {
        "patient_id": [f"P{7000 + at}" for at in range(300)],
        "dose": dose,
        "ward": ["north"] * 150 + ["south"] * 149 + ["home of Zed"],
        "died": random.choice(["no", "yes"], 300).tolist(),
    }


def test_nothing_points_to_a_patient(write_csv, clinic):
    path = write_csv(clinic)
    path.write_text(f"Export for Quentin\n\n{path.read_text()}")
    where = ["patient_id != P7001", "ward != home of Zed"]
    analysis = logit_desktop.fit(path, "died", predictors=["dose"], where=where, test_fraction=0)
    unheard_of = Notice("new-kind", "Line 5 holds “Xavier”.")
    analysis = replace(analysis, earlier_notices=(*analysis.earlier_notices, unheard_of))
    shown, read = " ".join(each.message for each in analysis.notices), Reading(analysis)
    for secret in ("Quentin", "line 20", "98765.4", "Xavier"):
        assert secret in shown and secret not in read.text
    assert "P70" not in read.text and "Zed" not in read.text
    assert "may be mistakes (in “dose”)" in read.text
    assert ["Not patient_id ≠ [withheld]", "−1"] in read.table("From the table")


def test_ids_as_a_predictor_are_refused(write_csv, clinic):
    clinic["patient_id"] = [f"P{at // 6}" for at in range(300)]
    asked = {"predictors": ["patient_id"], "penalty": "ridge", "strength": 1, "test_fraction": 0}
    with pytest.raises(UserError, match="would list all 50"):
        Reading(logit_desktop.fit(write_csv(clinic), "died", **asked))


def test_a_class_of_two_is_not_described(write_csv, clinic):
    clinic["died"] = ["yes"] * 2 + ["no"] * 298
    analysis = logit_desktop.fit(write_csv(clinic), "died", predictors=["dose"], test_fraction=0)
    assert [row[-1] for row in Reading(analysis).table("Baseline")] == ["2", "–", "–"]
