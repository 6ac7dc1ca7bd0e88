import pytest
from PySide6.QtWidgets import QLabel

from tests.gui.user import User
from tests.reference import data_file, expected


def start_on(user: User, name):
    user.open(data_file(name))
    user.choose("Hold out", "No rows")
    user.click("More options")


def aic(user):
    return user.session.analysis.statistics.aic


@pytest.fixture
def births(user):
    start_on(user, "birthwt")
    user.tick("Predictors", "bwt")
    return user


def test_a_spline_an_interaction_and_selection_each_give_rs_fit(births):
    user = births
    user.choose("Column", "lwt")
    user.choose("Shape", "Spline")
    user.train()
    assert aic(user) == pytest.approx(expected("birthwt_spline")["aic"])
    user.choose("Shape", "Straight line")
    user.choose("Column", "smoke")
    user.choose("Interaction", "race")
    user.train()
    assert aic(user) == pytest.approx(expected("birthwt_interaction_race_smoke")["aic"])
    user.click("Remove race × smoke")
    user.click("Backward selection by AIC")
    user.train()
    assert aic(user) == pytest.approx(expected("birthwt_backward_aic")["aic"])
    assert "p-values are too small" in user.notices


def test_a_filter_and_rows_left_out_by_hand_can_be_taken_back(births):
    user = births
    user.click("Add a filter…")
    user.choose("Column", "age")
    user.type("Value", "20")
    assert "This keeps 138 of 189 rows." in user.text
    user.click("Add")
    assert "138 training" in user.text
    grid = user.find("Data")
    user.click_cell(grid, 1, 1)
    next(each for each in grid.actions() if each.text().startswith("Leave These")).trigger()
    user.settle()
    assert "137 training" in user.text and user.cells(grid)[1][0] == "left out"
    user.click_cell(grid, 0, 1)
    next(each for each in grid.actions() if each.text().startswith("Remove These")).trigger()
    user.settle()
    assert [row[:3] for row in user.cells(grid)[:2]] == [
        ["left out", "no", "33"],
        ["training", "no", "20"],
    ]
    user.click("Remove 1 row left out by hand")
    user.click("Remove Only age ≥ 20")
    assert "188 training" in user.text


def test_a_penalty_with_a_typed_strength(user):
    start_on(user, "pima_train")
    r = next(f for f in expected("pima_penalised")["fits"] if f["alpha"] == 1)
    user.choose("Penalty", "Lasso")
    user.type("Strength", str(r["lambda"]))
    user.press("F5")
    ours = [each.estimate for each in user.session.analysis.coefficients]
    assert ours == pytest.approx([each["estimate"] for each in r["coefficients"]], abs=1e-5)
    assert "The penalty removed" in user.notices


def test_filling_gaps_keeps_the_rows_and_lets_a_field_stay_empty(user):
    start_on(user, "pima_missing")
    user.click("Fill the gaps")
    assert "300 training" in user.text
    user.train()
    user.tab("Predict")
    user.click("Typical")
    filled = user.find("Result", QLabel).text()
    user.type("skin", "")
    assert user.find("Result", QLabel).text() == filled != "–"


def test_an_ordinal_outcome_with_counts_from_the_file_to_a_prediction(user):
    r = expected("housing_ordinal")
    start_on(user, "housing")
    user.choose("Outcome", "satisfaction")
    user.choose("Counts", "count")
    user.choose("Event", "Ordered (ordinal)")
    assert user.session.work.spec.kind != "ordinal"
    user.click("Use This Order")
    assert "low < medium < high" in user.text
    user.train()
    user.tab("Cost surface")
    assert aic(user) == pytest.approx(r["aic"])
    user.tab("Predict")
    case = r["new_cases"][0]
    for name in r["predictors"]:
        user.choose(name, case[name])
    assert user.find("Result", QLabel).text() == f"{100 * case['probabilities']['low']:.1f} %"
    user.tab("Classes")
    assert user.find("Decision diagram").accessibleDescription().endswith("→ low")


def test_a_multinomial_outcome(user):
    start_on(user, "womenlf")
    user.choose("Outcome", "partic")
    user.tick("Predictors", "region")
    user.choose("Event", "Each (multinomial)")
    user.click("Change the order…")
    user.click("Move Down")
    user.click("Use This Order")
    user.train()
    assert aic(user) == pytest.approx(expected("womenlf_multinomial")["aic"])
    user.tab("Results")
    assert len(user.table("Odds ratios for each class against not working")) == 4


def test_a_cut_off_does_not_outlive_its_event(births):
    births.type("Cut-off", "0.3", then="Return")
    births.choose("Event", "no")
    assert births.find("Cut-off").text() == "0.5"
