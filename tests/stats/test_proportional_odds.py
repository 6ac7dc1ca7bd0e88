import numpy as np
import pytest

from logit_desktop.stats.proportional_odds import brant
from tests.reference import columns_of, expected
from tests.stats.cases import assert_same, features_of

GROUPS = [[0, 1], [2, 3, 4], [5]]


def housing():
    columns, r = columns_of("housing"), expected("housing_ordinal")
    features = features_of(columns, [row["term"] for row in r["coefficients"]])
    classes = np.array([r["levels"].index(level) for level in columns["satisfaction"]])
    return features, classes, np.array(columns["count"], float)


def test_brant_counts_people_in_any_units():
    features, classes, people = housing()
    rows = np.repeat(np.arange(len(people)), people.astype(int))
    recoded = features[rows] * np.logspace(0, 5, 6) + 1e9
    assert_same(
        brant(features, classes, 3, GROUPS, people), brant(recoded, classes[rows], 3, GROUPS)
    )


def test_one_yes_no_predictor_gives_the_delta_method_on_the_table():
    table = np.array([[30.0, 20, 10, 15], [12, 25, 31, 9]])
    gaps, covariance = np.zeros(3), np.zeros((3, 3))
    for sign, counts in zip((-1, 1), table, strict=True):
        below = counts.cumsum()[:3] / counts.sum()
        gaps += sign * np.log(below / (1 - below))
        covariance += (
            1
            / (np.maximum.outer(below, below) * (1 - np.minimum.outer(below, below)))
            / counts.sum()
        )
    steps = np.diff(np.eye(3), axis=0)
    wald = steps @ gaps @ np.linalg.solve(steps @ covariance @ steps.T, steps @ gaps)
    features, classes = np.repeat([[0.0], [1.0]], 4, axis=0), np.tile(np.arange(4), 2)
    overall = brant(features, classes, 4, [], table.ravel()).overall
    assert (overall.statistic, overall.df) == (pytest.approx(wald), 2)


def test_brant_points_to_the_predictor_whose_slopes_differ():
    random = np.random.default_rng(0)
    features = random.uniform(-1, 1, (3000, 2)) * [50, 1]
    latent = features[:, 0] / 50 + random.logistic(size=3000)
    classes = (latent > -1).astype(int) + (latent > 1 + 0.8 * features[:, 1])
    steady, varying = brant(features, classes, 3, [[0], [1]]).groups
    assert steady.p > 0.01
    assert varying.p < 1e-9


def test_brant_needs_every_yes_no_fit():
    features, classes, people = housing()
    assert brant(np.column_stack([features, classes == 2]), classes, 3, GROUPS, people) is None
    assert brant(features, classes, 3, GROUPS, people * (classes != 1)) is None
    assert brant(features, classes // 2, 2, GROUPS, people) is None


def test_brant_matches_the_published_formula_worked_in_r():
    features, classes, people = housing()
    found = brant(features, classes, 3, GROUPS, people)
    tests = [found.overall, *found.groups]
    assert [t.statistic for t in tests] == pytest.approx([8.534494, 0.9016801, 5.847478, 1.285940])
    assert [t.df for t in tests] == [6, 2, 3, 1]
