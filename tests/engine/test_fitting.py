import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from threadpoolctl import threadpool_info

from logit_desktop.engine import Objective, Run, StopReason, fit
from logit_desktop.messages import UserError
from tests.engine.cases import from_r, iris, newton_correction, reference_case, simulated
from tests.reference import expected


@pytest.mark.parametrize("name", ["birthwt", "pima_external", "titanic_weighted", "two_clouds"])
def test_weights_errors_and_likelihood_match_r(name):
    features, outcome, counts = reference_case(name)
    result = fit(features, outcome, counts)
    people = len(outcome) if counts is None else counts.sum()
    assert result.reason is StopReason.CONVERGED
    np.testing.assert_allclose(result.weights, from_r(name, "estimate"), rtol=0, atol=5e-9)
    np.testing.assert_allclose(np.sqrt(result.covariance.diagonal()), from_r(name, "se"), rtol=1e-8)
    assert -result.cost * people == pytest.approx(expected(name)["log_likelihood"], rel=1e-12)


def test_without_features_the_intercept_is_the_log_odds():
    result = fit(np.empty((10, 0)), [1, 1, 1] + [0] * 7)
    assert result.weights == pytest.approx([np.log(3 / 7)])
    assert result.covariance[0, 0] == pytest.approx(1 / 3 + 1 / 7)


@pytest.mark.parametrize(("unit", "offset"), [(1e9, 0), (1e-9, 0), (1e120, 0), (1, 1e9)])
def test_units_and_offsets_change_no_slope(unit, offset):
    features, outcome, _ = reference_case("birthwt")
    result = fit(features * unit + offset, outcome)
    errors = np.sqrt(result.covariance.diagonal())
    assert result.reason is StopReason.CONVERGED
    np.testing.assert_allclose(result.weights[1:] * unit, from_r("birthwt", "estimate")[1:], 1e-7)
    np.testing.assert_allclose(errors[1:] * unit, from_r("birthwt", "se")[1:], 1e-5)


def test_a_cubic_in_the_year_is_the_cubic_in_the_centred_year():
    features, outcome = simulated(400, 1)
    years, powers = np.round(5 * features), [1, 2, 3]
    raw, centred = fit((2020 + years) ** powers, outcome), fit(years**powers, outcome)
    assert raw.weights[3] == pytest.approx(centred.weights[3], rel=1e-7)
    assert raw.covariance[3, 3] == pytest.approx(centred.covariance[3, 3], rel=1e-7)


@pytest.mark.parametrize("height", [200, 30_000])
def test_a_wild_value_on_its_right_side_changes_nothing(height):
    features, outcome = simulated(height, 2, strength=3)
    clean = fit(features, outcome).weights
    wild = [1e9 * np.sign(clean[1]), 0]
    result = fit(np.insert(features, 77, wild, axis=0), np.insert(outcome, 77, 1))
    np.testing.assert_allclose(result.weights, clean, atol=1e-8)


def large_case(kind):
    features, outcome = simulated(
        60_000,
        6,
        intercept=-6 if kind == "rare events" else 0,
        strength=300 if kind == "near" else 1,
    )
    counts = np.ones(len(outcome))
    if kind in ("sorted by outcome", "sorted by column"):
        order = np.argsort(outcome if kind == "sorted by outcome" else features[:, 0])
        features, outcome = features[order], outcome[order]
    elif kind in ("missed level", "level separated in the sample"):
        rows = [1101, 1102, 1103 if kind == "missed level" else 0]
        features[:, 2], features[rows, 2], outcome[rows] = 0, 1, [0, 1, 1]
    elif kind == "weighted":
        counts = np.random.default_rng(3).poisson(1, len(outcome)).astype(float)
    elif kind == "heavy tails":
        features[:, 1] = np.exp(2.5 * features[:, 1])
    return np.asarray(features, order="F" if kind == "by column" else "C"), outcome, counts


@pytest.mark.parametrize(
    "kind",
    [
        "plain",
        "by column",
        "sorted by outcome",
        "sorted by column",
        "missed level",
        "level separated in the sample",
        "rare events",
        "near",
        "weighted",
        "heavy tails",
    ],
)
def test_the_fast_route_is_exact_on_all_rows(kind):
    features, outcome, counts = large_case(kind)
    result = fit(features, outcome, counts if kind == "weighted" else None)
    assert result.reason is StopReason.CONVERGED
    assert result.objective.rows.sample.features[:, 2].any() == (kind != "missed level")
    assert newton_correction(features, outcome, result.weights, counts) < 3e-9
    assert result.cost == pytest.approx(result.objective.cost(result.weights), rel=1e-12)


@pytest.mark.parametrize("order", ["C", "F"])
def test_large_features_are_not_copied(order):
    features, outcome = simulated(200_000, 30)
    features = np.asarray(features, order=order)
    tracemalloc.start()
    fit(features, outcome)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < features.nbytes / 2


def test_fits_on_several_threads_agree_and_leave_blas_as_it_was():
    features, outcome, _ = large_case("plain")
    before = threadpool_info()
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda _: fit(features, outcome).weights.tolist(), range(6)))
    assert all(result == results[0] for result in results)
    assert threadpool_info() == before


@pytest.mark.parametrize(
    ("features", "outcome", "counts", "message"),
    [
        ([1, 2, 3], [0, 1, 0], None, "matrix"),
        (np.empty((0, 2)), [], None, "at least one row"),
        ([["a"], ["b"]], [0, 1], None, "numbers"),
        ([[1], [2], [3]], [0, 1], None, "one value for each"),
        ([[1], [2], [3]], [0, 1, 2], None, "only 0 and 1"),
        ([[1], [2], [3]], ["no", "yes", "no"], None, "only 0 and 1"),
        ([[1], [2], [3]], [1, 1, 1], None, "both"),
        ([[1], [2], [3]], [0, 1, 0], [1, 0, 1], "both"),
        ([[1], [np.nan], [3]], [0, 1, 0], None, "row 1, column 0"),
        ([[1], [2], [np.inf]], [0, 1, 0], None, "row 2, column 0"),
        ([[1], [2], [3]], [0, 1, 0], [1, -1, 1], "not negative"),
        ([[1], [2], [3]], [0, 1, 0], [1, 1], "one value for each"),
        ([[1, 2], [2, 4], [3, 6]], [0, 1, 0], None, "earlier ones: 1"),
        (*iris("setosa"), None, "separate"),
        (*reference_case("sex2"), "separate"),
    ],
)
def test_refusals_name_their_cause(features, outcome, counts, message):
    with pytest.raises(UserError, match=message):
        fit(features, outcome, counts)


def test_a_missing_value_outside_the_sample_is_found():
    features, outcome, _ = large_case("plain")
    features[1101, 4] = np.nan
    with pytest.raises(UserError, match="row 1101, column 4"):
        fit(features, outcome)


def test_a_run_gives_a_duplicate_column_no_weight():
    features, outcome, _ = reference_case("two_clouds")
    run = Run(Objective(features[:, [0, 1, 0]], outcome)).finish()
    assert run.reason is StopReason.CONVERGED
    np.testing.assert_allclose(run.last.step.weights, [*from_r("two_clouds", "estimate"), 0], 1e-8)


def test_an_ordinary_fit_and_its_checks_load_no_heavy_library():
    script = """
import sys
from logit_desktop import engine
X, y = [[1], [2], [3], [4]], [0, 1, 0, 1]
assert engine.find_separation(X, y, engine.fit(X, y).weights) is None
assert engine.find_separation(X, y) is None and not engine.dependent_columns(X)
assert not {"scipy", "polars", "PySide6"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
