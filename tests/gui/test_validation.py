import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel
from sklearn.metrics import roc_curve

import logit_desktop
from logit_desktop.plots import style
from logit_desktop.plots.evidence import EvidencePlot
from tests.gui.user import LEFT, pixels_of
from tests.reference import columns_of, data_file, expected, fit_as_r


def lead(user, name):
    return user.find(name, QLabel).text()


def drag(user, *risks):
    """Press at the first risk and move through the others. The button stays down."""
    plot = user.find("Cut-off plot")
    places = [plot.canvas.mapFromScene(plot.view.mapViewToScene(QPointF(r, 0.5))) for r in risks]
    QTest.mousePress(plot.canvas.viewport(), LEFT, pos=places[0])
    for place in places[1:]:
        QTest.mouseMove(plot.canvas.viewport(), place)
    return lambda: QTest.mouseRelease(plot.canvas.viewport(), LEFT, pos=places[-1])


def open_births(user, write_csv):
    columns = columns_of("birthwt")
    del columns["bwt"]
    user.open(write_csv(columns))


def test_a_small_file_is_cross_validated_and_that_figure_leads_everywhere(user, tmp_path):
    user.open(data_file("pima_train"))
    user.train()
    scripted = logit_desktop.fit(data_file("pima_train"), "diabetes")
    area = scripted.validation.lead.overall.auc.estimate
    assert "200 patients in cross-validation" in user.text
    assert f"cross-validated AUC {area:.2f}" in user.text
    user.tab("Results")
    assert "200 patients in cross-validation" in user.text
    assert user.table("How well it does")[3][1].startswith(f"{area:.3f}")
    user.tab("Validation")
    assert lead(user, "Verdict").startswith("Judged by 10-fold cross-validation")
    assert lead(user, "AUC") == f"{area:.3f}"
    views = {
        "ROC and calibration": ("ROC curve", "Calibration"),
        "Usefulness": ("Decision curve", "Precision-recall", "Lift"),
    }
    for view, plots in views.items():
        user.tab(view)
        assert set(map(user.find, plots)) <= set(user.all(EvidencePlot))
        for plot in user.all(EvidencePlot):
            assert pixels_of(plot.canvas, style.colour(1)) > 150 and plot.readout(0.3, 0.3)
    user.tab("All figures")
    r = expected("pima_external")
    assert user.table("Validation")[0][2] == "{:.3f} ({:.3f} to {:.3f})".format(
        r["auc"], *r["auc_ci"]
    )
    user.press("Ctrl+M")
    user.give_path(tmp_path / "risk")
    assert logit_desktop.load_model(tmp_path / "risk.logit") == scripted.model


def test_the_cut_off_is_typed_dragged_and_chosen_without_training_again(user, write_csv, tmp_path):
    r = expected("birthwt")
    open_births(user, write_csv)
    user.choose("Hold out", "No rows")
    user.train()
    user.tab("Validation")
    user.tab("Cut-off")
    attempt, at = user.session.analysis.attempt, r["classification"][1]
    user.type("Cut-off", "0.3", then="Return")
    matrix = [[str(at[cell]) for cell in cells] for cells in (("tn", "fp"), ("fn", "tp"))]
    assert [row[1:] for row in user.table("Confusion matrix, apparent")] == matrix
    assert user.table("At the cut-off")[0] == ["Sensitivity", "67.8 % (55 to 78)"]
    assert user.find("A hundred people").accessibleDescription().startswith("21 found, 10 missed")

    release = drag(user, 0.3, 0.4, 0.5, 0.6)
    assert int(user.table("Confusion matrix, apparent")[1][2]) < r["classification"][0]["tp"]
    release()
    assert user.session.model.decision.cutoff == pytest.approx(0.6, abs=0.005)
    user.press("Ctrl+Z")
    assert [row[1:] for row in user.table("Confusion matrix, apparent")] == matrix

    user.click("Choose")
    user.type("Undecided ±", "0.05", then="Return")
    assert "undecided" in user.find("A hundred people").accessibleDescription()
    user.press("Ctrl+M")
    user.give_path(tmp_path / "risk")
    decision = logit_desktop.load_model(tmp_path / "risk.logit").decision
    assert (decision.cutoff, decision.band) == pytest.approx((r["youden"]["cutoff"], 0.05))
    assert user.session.analysis.attempt is attempt


def test_a_rule_holds_in_each_fold_and_in_new_training_until_a_cut_off_is_typed(user):
    def scripted(**choices):
        return logit_desktop.fit(
            data_file("pima_train"), "diabetes", choose_cutoff="youden", **choices
        )

    user.open(data_file("pima_train"))
    user.train()
    user.tab("Validation")
    user.tab("Cut-off")
    user.click("Choose")
    counts = scripted().validation.lead.performance.confusion[:, :2].astype(str).tolist()
    assert [row[1:] for row in user.table("Confusion matrix, cross-validated")] == counts
    assert "each fold's cut-off" in user.text
    fewer = user.session.work.spec.predictors[:2]
    user.session.change(predictors=fewer)
    user.train()
    assert user.session.model.decision == scripted(predictors=fewer).model.decision
    user.tab("Validation")
    user.type("Cut-off", "0.5", then="Return")
    assert user.session.model.decision.cutoff == 0.5 and "each fold's cut-off" not in user.text


