"""Multinomial and ordinal objectives."""

import numpy as np
import pytest

from logit_desktop.engine import (
    OPTIMIZERS,
    ElasticNet,
    Firth,
    MultinomialObjective,
    Objective,
    OrdinalObjective,
    Run,
    Separation,
    StopReason,
    covariance,
    separation_in,
)
from logit_desktop.messages import UserError
from tests.engine.cases import (
    KINDS,
    built,
    class_case,
    differences,
    from_r,
    iris_species,
    normalized,
    optimum,
    probabilities,
    simulated_classes,
    simulated_objective,
)
from tests.reference import expected

SEVERAL = KINDS[1:]
PENALTIES = [None, Firth(), ElasticNet(0.05, 0.0), ElasticNet(0.02, 0.6)]


@pytest.mark.parametrize("optimizer", ["auto", "newton", "lbfgs"])
@pytest.mark.parametrize(
    ("kind", "name"),
    [(MultinomialObjective, "womenlf_multinomial"), (OrdinalObjective, "housing_ordinal")],
)
def test_estimates_and_errors_match_r(kind, name, optimizer):
    objective = kind(*class_case(name))
    step, answer = optimum(objective, optimizer), expected(name)
    terms = answer.get("thresholds", []) + answer["coefficients"]
    errors = np.sqrt(covariance(objective, step.weights).diagonal())
    np.testing.assert_allclose(step.weights, [term["estimate"] for term in terms], atol=1e-6)
    np.testing.assert_allclose(errors, [term["se"] for term in terms], rtol=1e-5)
    assert -step.cost * objective.rows.people == pytest.approx(answer["log_likelihood"])


@pytest.mark.parametrize("penalty", PENALTIES[:3])
@pytest.mark.parametrize("kind", KINDS)
def test_derivatives_match_finite_differences(kind, penalty):
    objective, *_ = simulated_objective(kind, penalty=penalty, counted=True)
    weights = objective.as_start(np.random.default_rng(1).normal(size=objective.size))
    gradient = objective.cost_and_gradient(weights)[1]
    hessian = differences(lambda point: objective.cost_and_gradient(point)[1], weights)
    np.testing.assert_allclose(gradient, differences(objective.cost, weights), atol=1e-8)
    np.testing.assert_allclose(objective.hessian(weights), hessian, atol=1e-8)


@pytest.mark.parametrize("penalty", PENALTIES)
@pytest.mark.parametrize("kind", KINDS)
def test_counted_rows_equal_repeated_rows_in_any_units(kind, penalty):
    objective, features, classes, counts = simulated_objective(kind, penalty=penalty, counted=True)
    rescaled = features * [1e-6, 1, 1e6] + [0, 1e6, 0]
    rows = rescaled.repeat(counts, axis=0), classes.repeat(counts)
    repeated = built(kind, *rows, penalty=penalty)
    np.testing.assert_allclose(
        probabilities(kind, rescaled, optimum(repeated).weights),
        probabilities(kind, features, optimum(objective).weights),
        atol=1e-7,
    )


def test_costs_keep_their_digits_at_extreme_log_odds():
    x = np.ones((1, 1))
    multinomial, ordinal = MultinomialObjective(x, [1], 3), OrdinalObjective(x, [1], 3)
    assert multinomial.cost(np.array([0, 100, 0, 0.0])) / np.exp(-100) == pytest.approx(2)
    cost, gradient = multinomial.cost_and_gradient(np.array([0, -1000, 0, 1000.0]))
    assert (cost, *gradient) == pytest.approx((2000, -1, -1, 1, 1))
    assert ordinal.cost(np.array([0, 1, 1000.0])) == pytest.approx(999 - np.log1p(-np.exp(-1)))
    assert ordinal.cost(np.array([1, 0, 0.0])) == np.inf


@pytest.mark.parametrize("rare", [False, True])
@pytest.mark.parametrize("kind", SEVERAL)
def test_large_sorted_files_reach_the_optimum_of_all_rows(kind, rare):
    features, classes = simulated_classes(kind, 30_000, 3, 4)
    if rare:
        classes[np.flatnonzero(classes == 1)[5:]] = 2
    order = np.argsort(classes, kind="stable")
    features, classes = features[order], classes[order]
    objective = built(kind, features, classes)
    weights = optimum(objective).weights

    def cost(point):
        return -np.log(probabilities(kind, features, point)[np.arange(30_000), classes]).mean()

    assert np.abs(differences(cost, weights, 1e-7)).max() < 1e-7
    assert separation_in(objective, weights) is None


@pytest.mark.parametrize("name", OPTIMIZERS)
@pytest.mark.parametrize("penalty", [None, *PENALTIES[2:]])
@pytest.mark.parametrize("kind", KINDS)
def test_every_optimizer_nears_the_optimum_or_refuses(kind, penalty, name):
    objective, *_ = simulated_objective(kind, width=2, penalty=penalty)
    unsound = {"offset-search"} if kind is not Objective else set()
    unsound |= {"sgd", "smooth-sgd"} if kind is OrdinalObjective else set()
    if penalty and penalty.mix:
        unsound = set(OPTIMIZERS) - {"auto", "simplex", "nelder-mead", "swarm"}
    if name in unsound:
        with pytest.raises(UserError, match="Use the automatic optimizer"):
            Run(objective, name)
        return
    run = Run(objective, name, {"steps": {"nelder-mead": 500, "swarm": 50}.get(name, 40)}).finish()
    best, first = optimum(objective).cost, run.history()[0].step.cost
    assert best - 1e-12 <= run.last.step.cost < first
    assert name == "simplex" or run.last.step.cost - best < 0.25 * (first - best)


