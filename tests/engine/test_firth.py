import numpy as np
import pytest
from scipy.special import softmax

from logit_desktop.engine import (
    Firth,
    MultinomialObjective,
    Objective,
    Run,
    StopReason,
    covariance,
    profile,
)
from tests.engine.cases import (
    firth_correction,
    from_r,
    iris,
    normalized,
    reference_case,
    simulated,
)
from tests.reference import expected

CASES = ["separated_four", "sex2"]


def solved(features, outcome, counts=None, optimizer="auto"):
    objective = Objective(features, outcome, row_weights=counts, penalty=Firth())
    run = Run(objective, optimizer).finish()
    assert run.reason is StopReason.CONVERGED
    return objective, run.last.step


def profile_from_r(name):
    return np.column_stack([from_r(name, key) for key in ("profile_lower", "profile_upper", "p")])


@pytest.mark.parametrize("optimizer", ["auto", "newton", "lbfgs"])
@pytest.mark.parametrize("name", CASES)
def test_estimates_and_errors_match_logistf(name, optimizer):
    features, outcome, _ = reference_case(name)
    objective, step = solved(features, outcome, optimizer=optimizer)
    errors = np.sqrt(covariance(objective, step.weights).diagonal())
    np.testing.assert_allclose(step.weights, from_r(name, "estimate"), rtol=0, atol=1e-8)
    np.testing.assert_allclose(errors, from_r(name, "se"), rtol=0, atol=1e-8)
    assert -step.cost * len(outcome) == pytest.approx(expected(name)["penalised_log_likelihood"])


@pytest.mark.parametrize("name", CASES)
def test_profiles_in_original_units_match_logistf(name):
    features, outcome, _ = reference_case(name)
    objective, step = solved(normalized(features), outcome)
    directions = np.diag(np.append(1, 1 / features.std(axis=0)))
    directions[0, 1:] = -features.mean(axis=0) / features.std(axis=0)
    profiles = [profile(objective, step.weights, direction) for direction in directions]
    np.testing.assert_allclose(profiles, profile_from_r(name), rtol=0, atol=1e-7)


def test_counted_rows_equal_repeated_rows():
    features, outcome, _ = reference_case("sex2")
    patterns, counts = np.unique(np.column_stack([features, outcome]), axis=0, return_counts=True)
    objective, step = solved(patterns[:, :-1], patterns[:, -1], counts)
    errors = np.sqrt(covariance(objective, step.weights).diagonal())
    np.testing.assert_allclose(step.weights, from_r("sex2", "estimate"), atol=1e-8)
    np.testing.assert_allclose(errors, from_r("sex2", "se"), atol=1e-8)


def test_a_large_offset_changes_neither_slope_profile_nor_cost():
    features, outcome, _ = reference_case("separated_four")
    objective, step = solved(features + 1e9, outcome)
    limits = profile(objective, step.weights, np.array([0.0, 1.0]))
    np.testing.assert_allclose(limits, profile_from_r("separated_four")[1], atol=1e-6)
    assert -4 * step.cost == pytest.approx(expected("separated_four")["penalised_log_likelihood"])


def test_without_features_half_a_case_joins_each_class():
    objective, step = solved(np.empty((9, 0)), np.zeros(9))
    lower, upper, p = profile(objective, step.weights, np.ones(1))
    assert step.weights[0] == pytest.approx(np.log(0.5 / 9.5))
    assert lower < step.weights[0] < upper < 0 < p < 0.05


def hard_case(kind):
    if kind == "setosa":
        return iris("setosa", squares=True)
    features, outcome = simulated(40_000, 8)
    if kind == "complete":
        return features, (features[:, 0] + features[:, 5] > 0.3).astype(float)
    if kind == "sorted, rare level":
        features, outcome = features[outcome.argsort()], np.sort(outcome)
        features[:, 3] = np.isin(np.arange(len(outcome)), [1101, 1102])
        return features, outcome
    features[:, 3] = (outcome == 0) & (np.arange(len(outcome)) % 9 == 0)
    return features, outcome


@pytest.mark.parametrize(
    "kind", ["setosa", "complete", "level without events", "sorted, rare level"]
)
def test_hard_cases_solve_firths_score_equation(kind):
    features, outcome = hard_case(kind)
    assert firth_correction(features, outcome, solved(features, outcome)[1].weights) < 1e-6


@pytest.mark.parametrize(("rows", "columns", "classes"), [(400, 60, 2), (700, 130, 3)])
def test_many_weights_on_separated_rows_reach_the_peak(rows, columns, classes):
    random = np.random.default_rng(0)
    design = np.column_stack([np.ones(rows), random.normal(size=(rows, columns))])
    outcome = (design[:, 1:4] @ random.normal(size=(3, classes))).argmax(axis=1)

    def penalized_log_likelihood(weights):
        z = np.column_stack([np.zeros(rows), design @ weights.reshape(classes - 1, -1).T])
        p = softmax(z, axis=1)
        information = [
            [design.T * (p[:, a] * ((a == b) - p[:, b])) @ design for b in range(1, classes)]
            for a in range(1, classes)
        ]
        penalty = np.linalg.slogdet(np.block(information))[1] / 2
        return np.log(p[np.arange(rows), outcome]).sum() + penalty

    if classes == 2:
        objective = Objective(design[:, 1:], outcome, penalty=Firth())
    else:
        objective = MultinomialObjective(design[:, 1:], outcome, classes, penalty=Firth())
    run = Run(objective).finish()
    assert run.reason is StopReason.CONVERGED
    peak = run.last.step.weights
    for nudge in 1e-5 * random.normal(size=(4, len(peak))):
        ahead, behind = (penalized_log_likelihood(peak + way * nudge) for way in (1, -1))
        assert abs(ahead - behind) / 2e-5 < 1e-5
        assert max(ahead, behind) < penalized_log_likelihood(peak)