def test_the_roc_curve_and_the_cut_off_work_when_every_risk_is_low(user, write_csv):
    random = np.random.default_rng(0)
    dose = random.integers(0, 40, 1500)
    died = random.random(1500) < 1 / (1 + np.exp(4.5 - 0.06 * dose))
    user.open(write_csv({"dose": dose, "died": np.where(died, "yes", "no")}))
    user.train()
    analysis = user.session.analysis
    assert analysis.training.scores.own.max() < 0.2
    alarms, found, _ = roc_curve(died, dose, drop_intermediate=False)
    roc = analysis.validation.apparent.curves["yes"].roc
    assert roc.across == pytest.approx(alarms) and roc.up == pytest.approx(found)
    user.tab("Validation")
    assert pixels_of(user.find("ROC curve").canvas, style.colour(1)) > 300
    user.tab("Cut-off")
    drag(user, 0.02, 0.05)()
    assert user.session.model.decision.cutoff == pytest.approx(0.05, abs=0.001)
    user.choose("Choose by", "A target sensitivity")
    user.type("Target", "0.8", then="Return")
    assert user.table("At the cut-off")[0][2].startswith(f"{100 * found[found >= 0.8][0]:.1f} %")


def test_a_long_bootstrap_shows_progress_stops_and_never_outlives_its_set_up(user, write_csv):
    open_births(user, write_csv)
    user.choose("Hold out", "None: bootstrap")
    user.type("Resamples", "100000", then="Tab")
    user.click("Train", wait=False)
    user.wait_until(lambda: "Resampling" in user.text and user.find("Progress").value() > 0)
    assert "that it was trained on" in user.text and user.find("Train").isEnabled()
    user.click("Stop")
    assert "Validation was stopped after" in user.notices and "Expect an AUC of 0.69" in user.text
    user.tab("Validation")
    user.click("Validate Again", wait=False)
    user.wait_until(lambda: "Resampling" in user.text)
    user.choose("Hold out", "None: cross-validate")
    assert "out of date" in user.notices and "Resampling" not in user.text


def test_a_small_hold_out_offers_all_rows_and_the_model_can_then_be_shrunk(user):
    user.open(data_file("pima_train"))
    user.choose("Hold out", "A share")
    assert "14 patients with diabetes = yes" in user.notices
    user.click("Use all rows and validate")
    user.train()
    user.tab("Validation")
    before, slope = user.session.model, float(lead(user, "Calibration slope"))
    user.click("Shrink the Model")
    assert "withdrawn" in user.notices
    assert user.session.model.weights[0, 1:] / before.weights[0, 1:] == pytest.approx(
        slope, abs=0.005
    )
    user.click("Undo")
    assert user.session.model is before


def test_the_split_can_go_by_date_or_by_group(user, write_csv):
    dates = [f"{2001 + row // 10}-03-15" for row in range(200)]
    sites = [f"site {row % 5}" for row in range(200)]
    user.open(write_csv({"seen": dates, "site": sites} | columns_of("pima_train")))
    user.choose("Hold out", "The latest rows")
    assert [row[0] for row in user.cells(user.find("Data"))] == ["training"] * 160 + ["test"] * 40
    user.choose("Hold out", "Whole groups")
    assert "Choose the column that names the groups" in user.notices
    user.choose("Groups", "site")
    assert len({(row[0], row[2]) for row in user.cells(user.find("Data"))}) == 5
    assert "40 test" in user.text


def test_several_classes_get_figures_each_and_the_full_confusion_matrix(user):
    user.click("Iris flowers")
    user.train()
    user.tab("Validation")
    assert "rough" in lead(user, "Verdict")
    user.click("Cross-validate")
    assert all(pixels_of(user.find("ROC curve").canvas, style.colour(c)) > 20 for c in (1, 2))
    user.tab("Each class")
    classes = user.table("Each class against the rest, cross-validated")
    assert [row[0] for row in classes] == ["setosa", "versicolor", "virginica"]
    matrix = user.table("Confusion matrix, cross-validated")
    assert [sum(map(int, row[1:])) for row in matrix] == [50] * 3


def test_a_model_file_is_tested_on_another_file_and_recalibrated(user, tmp_path, write_csv):
    analysis, r = fit_as_r("pima_external")
    analysis.model.save(tmp_path / "pima.logit")
    path = write_csv(columns_of("pima_test") | {"site": ["a", "b"] * 166})
    user.open(tmp_path / "pima.logit")
    user.menu("Model", "Test on Another File…")
    user.give_path(path)
    assert lead(user, "AUC") == f"{r['external']['auc']:.3f}"
    assert (
        lead(user, "Calibration slope") == f"{r['external']['calibration_slope']['estimate']:.2f}"
    )
    user.choose("Subgroups by", "site")
    assert [row[:2] for row in user.table("Subgroups")] == [["a", "166"], ["b", "166"]]
    user.click("Recalibrate as a New Model")
    assert user.dialog is None and "recalibrated" in user.notices
    user.menu("Model", "Test on Another File…")
    user.give_path(path)
    assert lead(user, "Calibration slope") == lead(user, "Observed / expected") == "1.00"
