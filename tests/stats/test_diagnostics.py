import math
from dataclasses import astuple

import numpy as np
import pytest
from scipy.special import chdtrc

from logit_desktop.engine import fit, sigmoid
from logit_desktop.stats.diagnostics import added_terms_p, gvif, influence
from tests.reference import expected
from tests.stats.cases import assert_same, counted, reference


def test_gvif_matches_car():
    case = reference("birthwt")
    covariance = fit(case.features, case.is_event).covariance[1:, 1:]
    groups = [[0], [1], [2, 3], [4], [5], [6], [7], [8]]
    assert gvif(covariance, groups) == pytest.approx(
        [r["gvif"] for r in expected("birthwt")["vif"]]
    )
    assert gvif(covariance, [range(9)]) == pytest.approx([1])
    assert gvif(np.ones((2, 2)), [[0], [1]]) == [math.inf, math.inf]


@pytest.mark.parametrize(
    "recode",
    [
        lambda x: x,
        lambda x: x + 1e9,
        lambda x: x * np.logspace(-9, 9, 9),
        lambda x: x + 1e4 * x[:, :1],
        lambda x: np.column_stack([x, x[:, 0] - x[:, 1], np.full(len(x), 0.1)]),
    ],
    ids=["plain", "offset", "units", "nearly collinear", "redundant"],
)
def test_influence_matches_r(recode):
    case, r = reference("birthwt"), expected("birthwt")["per_row"]
    found = influence(recode(case.features), case.is_event, case.risks)
    assert found.leverage == pytest.approx(r["leverage"])
    assert found.cooks_distance == pytest.approx(r["cooks_distance"])
    assert found.pearson == pytest.approx(r["pearson_residual"])
    assert found.deviance == pytest.approx(r["deviance_residual"])


def test_influence_is_that_of_one_person():
    case = counted(rows=25_000)
    found = np.array(astuple(influence(*case[:4])))
    everybody = astuple(influence(*case.expanded()[:4]))
    np.testing.assert_allclose(np.repeat(found, case.people.astype(int), 1), everybody, 1e-9)
    assert not found[:, case.people == 0].any()


def test_certain_risks_leave_influence_finite():
    found = influence(np.arange(4.0)[:, None], np.arange(4) % 2 == 0, np.array([0.0, 0, 1, 1]))
    assert np.isfinite(astuple(found)).all()


def test_added_terms_get_raos_score_test():
    features, is_event, risks, *_ = reference("birthwt")
    extras = [features[:, :1] ** 2, features[:, 1:2] ** [2, 3], features[:, 2:4] * features[:, 4:5]]

    def rao(extra):
        design = np.column_stack([np.ones(len(risks)), features, extra])
        design /= design.max(axis=0)
        score = (is_event - risks) @ design
        information = (design.T * risks * (1 - risks)) @ design
        return chdtrc(extra.shape[1], score @ np.linalg.solve(information, score))

    assert added_terms_p(features, is_event, risks, extras) == pytest.approx(list(map(rao, extras)))


def test_columns_that_the_model_spans_add_nothing():
    features, is_event, risks, *_ = reference("birthwt")
    square, old = features[:, :1] ** 2, features[:, :2] @ [[2.0], [0.3]] + 7
    extras = [square, np.hstack([old, square]), old, np.ones_like(old), old[:, :0]]
    alone, padded, *nothing = added_terms_p(features, is_event, risks, extras)
    assert padded == pytest.approx(alone)
    assert nothing == [None] * 3


def test_added_terms_count_people():
    def p_values(features, is_event, _, people, __):
        weights = fit(features, is_event, people).weights
        risks = sigmoid(weights[0] + features @ weights[1:])
        return added_terms_p(features, is_event, risks, [features**2], people)

    assert_same(p_values(*counted()), p_values(*counted().expanded()))


def test_the_score_test_matches_anova_in_r():
    features, is_event, risks, *_ = reference("birthwt")
    cubic = features[:, 1:2] ** [2, 3]
    assert added_terms_p(features, is_event, risks, [cubic]) == pytest.approx([0.485441049602])