def test_multinomial_sgd_is_one_update_per_row():
    objective, features, classes, _ = simulated_objective(MultinomialObjective)
    weights = np.zeros(objective.size)
    for row, label in zip(features, classes, strict=True):
        residuals = probabilities(MultinomialObjective, row[None], weights)[0] - np.eye(4)[label]
        weights = weights - 0.1 * np.outer(residuals[1:], np.append(1, row)).ravel()
    step = Run(objective, "sgd", {"rate": 0.1, "steps": 1}).finish().last.step
    np.testing.assert_allclose(step.weights, weights, atol=1e-9)


def jeffreys_cost(kind, features, classes, weights):
    """From the definition of the information, Σ ∇p ∇p' / p, with numerical derivatives."""
    p = probabilities(kind, features, weights)
    slopes = differences(lambda point: probabilities(kind, features, point), weights)
    scaled = (slopes / np.sqrt(np.maximum(p, 1e-14))).reshape(len(weights), -1)
    total = (
        np.log(p[np.arange(len(p)), classes]).sum() + np.linalg.slogdet(scaled @ scaled.T)[1] / 2
    )
    return -total / len(p)


@pytest.mark.parametrize("squares", [False, True])
@pytest.mark.parametrize("kind", SEVERAL)
def test_firth_on_iris_is_the_mode_under_jeffreys_prior(kind, squares):
    features, classes = iris_species(squares)
    features = normalized(features)
    step = optimum(built(kind, features, classes, penalty=Firth()))
    slopes = differences(lambda w: jeffreys_cost(kind, features, classes, w), step.weights, 1e-3)
    assert step.cost == pytest.approx(
        jeffreys_cost(kind, features, classes, step.weights), abs=1e-7
    )
    assert np.abs(slopes).max() < 1e-5


def test_firth_adds_half_a_person_to_each_cell_of_a_saturated_table():
    counts = np.array([[5, 0, 2], [1, 7, 0]])
    features, classes = np.repeat([[0.0], [1.0]], 3, axis=0), np.tile(np.arange(3), 2)
    objective = MultinomialObjective(features, classes, 3, counts.ravel(), Firth())
    fitted = probabilities(MultinomialObjective, features[::3], optimum(objective).weights)
    np.testing.assert_allclose(fitted, (counts + 0.5) / (counts + 0.5).sum(axis=1)[:, None])


@pytest.mark.parametrize("kind", SEVERAL)
def test_firth_on_two_classes_matches_logistf(kind):
    weights = optimum(kind(np.arange(1.0, 5)[:, None], [0, 0, 1, 1], 2, penalty=Firth())).weights
    assert weights[1] == pytest.approx(from_r("separated_four", "estimate")[1])


def test_setosa_separates_as_a_class_of_its_own_but_not_as_the_lowest_rank():
    features, classes = iris_species()
    objective = MultinomialObjective(features, classes, 3)
    run = Run(objective).finish()
    assert run.reason is StopReason.DIVERGED
    assert separation_in(objective, run.last.step.weights) == Separation((2, 3), complete=False)
    assert separation_in(OrdinalObjective(features, classes, 3)) is None


@pytest.mark.parametrize("kind", SEVERAL)
def test_separation_by_a_sum_of_columns_ends_with_one_stray_person(kind):
    features = np.random.default_rng(0).normal(size=(3000, 4))
    score = features[:, 1] + features[:, 3]
    classes = np.digitize(score, [-1, 1])
    strays = np.argsort(np.abs(features).sum(axis=1))[:2]
    classes[strays] = 0, 2
    counts = np.ones(3000)
    counts[strays] = 0
    assert separation_in(kind(features, classes, 3, counts)) == Separation((1, 3), complete=True)
    assert separation_in(kind(features, classes, 3)) is None


def test_a_level_that_lacks_a_class_separates_only_unordered_classes():
    features, classes = simulated_classes(OrdinalObjective, 400, 3, 3)
    features[:, 1] = (classes != 1) & (np.arange(400) % 4 == 0)
    assert separation_in(MultinomialObjective(features, classes, 3)) == Separation((1,), False)
    assert separation_in(OrdinalObjective(features, classes, 3)) is None
    features[:, 1] *= classes == 2
    assert separation_in(OrdinalObjective(features, classes, 3)) == Separation((1,), False)


@pytest.mark.parametrize(
    "classes", [[0, 1, 3], [0, -1, 2], [0, 0.5, 2], [0, np.nan, 1], list("abc")]
)
def test_bad_classes_are_refused(classes):
    with pytest.raises(UserError, match="whole numbers from 0 to 2"):
        MultinomialObjective(np.eye(3), classes, 3)


def test_an_ordinal_model_needs_every_class():
    with pytest.raises(UserError, match="every class"):
        Run(OrdinalObjective(np.eye(3), [0, 1, 2], 3, [1, 0, 1]))
