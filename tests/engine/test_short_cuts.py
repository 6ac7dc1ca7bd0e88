"""Samples, rough Hessians and sparse blocks only save time: the answers are the textbook's."""

import numpy as np
import pytest
from scipy.special import expit

from logit_desktop.engine import (
    Firth,
    MultinomialObjective,
    Objective,
    OrdinalObjective,
    Run,
    covariance,
    fit,
    path,
    penalty_path,
    search_for_separation,
    sparse,
)
from logit_desktop.engine.linalg import invert
from logit_desktop.jobs import Stopped, finish
from tests.engine.cases import (
    KINDS,
    built,
    differences,
    firth_correction,
    newton_correction,
    optimum,
    probabilities,
    simulated,
    simulated_classes,
    simulated_objective,
    with_ones,
)


def with_levels(features, count, seed=0):
    levels = np.random.default_rng(seed).integers(0, count, len(features))
    return np.column_stack([features, levels[:, None] == np.arange(1, count)]), levels


def uses_sparse_blocks(objective):
    return objective.rows.each(lambda block: isinstance(block, sparse.SparseBlock), sparse=True)


@pytest.mark.parametrize("level", ["dummy", "reference"])
def test_a_level_that_the_sample_misses_is_in_the_wider_one(level):
    features, outcome = simulated(60_000, 6, strength=3)
    rows = [1101, 1102, 1103, 1104]
    features[:, 2], outcome[rows] = level == "reference", [0, 1, 1, 0]
    features[rows, 2] = level == "dummy"
    objective = Objective(features, outcome)
    assert np.ptp(objective.rows.sample.features[:, 2]) == 0
    assert np.ptp(objective.rows.wider_sample.features[:, 2]) == 1
    assert newton_correction(features, outcome, optimum(objective).weights) < 3e-9


@pytest.mark.parametrize("gap", [1e-1, 2e-2, 3e-3, 1e-5])
def test_nearly_collinear_columns_are_exact_on_either_side_of_single_precision(gap):
    features, outcome = simulated(40_000, 5)
    mixing = np.eye(5)
    mixing[:2, 1] = 1, gap
    weights = fit(features @ mixing, outcome).weights
    weights[1:] = mixing @ weights[1:]
    assert newton_correction(features, outcome, weights) < 3e-9


@pytest.mark.parametrize("unit", [1e-30, 1e30])
def test_values_beyond_single_precision_are_exact(unit):
    features, outcome = simulated(40_000, 3)
    weights = fit(features * unit, outcome).weights
    assert newton_correction(features, outcome, weights * [1, unit, unit, unit]) < 3e-9


@pytest.mark.parametrize("case", ["sorted", "missed level", "near"])
@pytest.mark.parametrize("kind", [MultinomialObjective, OrdinalObjective])
def test_the_fast_route_of_several_classes_ends_where_the_textbook_cost_is_flat(kind, case):
    features, classes = simulated_classes(kind, 12_000, 2, 3)
    if case == "sorted":
        order = np.lexsort((features[:, 0], classes))
        features, classes = features[order], classes[order]
    elif case == "missed level":
        rows = [1001, 1002, 1003]
        features[:, 1], features[rows, 1], classes[rows] = 0, 1, [0, 1, 2]
    else:
        noise = np.random.default_rng(1).logistic(size=len(classes))
        classes = np.digitize(features[:, 0] + noise / 40, [-0.5, 0.5])

    def total_cost(weights):
        own = probabilities(kind, features, weights)[np.arange(len(classes)), classes]
        return -np.log(own).sum()

    objective = built(kind, features, classes)
    weights = optimum(objective).weights
    assert objective.rows.sample.features[:, 1].any() == (case != "missed level")
    assert np.abs(covariance(objective, weights) @ differences(total_cost, weights)).max() < 1e-5


