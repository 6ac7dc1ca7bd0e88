import math
import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from logit_desktop.analysis import wording
from logit_desktop.analysis.analysis import train
from logit_desktop.analysis.equation import equation_lines
from logit_desktop.analysis.figures import figures
from logit_desktop.analysis.proposal import propose
from logit_desktop.analysis.weight_tables import odds_ratio_table
from logit_desktop.cli.text import result_tables
from logit_desktop.engine import OPTIMIZERS, Cost
from logit_desktop.jobs import Stopped, finish
from logit_desktop.messages import UserError
from logit_desktop.model.spec import Coding, Gaps, Kind, Normalization, Penalty, Shape, Split
from tests.reference import fit_as_r
from tests.tables import simulated, table_of

FOUR = {"x": [1, 2, 3, 4], "y": [0, 0, 1, 1]}


def job_for(columns, outcome="died", **choices):
    table = table_of(**columns)
    return train(table, replace(propose(table, outcome), **choices))


def fit(columns, outcome="died", **choices):
    return finish(job_for(columns, outcome, **choices))


def notice(analysis, code):
    (found,) = (each for each in analysis.notices if each.code == code)
    return found


def estimates(analysis):
    return {each.name: each.estimate for each in analysis.coefficients}


def mended(analysis, remedy):
    return finish(train(analysis.table, replace(analysis.spec, **remedy.changes)))


@pytest.mark.parametrize("seed", range(5))
def test_a_sound_study_raises_no_notice(seed):
    assert fit(simulated(400, seed)).notices == ()


def test_changing_the_test_rows_changes_nothing_in_the_model():
    columns = simulated()
    before = fit(columns, split=Split.SHARE)
    for row in before.test.rows.indices:
        columns["age"][row] += 25
    assert fit(columns, split=Split.SHARE).model == before.model


def test_rows_with_a_gap_are_counted_and_the_worst_column_named():
    analysis, r = fit_as_r("pima_missing")
    found = notice(analysis, "rows-left-out")
    assert found.message.startswith(f"{r['rows_dropped']} of {r['rows_total']} rows")
    assert f"“skin” ({r['missing_by_column']['skin']})" in found.message
    assert mended(analysis, found.remedies[0]).training.count == 284


def test_repeated_and_constant_columns_are_named_and_change_nothing():
    columns = simulated()
    age, dose = np.array(columns["age"]), np.array(columns["dose"])
    extra = {"twin": age, "sum": 2 * age + dose + 1, "flat": [0.1] * 200, "site": ["A"] * 200}
    analysis = fit(columns | extra, predictors=("age", "dose", "ward", *extra))
    message = notice(analysis, "collinear").message
    assert "“twin” (follows exactly from “age”)" in message
    assert "“sum” (follows exactly from “age” and “dose”)" in message
    assert "“flat” (the same" in message and "“site” (the same" in message
    assert estimates(analysis) == pytest.approx(estimates(fit(columns)))
    assert list(analysis.model.encoder.by_name) == ["age", "dose", "ward"]


@pytest.mark.parametrize("normalization", list(Normalization))
@pytest.mark.parametrize(("scale", "offset"), [(1e-9, 0), (1e9, 0), (1, 1e9)])
def test_units_do_not_change_the_fit(normalization, scale, offset):
    columns = simulated()
    plain = fit(columns).coefficients[1]
    rescaled = np.array(columns["age"]) * scale + offset
    age = fit(columns | {"age": rescaled}, normalization=normalization).coefficients[1]
    assert (age.estimate * scale, age.se * scale) == pytest.approx(
        (plain.estimate, plain.se), rel=1e-6
    )


def test_the_order_of_rows_and_columns_does_not_change_an_all_row_fit():
    columns = simulated()
    shuffled = {name: cells[::-1] for name, cells in reversed(columns.items())}
    ours, theirs = (estimates(fit(each, split=Split.NONE)) for each in (columns, shuffled))
    assert ours == pytest.approx(theirs, rel=1e-8)


