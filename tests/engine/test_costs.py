import math

import numpy as np
import pytest
from scipy.special import expit, log_expit

from logit_desktop.engine import Cost, Firth, Objective, sigmoid
from logit_desktop.messages import UserError
from tests.engine.cases import simulated, with_ones

KINDS = [(Cost.CROSS_ENTROPY, None), (Cost.SQUARED_ERROR, None), (Cost.CROSS_ENTROPY, Firth())]


def by_definition(features, outcome, counts, cost, penalty, weights):
    design = with_ones(features)
    z = design @ weights
    if cost is Cost.SQUARED_ERROR:
        return np.average((expit(z) - outcome) ** 2, weights=counts)
    total = -(counts * (outcome * log_expit(z) + (1 - outcome) * log_expit(-z))).sum()
    if penalty:
        information = design.T @ (design * (counts * expit(z) * expit(-z))[:, None])
        total -= np.linalg.slogdet(information)[1] / 2
    return total / counts.sum()


def test_the_worked_example_of_a_probability():
    z = np.dot([-7.5, 0.11, -0.22, 0.33], [1, 50, -1, 6])
    assert sigmoid(z) == pytest.approx(0.5498, abs=5e-5)


def test_the_sigmoid_keeps_its_digits_in_both_tails():
    z = np.concatenate([np.linspace(-700, 700, 2801), [-1e308, -1000, 1000, 1e308, np.inf]])
    np.testing.assert_allclose(sigmoid(z), expit(z), rtol=1e-14)


def test_the_worked_example_of_a_squared_error():
    z = np.log(np.array([[0.2 / 0.8], [0.7 / 0.3], [0.1 / 0.9]]))
    objective = Objective(z, [0, 1, 0], Cost.SQUARED_ERROR)
    assert objective.cost(np.array([0.0, 1.0])) == pytest.approx(0.0467, abs=5e-5)


@pytest.mark.parametrize("height", [1, 5000])
@pytest.mark.parametrize(("z", "cost"), [(1000, 1000), (-50, math.exp(-50)), (-1000, 0)])
def test_cross_entropy_keeps_its_digits_far_out(height, z, cost):
    objective = Objective(np.empty((height, 0)), np.zeros(height))
    assert objective.cost(np.array([float(z)])) == pytest.approx(cost, rel=1e-12, abs=0)


@pytest.mark.parametrize(("cost", "penalty"), KINDS)
@pytest.mark.parametrize(("height", "order"), [(40, "C"), (50_003, "C"), (50_003, "F")])
@pytest.mark.parametrize("weighted", [False, True])
def test_costs_follow_their_definitions(cost, penalty, height, order, weighted):
    features, outcome = simulated(height, 3)
    random = np.random.default_rng(1)
    counts = random.integers(0, 4, height).astype(float) if weighted else np.ones(height)
    laid_out = np.asarray(features, order=order)
    objective = Objective(laid_out, outcome, cost, counts if weighted else None, penalty)
    stack = random.normal(size=(3, 4)) * [[1], [3], [30 if height < 100 and penalty is None else 1]]
    wanted = [by_definition(features, outcome, counts, cost, penalty, each) for each in stack]
    np.testing.assert_allclose(objective.costs(stack), wanted, rtol=1e-11)
    np.testing.assert_allclose([objective.cost(each) for each in stack], wanted, rtol=1e-11)


@pytest.mark.parametrize(("cost", "penalty"), KINDS)
@pytest.mark.parametrize("height", [12, 200])
def test_derivatives_match_finite_differences(cost, penalty, height):
    random = np.random.default_rng(2)
    features, outcome = simulated(height, 3)
    objective = Objective(features, outcome, cost, random.integers(1, 4, height), penalty)
    weights, nudges = random.normal(size=4), 1e-5 * np.eye(4)
    above = [objective.cost_and_gradient(weights + nudge) for nudge in nudges]
    below = [objective.cost_and_gradient(weights - nudge) for nudge in nudges]
    slopes = [(up[0] - down[0]) / 2e-5 for up, down in zip(above, below, strict=True)]
    bends = [(up[1] - down[1]) / 2e-5 for up, down in zip(above, below, strict=True)]
    np.testing.assert_allclose(objective.cost_and_gradient(weights)[1], slopes, atol=1e-8)
    np.testing.assert_allclose(objective.hessian(weights), bends, atol=1e-8)


def test_passes_count_the_trips_through_the_data():
    objective = Objective(*simulated(30, 2))
    objective.cost_and_gradient(np.zeros(3))
    objective.costs(np.zeros((4, 3)))
    assert objective.passes == 5


def test_firth_needs_the_cross_entropy():
    with pytest.raises(UserError, match="cross-entropy"):
        Objective(*simulated(30, 2), Cost.SQUARED_ERROR, penalty=Firth())
