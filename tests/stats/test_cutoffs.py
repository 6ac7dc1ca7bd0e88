from dataclasses import astuple

import numpy as np
import pytest
from statsmodels.stats.contingency_tables import Table2x2

from logit_desktop.stats.cutoffs import Classification, Cutoffs
from tests.reference import expected
from tests.stats.cases import assert_same, counted, reference


def births():
    case = reference("birthwt")
    return Cutoffs.of(case.risks, case.is_event)


@pytest.mark.parametrize("r", expected("birthwt")["classification"])
def test_counts_and_rates_match_r(r):
    found = births().at(r["threshold"])
    assert astuple(found) == (r["tp"], r["fp"], r["fn"], r["tn"], 0, 0)
    for name, ours in {
        "sensitivity": found.sensitivity,
        "specificity": found.specificity,
        "ppv": found.positive_predictive_value,
        "npv": found.negative_predictive_value,
        "accuracy": found.accuracy,
    }.items():
        assert_same(ours, [r[name]["estimate"], r[name]["ci"]])


def test_likelihood_ratios_are_risk_ratios():
    found = Classification(40, 44, 19, 86)
    for ours, table in (
        (found.positive_likelihood_ratio, Table2x2([[40, 19], [44, 86]])),
        (found.negative_likelihood_ratio, Table2x2([[19, 40], [86, 44]])),
    ):
        assert_same(ours, [table.riskratio, table.riskratio_confint()])


def test_a_band_includes_its_lower_edge_only():
    risks = np.array([0.125, 0.25, 0.5, 0.75] * 2)
    found = Cutoffs.of(risks, np.arange(8) < 4, np.arange(1.0, 9)).at(0.5, band=0.25)
    assert found == Classification(4, 8, 1, 5, 2 + 3, 6 + 7)
    assert found.sensitivity.estimate == 0.4


def test_youden_matches_proc():
    assert births().by_youden() == pytest.approx(expected("birthwt")["youden"]["cutoff"])


def test_chosen_cutoffs_match_a_full_search_among_small_risks():
    case = counted(intercept=-1)
    cutoffs = Cutoffs.of(case.risks / 5, case.is_event, case.people)
    everybody = case.expanded()
    risks, is_event = everybody.risks / 5, everybody.is_event
    tried = np.unique(risks)
    called = risks >= tried[:, None]
    for target in (0.1, 0.9, 1):
        enough = called[:, is_event].mean(axis=1) >= target
        assert cutoffs.by_sensitivity(target) == tried[enough].max()
    costs = 4 * (~called & is_event).sum(axis=1) + (called & ~is_event).sum(axis=1)
    assert cutoffs.by_costs(4, 1) == tried[costs.argmin()]


def test_dear_false_alarms_can_leave_nobody_positive():
    cutoffs = Cutoffs.of(np.array([0.1, 0.2]), np.array([True, False]))
    assert cutoffs.at(cutoffs.by_costs(1, 5)) == Classification(0, 0, 1, 1)


def test_a_hundred_people_are_shared_by_largest_remainder():
    # 12.17, 6.88, 19.05 and 61.90.
    assert Classification(23, 13, 36, 117).out_of(100) == Classification(12, 7, 19, 62)
    assert sum(astuple(Classification(1, 1, 1, 1, 1, 1).out_of(100))) == 100


def test_figures_out_of_nobody_do_not_exist():
    none_positive = births().at(1.0)
    assert none_positive.positive_predictive_value is None
    assert none_positive.positive_likelihood_ratio is None
    assert none_positive.sensitivity.interval[0] == 0
    empty = Cutoffs.of(np.zeros(0), np.zeros(0, bool))
    assert [empty.by_youden(), empty.by_sensitivity(0.5), empty.at(0.5).out_of()] == [None] * 3