def test_labels_follow_their_numbers_when_the_event_and_reference_change():
    before = estimates(fit(simulated()))
    after = estimates(fit(simulated(), event="no", references={"ward": "west"}))
    assert after["age"] == pytest.approx(-before["age"])
    assert after["ward=east"] == pytest.approx(before["ward=west"])
    assert after["ward=north"] == pytest.approx(before["ward=west"] - before["ward=north"])


@pytest.mark.parametrize(
    ("columns", "code", "words"),
    [
        ({"x": [1, 2, 3], "y": ["a"] * 3}, "one-class", "only one class, “a”"),
        ({"x": [1, 2, 5, 7], "y": [0, 0, 0, 1]}, "too-few-rows", "“1” has 1 case"),
        ({"x": [1, 2, None, None, 3], "y": [0, 0, 1, 1, 0]}, "too-few-rows", "no missing value"),
        ({"x": range(40), "y": np.linspace(0, 1, 40)}, "not-classes", "over 30 different"),
        (
            FOUR | {"a": [5, 1, 7, 2], "b": [3, 3, 9, 1]},
            "too-few-rows",
            "4 weights to learn from 4",
        ),
        (FOUR | {"x": [1, 2, 3, 1e200]}, "refused", "too large"),
        (FOUR | {"x": [7, 7, 7, 7]}, "no-predictors", "at least one column"),
    ],
)
def test_a_table_that_cannot_give_a_model_says_why(columns, code, words):
    with pytest.raises(UserError, match=words) as refusal:
        fit(columns, "y")
    assert refusal.value.notice.code == code


def test_a_slip_in_the_outcome_can_be_left_out_in_a_click():
    columns = simulated()
    columns["died"][3] = "yse"
    with pytest.raises(UserError, match="“yse” has 1 patient") as refusal:
        fit(columns)
    model = fit(columns, **refusal.value.notice.remedies[0].changes).model
    assert (model.kind, model.classes) == ("binary", ("no", "yes"))


def test_a_level_that_only_test_rows_have_is_named():
    columns = simulated()
    columns["ward"][fit(columns, split=Split.SHARE).test.rows.indices[0]] = "annex"
    analysis = fit(columns, split=Split.SHARE)
    assert "“ward = annex”" in notice(analysis, "unseen-level").message
    assert analysis.test.count == 39


def test_a_column_that_gives_the_outcome_away_is_named():
    analysis, _ = fit_as_r("birthwt", predictors=["age", "bwt"], reference={})
    assert notice(analysis, "gives-outcome-away").message.startswith("“bwt”")


def test_one_wild_value_is_pointed_out():
    columns = simulated()
    columns["age"][7] = 6100
    (cell,) = notice(fit(columns, split=Split.NONE), "likely-mistake").cells
    assert (cell.column, cell.row) == ("age", 7)


def test_codes_can_become_a_category_in_a_click():
    columns = simulated()
    columns["ward"] = [["east", "north", "west"].index(ward) + 1 for ward in columns["ward"]]
    analysis = fit(columns)
    after = mended(analysis, notice(analysis, "may-be-codes").remedies[0])
    assert estimates(after)["ward=3"] == pytest.approx(estimates(fit(simulated()))["ward=west"])


@pytest.mark.parametrize(
    "choices", [{"optimizer": "gd"}, {"optimizer": "newton"}, {"penalty": Penalty.NONE}]
)
def test_separation_without_firth_shows_no_odds_ratio_and_no_optimum(choices):
    analysis = fit(FOUR, "y", **choices)
    assert odds_ratio_table(analysis).rows == ()
    assert all(each.se is None and each.p is None for each in analysis.coefficients)
    assert analysis.attempt.class_runs[0].optimum is None
    assert analysis.attempt.reason != "converged"
    firth = mended(analysis, notice(analysis, "separation").remedies[0])
    assert firth.model.equations[0].penalty == "firth"


def test_the_separation_of_several_classes_is_told_in_one_sentence():
    columns = {"x": np.arange(30.0), "y": ["a"] * 10 + ["b"] * 10 + ["c"] * 10}
    assert notice(fit(columns, "y"), "separation").message.startswith(
        "“x” tells without fail “a” and “c” from the rest in every training row (separation). Ordin"
    )


