from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from logit_desktop.gui.widgets.table_card import ResultView
from logit_desktop.model.spec import Kind, Penalty, Split, without
from logit_desktop.plots import style
from tests.gui.user import LEFT, pixels_of
from tests.reference import data_file, expected

R = expected("birthwt")
RATIOS = "Crude and adjusted odds ratios for low = yes"


def retrain(user, **changes):
    user.session.change(**changes)
    user.settle()
    user.train()
    user.tab("Results")


@pytest.fixture
def births(user):
    user.open(data_file("birthwt"))
    choices = {"predictors": tuple(R["predictors"]), "references": R["reference"]}
    retrain(user, split=Split.NONE, **choices)
    return user


def test_a_step_changes_the_odds_ratios_without_training(births):
    user, attempt = births, births.session.latest.attempt
    user.tab("Odds ratios")
    assert pixels_of(user.find("Forest plot").canvas, style.colour(1)) > 300
    user.type("Step of age", "10", then="Return")
    crude, adjusted = R["crude"][0]["odds_ratio"], R["coefficients"][1]["odds_ratio"]
    age = user.table(RATIOS)[0]
    assert [age[1], age[2][:5], age[4][:5]] == ["per 10", f"{crude**10:.3f}", f"{adjusted**10:.3f}"]
    assert user.session.analysis.attempt is attempt and user.find("Step of age").hasFocus()
    user.type("Step of age", "0", then="Return")
    assert "above 0" in user.notices
    user.find("Forest plot").setFocus()
    user.press("Ctrl+C")
    assert not QApplication.clipboard().image().isNull()


def test_a_view_keeps_to_its_fit(births):
    user = births
    user.tab("Tests")
    assert user.table("Likelihood-ratio tests")[0][2] == f"{R['lr_test']['statistic']:.2f}"
    shown = user.find("Likelihood-ratio tests", ResultView)
    user.session.latest = replace(user.session.latest)
    user.session.changed.emit()
    user.settle()
    assert user.find("Likelihood-ratio tests", ResultView) is shown
    user.session.change(penalty=Penalty.LASSO, strength=0.02)
    user.settle()
    assert not shown.isEnabled()
    user.train()
    assert not shown.isVisibleTo(user.window.workspace.page("Results"))
    user.tab("Results")
    assert "There are no tests, because the weights are shrunk." in user.text
    for name in ("Path of the weights", "Cross-validation"):
        assert pixels_of(user.find(name).canvas, style.colour(0), 60) > 100


def test_a_risk_curve_agrees_with_the_predict_page(births):
    user = births
    user.tab("Risk curves")
    user.choose("Along", "lwt")
    assert pixels_of(user.find("Predicted risk").canvas, style.colour(0)) > 300
    assert "age = 23, race = white, smoke = no, ptl = 0" in user.text
    _, risk, interval = next(r for r in user.table("Risk of low = yes, by lwt") if r[0] == "100")
    user.tab("Predict")
    case = {"age": "23", "lwt": "100", "ptl": "0", "ftv": "0"} | R["reference"]
    user.session.type_case(case)
    user.settle()
    assert risk in user.text and interval in user.text


def test_an_influential_row_is_found_by_mouse_and_by_keyboard(births):
    user, chosen, figures = births, [], R["per_row"]
    user.session.cell_chosen.connect(lambda cell: chosen.append(cell.row))
    first, second = sorted(range(189), key=lambda row: -figures["cooks_distance"][row])[:2]
    user.tab("Rows")
    plot = user.find("Influence of each row")
    point = QPointF(figures["leverage"][first], figures["cooks_distance"][first])
    place = plot.canvas.mapFromScene(plot.view.mapViewToScene(point))
    QTest.mouseClick(plot.canvas.viewport(), LEFT, pos=place)
    user.settle()
    assert chosen == [first] and not plot.isVisible()
    user.tab("Results")
    user.click_cell(user.find("Most influential rows", ResultView), 1)
    user.press("Return")
    assert chosen == [first, second]


def test_earlier_fits_are_compared_and_brought_back(births):
    user, first = births, births.session.work.spec
    retrain(user, predictors=without(first.predictors, "race"))
    retrain(user)
    user.tab("Compare fits")
    assert len(user.table("Fits side by side")[0]) == 3
    race = R["drop1"][2]
    wanted = ["Fit 1 against 2", f"{race['statistic']:.2f}", "2", f"{race['p']:.3f}"]
    assert user.table("Likelihood-ratio tests between fits") == [wanted]
    user.click("Fit 2: as 1, without race")
    assert user.table("Fits side by side")[1] == ["AIC", f"{R['aic']:.1f}"]
    user.click("Bring back the set-up of fit 1")
    assert user.session.work.spec == first


def test_an_ordinal_model_with_counts_has_every_view(user):
    user.open(data_file("housing"))
    r = expected("housing_ordinal")
    choices = {"classes": tuple(r["levels"]), "predictors": tuple(r["predictors"])}
    retrain(
        user, outcome="satisfaction", kind=Kind.ORDINAL, counts="count", split=Split.NONE, **choices
    )
    user.tab("Tests")
    assert user.table("Proportional odds (Brant's test)")[0][2] == "6"
    user.tab("Odds ratios")
    assert len(user.table("Crude and adjusted odds ratios for a higher class of satisfaction")) == 6
    user.tab("Risk curves")
    assert pixels_of(user.find("Predicted risk").canvas, style.colour(2)) > 100
    user.tab("Rows")
    assert user.table("From the table to the fit")[-1] == ["Used for training", "72", "1,681"]
    user.choose("Influence on", "above medium")
    assert len(user.table("Most influential rows: above medium")) == 10


def test_a_fit_gains_its_cross_validated_auc_without_being_listed_twice(births):
    user = births
    retrain(user, folds=3)
    user.tab("Compare fits")
    rows = {name: cells for name, *cells in user.table("Fits side by side")}
    assert rows["AUC, training rows"] == [f"{R['auc']:.3f}"] * 2
    assert 0.5 < float(rows["AUC, cross-validated"][1]) < R["auc"] - 0.01
