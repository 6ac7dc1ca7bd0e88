import numpy as np
import pytest

import logit_desktop
from logit_desktop.analysis.boundary import GRID, leading_predictors, margins, slice_through
from tests.reference import data_file, fit_as_r


def test_the_boundary_is_the_line_that_r_finds():
    analysis, r = fit_as_r("two_clouds")
    x1, x2 = (
        slice_through(analysis.model, "x1", "x2", {}).regions(analysis.model).boundaries[:, :-1]
    )
    assert len(x1) >= GRID
    assert x2 == pytest.approx(r["boundary"]["x2_intercept"] + r["boundary"]["x2_slope"] * x1)


@pytest.mark.parametrize("rule", ["highest", "cascade"])
def test_the_lines_enclose_the_answers_of_the_rule_in_force(rule):
    model = logit_desktop.fit(
        data_file("iris"), "species", squares=["petal_width"], rule=rule
    ).model
    cut = slice_through(model, "petal_length", "petal_width", {})
    across, up = np.random.default_rng(0).uniform([0, 0], [8, 3], (2000, 2)).T
    scores = cut.score(model, across, up)
    answers = model.answer(scores)
    assert len(set(answers)) == (3 if rule == "highest" else 4)
    assert ((margins(model, scores) > 0) == (answers == np.arange(3)[:, None])).all()


def test_a_number_with_two_values_is_no_first_choice_for_an_axis(write_csv):
    random = np.random.default_rng(0)
    grade, (age, size) = random.integers(2, 4, 400), random.normal(50, 10, (2, 400)).round(1)
    died = 1 * (random.logistic(size=400) < 4 * (grade - 2.5))
    table = write_csv({"grade": grade, "age": age, "size": size, "died": died})
    assert leading_predictors(logit_desktop.fit(table, "died").model) == ("age", "size")
