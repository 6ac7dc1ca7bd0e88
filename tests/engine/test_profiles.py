import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.stats import chi2
from sklearn.datasets import load_wine

from logit_desktop.engine import ElasticNet, Firth, Objective, covariance, profile, restricted_cost
from logit_desktop.messages import UserError
from tests.engine.cases import KINDS, from_r, optimum, reference_case, simulated_objective
from tests.reference import expected


def test_limits_of_the_maximum_likelihood_match_r():
    objective = Objective(*reference_case("birthwt")[:2])
    weights = optimum(objective).weights
    limits = np.array([profile(objective, weights, unit)[:2] for unit in np.eye(objective.size)])
    np.testing.assert_allclose(limits[:, 0], from_r("birthwt", "profile_lower"), atol=1e-7)
    np.testing.assert_allclose(limits[:, 1], from_r("birthwt", "profile_upper"), atol=1e-7)


@pytest.mark.parametrize("offset", [0, 1e8])
def test_likelihood_ratios_match_r(offset):
    features, outcome, _ = reference_case("birthwt")
    objective, answer = Objective(features + offset, outcome), expected("birthwt")
    step, columns = optimum(objective), [t.partition("=")[0] for t in from_r("birthwt", "term")]
    for test in [*answer["drop1"], answer["lr_test"]]:
        zero = [i for i in range(1, 10) if test.get("predictor", columns[i]) == columns[i]]
        deviance = 2 * len(outcome) * (restricted_cost(objective, step.weights, zero) - step.cost)
        assert deviance == pytest.approx(test["statistic"], abs=1e-6)


@pytest.mark.parametrize("name", ["sex2", "separated_four"])
def test_the_penalized_likelihood_ratio_matches_logistf(name):
    features, outcome, _ = reference_case(name)
    objective = Objective(features, outcome, penalty=Firth())
    step = optimum(objective)
    gain = restricted_cost(objective, step.weights, range(1, objective.size)) - step.cost
    assert 2 * len(outcome) * gain == pytest.approx(
        expected(name)["penalised_lr_test"]["statistic"]
    )


# From logistf 1.26.1 on the standardized columns, with up to 2,000 iterations for each limit.
@pytest.mark.parametrize(
    ("cultivar", "place", "side", "limit"),
    [(0, 8, 1, 4.195711), (2, 6, 1, 8.404253), (2, 8, 0, -3.563296), (2, 9, 0, -4.959463)],
)
def test_a_higher_valley_of_firths_cost_does_not_cut_a_limit_short(cultivar, place, side, limit):
    features, cultivars = load_wine(return_X_y=True)
    features = (features - features.mean(axis=0)) / features.std(axis=0)
    objective = Objective(features, cultivars == cultivar, penalty=Firth())
    found = profile(objective, optimum(objective).weights, np.eye(objective.size)[place])
    assert found[side] == pytest.approx(limit, rel=1e-5)


@pytest.mark.parametrize("penalty", [None, Firth()])
@pytest.mark.parametrize("kind", KINDS)
def test_limits_and_p_agree_with_refits_by_scipy(kind, penalty):
    objective, *_ = simulated_objective(kind, 60, 2, penalty, counted=True)
    step = optimum(objective)

    def deviance(place, value):
        def held(free):
            cost, gradient = objective.cost_and_gradient(np.insert(free, place, value))
            return cost, np.delete(gradient, place)

        # Shifting all weights alike keeps thresholds in order.
        start = np.delete(step.weights + (place == 0) * (value - step.weights[0]), place)
        least = minimize(held, start, jac=True, tol=1e-8).fun
        return 2 * objective.rows.people * (least - step.cost)

    for place in (0, objective.size - 1):
        lower, upper, p = profile(objective, step.weights, np.eye(objective.size)[place])
        assert lower < step.weights[place] < upper
        assert [deviance(place, lower), deviance(place, upper)] == pytest.approx(
            [chi2.isf(0.05, 1)] * 2
        )
        assert p == pytest.approx(chi2.sf(deviance(place, 0.0), 1), rel=1e-5)


def test_shrunk_weights_get_no_standard_errors():
    objective, *_ = simulated_objective(Objective, penalty=ElasticNet(0.1, 0.5))
    with pytest.raises(UserError, match="shrunk"):
        covariance(objective, optimum(objective).weights)