@pytest.mark.parametrize(
    "choices", [{"optimizer": "gd", "settings": {"steps": 3}}, {"cost": Cost.SQUARED_ERROR}]
)
def test_inference_waits_for_the_optimum_of_the_cross_entropy(choices):
    analysis = fit(simulated(), **choices)
    assert all(each.se is None for each in analysis.coefficients)
    assert analysis.model.equations[0].covariance is None
    finished = mended(analysis, notice(analysis, "not-at-optimum").remedies[-1])
    assert finished.coefficients == fit(simulated()).coefficients


def test_a_descent_that_reaches_the_optimum_gets_inference():
    descended, exact = fit(simulated(), optimizer="gd"), fit(simulated())
    assert [c.se for c in descended.coefficients] == pytest.approx(
        [c.se for c in exact.coefficients], rel=1e-4
    )


@pytest.mark.parametrize("cost", list(Cost))
@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_every_optimizer_trains_one_vs_all_with_either_cost(optimizer, cost):
    random = np.random.default_rng(1)
    group = np.arange(90) % 3
    columns = {"a": random.normal(3 * (group == 1)), "b": random.normal(3 * (group == 2))}
    columns["kind"] = [f"k{each}" for each in group]
    analysis = fit(columns, "kind", optimizer=optimizer, cost=cost, settings={"steps": 60})
    assert len(analysis.model.equations) == 3
    assert analysis.training.accuracy > (0.5 if optimizer == "simplex" else 0.75)


def test_stop_keeps_the_model_as_it_stands():
    job = job_for(simulated(), optimizer="gd", settings={"rate": 1e-6})
    steps_seen = 0
    while steps_seen < 10:
        steps_seen += next(job).partial is not None
    job.throw(Stopped())
    analysis = finish(job)
    assert (analysis.attempt.reason, analysis.attempt.steps) == ("stopped", 9)
    assert "was stopped after 9 steps" in notice(analysis, "not-at-optimum").message


@pytest.mark.parametrize("coding", list(Coding))
def test_the_printed_equation_gives_the_models_probability(coding):
    columns = simulated()
    columns["age"] = np.array(columns["age"]) + 1950
    model = fit(columns, coding=coding, shapes={"age": Shape.SQUARE}).model
    formula = equation_lines(model)[0].removeprefix("z = ")
    formula = re.sub(r"\[(\w+) = (\w+)\]", r"(\1 == '\2')", formula)
    formula = formula.replace("−", "-").replace("×", "*").replace("²", "**2")
    case = {"age": 2021, "dose": 5, "ward": "east"}
    by_hand = 1 / (1 + math.exp(-eval(formula, {}, case)))
    assert by_hand == pytest.approx(model.predict(case).probability, abs=1e-3)


def test_the_headline_counts_what_r_counts():
    analysis, r = fit_as_r("birthwt")
    counts = r["classification"][0]
    assert wording.headline(analysis) == (
        f"Right for {counts['tp'] + counts['tn']} of 189 cases that it was trained on (74 %); "
        f"always answering “no” gets {counts['tn'] + counts['fp']}."
    )


CELLS = st.one_of(st.none(), st.integers(-2, 3), st.floats(-1e6, 1e6))
ROWS = st.tuples(CELLS, CELLS, st.sampled_from(["p", "q", "r", None]), st.sampled_from("aabbc"))


@given(
    st.lists(ROWS, min_size=1, max_size=30),
    st.sampled_from(Shape),
    st.sampled_from(Gaps),
    st.sampled_from([Kind.ONE_VS_ALL, Kind.MULTINOMIAL, Kind.ORDINAL]),
)
def test_any_small_table_gives_a_model_or_a_message(rows, shape, gaps, kind):
    columns = dict(zip(("u", "v", "w", "y"), zip(*rows, strict=True), strict=True))
    try:
        analysis = fit(
            columns,
            "y",
            shapes={"u": shape},
            kind=kind,
            gaps=gaps,
            classes=tuple(sorted(set(columns["y"]))),
        )
    except UserError as refusal:
        assert str(refusal).endswith(".")
    else:
        assert np.isfinite(analysis.model.weights).all()
        assert math.isfinite(figures(analysis)["aic"])
        assert "nan" not in str([table.rows for table in result_tables(analysis)])
