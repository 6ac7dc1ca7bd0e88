import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.special import expit

from logit_desktop.engine import Objective, Run, Separation, StopReason, find_separation
from tests.engine.cases import iris, normalized, reference_case, simulated, with_ones


def found(features, outcome, counts=None):
    """The finding, which must not depend on the help of a fit, and must agree with that fit."""
    run = Run(Objective(features, outcome, row_weights=counts)).finish()
    separation = find_separation(features, outcome, row_weights=counts)
    assert find_separation(features, outcome, run.last.step.weights, counts) == separation
    assert run.reason is (StopReason.DIVERGED if separation else StopReason.CONVERGED)
    assert run.last.number < 30
    return separation


def test_the_reference_cases():
    assert found(*reference_case("separated_four")) == Separation((0,), complete=True)
    assert found(*reference_case("sex2")) == Separation((5,), complete=False)
    assert found(*iris("setosa")) == Separation((2, 3), complete=True)


def test_nearly_separated_data_raise_no_alarm():
    assert found(*reference_case("two_clouds")) is None
    assert found(*iris("virginica")) is None
    assert found(*iris("versicolor", squares=True)) is None


def test_the_least_overlap_is_enough():
    line = np.linspace(-1, 1, 2000)[:, None]
    outcome = (line[:, 0] > 0).astype(float)
    outcome[[999, 1000]] = 1, 0
    assert found(line, outcome) is None


def test_a_rare_level_without_events_in_a_large_file():
    features, outcome = simulated(150_000, 4)
    rows = [1001, 70_011, 140_021]
    features[:, 2], features[rows, 2], outcome[rows] = 0, 1, 0
    assert found(normalized(features), outcome) == Separation((2,), complete=False)
    outcome[rows[0]] = 1
    assert found(normalized(features), outcome) is None


def test_columns_that_separate_only_together():
    features, _ = simulated(20_000, 7)
    outcome = features[:, 1] - 2 * features[:, 4] > 0.5
    assert found(features * 1e4 + 1e9, outcome) == Separation((1, 4), complete=True)


def test_a_reference_level_without_events_names_the_other_levels():
    noise, outcome = simulated(300, 2)
    level = np.arange(300) % 3
    features = np.column_stack([noise, level == 1, level == 2])
    assert found(features, outcome * (level > 0)) == Separation((2, 3), complete=False)


def test_rows_that_count_for_nobody_hide_nothing():
    features, outcome = np.array([[1.0], [2], [3], [4], [5]]), np.array([0.0, 0, 1, 1, 0])
    assert found(features, outcome, np.array([1.0, 2, 1, 3, 1])) is None
    assert found(features, outcome, np.array([1.0, 2, 1, 3, 0])) == Separation((0,), complete=True)


def by_linear_programme(features, outcome):
    """None for overlap (Stiemke's theorem), and otherwise whether a strict boundary exists."""
    signed = with_ones(features) * (2 * outcome - 1)[:, None]
    height, width = signed.shape
    if linprog(np.zeros(height), A_eq=signed.T, b_eq=np.zeros(width), bounds=(1, None)).success:
        return None
    return linprog(
        np.zeros(width), A_ub=-signed, b_ub=-np.ones(height), bounds=(None, None)
    ).success


def test_small_random_tables_agree_with_the_definition():
    verdicts = set()
    for seed in range(60):
        random = np.random.default_rng(seed)
        features = random.integers(0, 3, (random.choice([10, 25]), 3)).astype(float)
        z = (features - 1) @ random.normal(0, 2, 3)
        outcome = (random.random(len(z)) < expit(z)).astype(float)
        separation, verdict = found(features, outcome), by_linear_programme(features, outcome)
        assert (separation and separation.complete) == verdict
        if separation:
            assert by_linear_programme(features[:, separation.columns], outcome) is not None
        verdicts.add(verdict)
    assert verdicts == {None, False, True}


@pytest.mark.parametrize("label", [0.0, 1.0])
def test_the_intercept_alone_separates_a_single_class(label):
    assert find_separation(np.eye(3), np.full(3, label)) == Separation((), complete=True)
