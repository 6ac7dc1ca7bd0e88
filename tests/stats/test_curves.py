import numpy as np
import pytest
from sklearn import metrics

from logit_desktop.stats.curves import decision_curve, lift, precision_recall, roc, visible_points
from logit_desktop.stats.cutoffs import Cutoffs
from tests.reference import expected
from tests.stats.cases import assert_same, counted, reference

CASE = counted()
CUTOFFS = Cutoffs.of(CASE.risks / 5, CASE.is_event, CASE.people)
RISKS, IS_EVENT = CASE.expanded().risks / 5, CASE.expanded().is_event


def test_roc_matches_scikit_learn_through_ties():
    false_rate, true_rate, cutoffs = metrics.roc_curve(IS_EVENT, RISKS, drop_intermediate=False)
    assert_same(roc(CUTOFFS), [cutoffs, false_rate, true_rate])


def test_precision_and_recall_match_scikit_learn():
    precision, recall, cutoffs = metrics.precision_recall_curve(IS_EVENT, RISKS)
    area = metrics.average_precision_score(IS_EVENT, RISKS)
    theirs = [cutoffs[::-1], recall[-2::-1], precision[-2::-1], area, IS_EVENT.mean()]
    assert_same(precision_recall(CUTOFFS), theirs)


def test_lift_is_the_event_rate_at_the_top_over_everybodys():
    found = lift(CUTOFFS)
    tops = [IS_EVENT[cutoff <= RISKS] for cutoff in found.cutoffs]
    assert found.lift == pytest.approx([top.mean() / IS_EVENT.mean() for top in tops])
    assert found.share_of_people == pytest.approx([len(top) / len(RISKS) for top in tops])


def test_net_benefit_matches_r():
    case, r = reference("birthwt"), expected("birthwt")["net_benefit"]
    theirs = np.array([[row[name] for row in r] for name in ("threshold", "model", "treat_all")])
    assert_same(decision_curve(Cutoffs.of(case.risks, case.is_event), theirs[0]), theirs)


def test_the_decision_curve_spans_the_risks_however_small():
    case = counted(intercept=-5)
    curve = decision_curve(Cutoffs.of(case.risks, case.is_event))
    assert case.risks.max() < curve.thresholds[-1] < 1.2 * case.risks.max()


def test_curves_need_events():
    cutoffs = Cutoffs.of(RISKS, np.zeros_like(IS_EVENT))
    assert [curve(cutoffs) for curve in (roc, precision_recall, lift)] == [None] * 3


def test_thinning_keeps_the_ends_and_the_extent_of_each_pixel_column():
    random = np.random.default_rng(0)
    x, y = np.sort(random.random(100_000) ** 3), random.normal(size=100_000).cumsum()
    kept = visible_points(x, y, columns=100)
    assert len(kept) <= 400
    assert kept[[0, -1]].tolist() == [0, len(x) - 1]
    columns = np.minimum((x - x[0]) / np.ptp(x) * 100, 99).astype(int)
    for column in range(100):
        assert np.ptp(y[kept][columns[kept] == column]) == np.ptp(y[columns == column])
