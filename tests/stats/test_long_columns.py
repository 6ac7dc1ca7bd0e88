"""Columns long enough to be worked through in parts give what the formulas give for the whole."""

import numpy as np
import pytest
from scipy.stats import norm, rankdata
from sklearn import metrics

from logit_desktop.stats.calibration import hosmer_lemeshow, log_loss
from logit_desktop.stats.discrimination import auc, brier
from logit_desktop.stats.ranking import Tally

ROWS = 150_000


@pytest.fixture(params=[1, 3, 15], ids=lambda decimals: f"{decimals} decimals")
def scored(request):
    """With one decimal, a single tie is longer than a part."""
    random = np.random.default_rng(0)
    risks = random.beta(8, 12, ROWS).round(request.param).clip(0.1, 0.9)
    return risks, random.random(ROWS) < risks


def test_the_auc_and_delongs_interval(scored):
    risks, is_event = scored
    ranks, sides = rankdata(risks), (is_event, ~is_event)
    shares = [(ranks[side] - rankdata(risks[side])) / (~side).sum() for side in sides]
    reach = norm.ppf(0.975) * np.sqrt(sum(each.var(ddof=1) / len(each) for each in shares))
    area, found = metrics.roc_auc_score(is_event, risks), auc(risks, is_event)
    assert found.estimate == pytest.approx(area, abs=1e-12)
    assert found.interval == pytest.approx((area - reach, area + reach), abs=1e-12)


def test_a_perfect_ranking_has_no_interval():
    scores = np.arange(ROWS) / ROWS
    found = auc(scores, scores > 0.4)
    assert (found.estimate, found.interval) == (1, None)


def test_each_score_is_tallied_once(scored):
    risks, is_event = scored
    distinct, places = np.unique(risks, return_inverse=True)
    tally = Tally.of(risks, is_event)
    assert np.array_equal(tally.scores, distinct)
    assert np.array_equal(tally.events, np.bincount(places, is_event))
    assert np.array_equal(tally.people, np.bincount(places))


def test_the_losses_and_the_groups_of_risk(scored):
    risks, is_event = scored
    assert brier(risks, is_event) == pytest.approx(metrics.brier_score_loss(is_event, risks))
    assert log_loss(risks, is_event) == pytest.approx(metrics.log_loss(is_event, risks))
    breaks = np.unique(np.quantile(risks, np.arange(11) / 10))
    places = np.digitize(risks, breaks[1:-1], right=True)
    found = [(each.people, each.events) for each in hosmer_lemeshow(risks, is_event).groups]
    assert found == list(zip(np.bincount(places), np.bincount(places, is_event), strict=True))
