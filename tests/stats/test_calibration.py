import numpy as np
import pytest
from scipy.special import expit, logit
from sklearn import metrics

from logit_desktop.engine import fit
from logit_desktop.stats.calibration import calibration, hosmer_lemeshow, log_loss
from logit_desktop.stats.calibration_curve import calibration_curve
from tests.reference import expected
from tests.stats.cases import assert_same, counted, reference

FIGURES = [calibration, hosmer_lemeshow, log_loss, calibration_curve]


def test_external_calibration_matches_r():
    case, r = reference("pima_external", "pima_test"), expected("pima_external")["external"]
    found = calibration(case.risks, case.is_event)
    for ours, theirs in (
        (found.intercept, r["calibration_intercept"]),
        (found.slope, r["calibration_slope"]),
    ):
        assert_same(ours, [theirs["estimate"], theirs["wald_lower"], theirs["wald_upper"]])
    assert (found.observed, found.expected) == pytest.approx((r["observed"], r["expected"]))
    reach = 1.959963985 * np.sqrt((1 - 109 / 332) / 109)
    assert_same(found.observed_over_expected, r["oe_ratio"] * np.exp([0, -reach, reach]))


@pytest.mark.parametrize(("shift", "stretch"), [(-20, 1), (0, -2), (1, 3), (-3, 1e-4)])
def test_calibration_undoes_any_distortion_of_a_fit(shift, stretch):
    case = reference("birthwt")
    risks = expit(shift + stretch * logit(case.risks))
    found = calibration(risks, case.is_event)
    assert found.slope.estimate == pytest.approx(1 / stretch)
    assert expit(logit(risks) + found.intercept.estimate).sum() == pytest.approx(59)


@pytest.mark.parametrize("risks", [[0.3] * 4, [0.1, 0.2, 0.7, 0.8], [0.1, 0.5, 0.5, 0.9]])
def test_there_is_no_slope_without_overlap(risks):
    found = calibration(np.array(risks), np.array([False, False, True, True]))
    assert found.slope is None
    assert expit(logit(risks) + found.intercept.estimate).sum() == pytest.approx(2)


def test_hosmer_lemeshow_matches_r():
    case, r = reference("birthwt"), expected("birthwt")["hosmer_lemeshow"]
    found = hosmer_lemeshow(case.risks, case.is_event)
    assert_same(found.test, [r["statistic"], r["df"], r["p"]])
    assert_same(found.groups, [list(group.values()) for group in r["groups"]])


def test_log_loss_matches_scikit_learn():
    _, is_event, risks, people, _ = counted()
    theirs = metrics.log_loss(is_event, risks, sample_weight=people)
    assert log_loss(risks, is_event, people) == pytest.approx(theirs)


@pytest.mark.parametrize("figure", FIGURES)
def test_counted_rows_equal_their_expansion(figure):
    case, everybody = counted(), counted().expanded()
    assert_same(
        figure(case.risks, case.is_event, case.people), figure(everybody.risks, everybody.is_event)
    )


def test_nobody_and_one_class_have_no_figures():
    risks, is_event = np.array([0.1, 0.2]), np.array([False, False])
    assert [figure(risks, is_event, np.zeros(2)) for figure in FIGURES[1:]] == [None] * 3
    assert calibration(risks, is_event, np.zeros(2)).observed_over_expected is None
    assert calibration(risks, is_event).intercept is None
    assert calibration_curve(risks, is_event).smooth is None


def test_certain_risks_that_are_wrong_leave_the_figures_finite():
    risks = np.array([0, 0, 0, 0.5, 0.5, 1, 1, 1])
    is_event = np.array([0, 0, 1, 0, 1, 0, 1, 1], bool)
    assert log_loss(risks, is_event) == pytest.approx(metrics.log_loss(is_event, risks))
    slope = fit(np.sign(risks - 0.5)[:, None] * 52 * np.log(2), is_event).weights[1]
    assert calibration(risks, is_event).slope.estimate == pytest.approx(slope)
    assert np.isfinite(calibration_curve(risks, is_event).smooth.upper).all()


def test_the_curve_follows_a_bend_among_small_risks():
    random = np.random.default_rng(0)
    risks = expit(random.uniform(-5, -1.5, 100_000))

    def truth(risks):
        return expit(logit(risks) + 0.2 * (logit(risks) + 3) ** 2)

    is_event = random.random(len(risks)) < truth(risks)
    curve = calibration_curve(risks, is_event)
    smooth, bars = curve.smooth, curve.histogram
    assert smooth.risks[[0, -1]] == pytest.approx([risks.min(), risks.max()])
    assert smooth.observed == pytest.approx(truth(smooth.risks), rel=0.2)
    assert np.abs(smooth.observed / truth(smooth.risks) - 1).mean() < 0.04
    assert (bars.events == np.histogram(risks[is_event], bars.edges)[0]).all()
    assert [group.people for group in curve.groups] == [10_000] * 10


def test_the_band_covers_the_truth_95_times_in_100():
    random = np.random.default_rng(0)
    risks = expit(random.uniform(-4, -1.5, 600))
    curves = [calibration_curve(risks, random.random(600) < risks).smooth for _ in range(100)]
    covered = [(curve.lower < curve.risks) & (curve.risks < curve.upper) for curve in curves]
    assert 0.92 < np.mean(covered) < 0.98