@pytest.mark.parametrize("coding", ["dummy", "effect", "full rows"])
def test_many_levels_give_the_textbook_weights_and_errors(coding):
    amounts, outcome = simulated(24_000, 2)
    features, levels = with_levels(np.column_stack([amounts, amounts[:, 0] > 0]), 100)
    if coding == "effect":
        features[levels == 0, 3:] = -1
    elif coding == "full rows":
        features[1::120, 3:] = np.random.default_rng(0).normal(size=(200, 99))
        features[2::120, 3:] = -1
    counts = np.random.default_rng(1).integers(0, 3, len(outcome))
    result = fit(features, outcome, counts)
    design = with_ones(features)
    p = expit(design @ result.weights)
    wanted = np.linalg.inv(design.T * (counts * p * (1 - p)) @ design)
    assert coding == "effect" or all(uses_sparse_blocks(result.objective)) == (coding == "dummy")
    assert newton_correction(features, outcome, result.weights, counts) < 3e-9
    np.testing.assert_allclose(result.covariance, wanted, atol=1e-10)


def test_firth_on_many_levels_of_which_some_have_no_events():
    amounts, outcome = simulated(22_000, 2)
    features, levels = with_levels(amounts, 100)
    outcome[levels < 3] = 0
    objective = Objective(features, outcome, penalty=Firth())
    assert all(uses_sparse_blocks(objective))
    assert firth_correction(features, outcome, optimum(objective).weights) < 1e-6


@pytest.mark.parametrize("kind", KINDS)
def test_sparse_blocks_give_firths_cost_and_gradient_as_dense_ones_do(kind, monkeypatch):
    amounts, classes = simulated_classes(kind, 13_000, 2, 2 if kind is Objective else 3)
    features, counts = with_levels(amounts, 45)[0], np.arange(13_000) % 3
    dense, lean = (built(kind, features, classes, counts, Firth()) for _ in range(2))
    weights = dense.as_start(np.random.default_rng(0).normal(size=dense.size) / 3)
    wanted = dense.at(weights)
    monkeypatch.setattr(sparse, "LEAST_WORK", 0)
    assert all(uses_sparse_blocks(lean)) and not any(uses_sparse_blocks(dense))
    for found, expected in zip(lean.at(weights), wanted, strict=True):
        np.testing.assert_allclose(found, expected, atol=1e-12)
    np.testing.assert_array_equal(lean.reach, dense.reach)


@pytest.mark.parametrize("kind", KINDS)
def test_firth_from_a_sample_ends_where_newton_on_all_rows_does(kind):
    features, classes = simulated_classes(kind, 6_000, 2, 2 if kind is Objective else 3)
    features[:, 1] = 0
    features[np.flatnonzero(classes == 0)[7:11], 1] = 1
    objective = built(kind, features, classes, penalty=Firth())
    weights = optimum(objective).weights
    np.testing.assert_allclose(weights, optimum(objective, "newton").weights, atol=1e-8)
    assert np.abs(6_000 * differences(objective.cost, weights)).max() < 1e-5


def test_a_large_inverse_is_numpys_and_refuses_what_is_singular():
    columns = np.random.default_rng(0).normal(size=(400, 150)) * np.geomspace(1e-6, 1e6, 150)
    matrix = columns.T @ columns
    scales = np.sqrt(np.outer(matrix.diagonal(), matrix.diagonal()))
    inverse = invert(matrix)
    np.testing.assert_allclose(
        inverse.matrix() * scales, np.linalg.inv(matrix / scales), atol=1e-11
    )
    assert inverse.half_log_determinant() == pytest.approx(np.linalg.slogdet(matrix)[1] / 2)
    columns[:, 140] = columns[:, 3] - columns[:, 4]
    assert invert(columns.T @ columns) is None and invert(matrix * np.nan) is None


def test_folds_give_the_same_path_together_and_in_groups(monkeypatch):
    objective = simulated_objective(Objective)[0]
    folds = [np.arange(120) % 3 == fold for fold in range(3)]
    together = finish(penalty_path(objective, 1.0, folds))
    monkeypatch.setattr(path, "CACHED_VALUES", 3 * objective.size**2)
    grouped = finish(penalty_path(objective, 1.0, folds))
    np.testing.assert_allclose(grouped.weights, together.weights, atol=1e-6)
    np.testing.assert_allclose(grouped.losses, together.losses, atol=1e-7)


def test_naming_the_separating_columns_can_be_stopped():
    features = simulated(300, 8)[0]
    objective = Objective(features, features[:, 0] + features[:, 5] > 0)
    weights = Run(objective).finish().last.step.weights
    assert len(list(search_for_separation(objective, weights))) > 3
    job = search_for_separation(objective, weights)
    next(job), next(job)
    with pytest.raises(Stopped):
        job.throw(Stopped())
