import numpy as np
import pytest

import logit_desktop
from logit_desktop.analysis import wording
from logit_desktop.analysis.proposal import propose
from logit_desktop.analysis.validation.scheme import Scheme
from logit_desktop.messages import UserError
from tests.reference import data_file, expected
from tests.tables import simulated, table_of


def test_a_small_file_gets_rs_odds_ratios_and_is_cross_validated():
    analysis, r = logit_desktop.fit(data_file("pima_train"), "diabetes"), expected("pima_external")
    wanted = [each["estimate"] for each in r["coefficients"]]
    assert [each.estimate for each in analysis.coefficients] == pytest.approx(wanted, abs=1e-6)
    assert analysis.validation.method == "10-fold cross-validation"


@pytest.mark.parametrize(("events", "scheme"), [(499, "cross-validation"), (500, "share")])
def test_a_hold_out_is_proposed_once_it_would_have_100_of_the_rarest_class(events, scheme):
    table = table_of(x=np.arange(2000) % 37 / 2, died=["yes"] * events + ["no"] * (2000 - events))
    assert Scheme.of(propose(table)) == scheme


def test_the_proposal_counts_people():
    analysis = logit_desktop.fit(data_file("titanic"), "survived", weights="count")
    assert analysis.test.count == round(0.2 * 2201)


def test_the_latest_rows_are_the_test_and_a_date_is_never_divided(write_csv):
    days = np.random.default_rng(0).permutation(np.repeat(np.arange(40), 5))
    dates = [str(np.datetime64("2020-01-01") + 9 * day) for day in days]
    dates[int(np.argmin(days))] = None
    analysis = logit_desktop.fit(
        write_csv(simulated() | {"seen": dates}), "died", test_latest="seen"
    )
    assert list(analysis.test.rows.indices) == list(np.flatnonzero(days >= 32))
    assert analysis.training.count == 159
    assert {"rows-left-out", "small-test"} <= {each.code for each in analysis.notices}


def test_there_are_no_more_folds_than_groups(write_csv):
    analysis = logit_desktop.fit(write_csv(simulated()), "died", groups="ward")
    assert analysis.validation.method == "3-fold cross-validation by ward"
    assert list(analysis.model.encoder.by_name) == ["age", "dose"]


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"folds": 1}, "from 2 to"),
        ({"bootstrap": -1}, "resamples"),
        ({"repeats": 0}, "repeated"),
        ({"test_latest": "ward"}, "no dates or numbers"),
        ({"groups": "died"}, "both the outcome and the groups"),
        ({"groups": "ward", "predictors": ["ward"]}, "names the groups"),
        ({"groups": "ward", "where": "ward = east"}, "one group"),
        ({"groups": "ward", "test_per_class": 3}, "not both"),
        ({"choose_cutoff": "sensitivity"}, "sensitivity=0.9"),
        ({"choose_cutoff": "sensitivity=90"}, "at most 1"),
        ({"choose_cutoff": "cost=0"}, "above 0"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_reason(write_csv, choices, words):
    with pytest.raises(UserError, match=words):
        logit_desktop.fit(write_csv(simulated()), "died", **choices)


def test_the_summary_says_where_a_split_by_date_falls(write_csv):
    days = [f"2024-{1 + n // 20:02}-15" for n in range(200)]
    analysis = logit_desktop.fit(
        write_csv(simulated() | {"seen": days}), "died", test_latest="seen"
    )
    assert "with seen from 2024-09-15 on" in wording.basis(analysis)
