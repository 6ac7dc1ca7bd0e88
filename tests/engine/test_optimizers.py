"""What every optimizer promises, and then each one's own definition."""

from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from scipy.optimize import least_squares, minimize
from scipy.special import expit

from logit_desktop.engine import OPTIMIZERS, Cost, Firth, Objective, Run, StopReason, online_update
from logit_desktop.messages import UserError
from tests.engine.cases import from_r, iris, normalized, reference_case, simulated, with_ones

every_optimizer = pytest.mark.parametrize("name", OPTIMIZERS)
both_costs = pytest.mark.parametrize("cost", Cost)
EXACT = [name for name, optimizer in OPTIMIZERS.items() if optimizer.exact]


def normalized_case(case, cost=Cost.CROSS_ENTROPY):
    features, outcome, _ = reference_case(case)
    return Objective(normalized(features), outcome, cost)


@cache
def optimum(case, cost):
    """In normalized units: R's for the cross-entropy, and scipy's for the squared error."""
    features, outcome, _ = reference_case(case)
    raw = from_r(case, "estimate")
    weights = np.append(raw[0] + raw[1:] @ features.mean(axis=0), raw[1:] * features.std(axis=0))
    if cost is Cost.CROSS_ENTROPY:
        return weights
    design = with_ones(normalized(features))
    tight = {"xtol": 1e-15, "ftol": 1e-15, "gtol": 1e-15, "jac": "3-point"}
    return least_squares(lambda w: expit(design @ w) - outcome, weights, **tight).x


def supported(name, **settings):
    known = {setting.name for setting in OPTIMIZERS[name].settings}
    return {key: value for key, value in settings.items() if key in known}


def path(objective, name, seed=0, **settings):
    run = Run(objective, name, supported(name, **settings), seed).finish()
    return np.array([record.step.weights for record in run.history()])


@every_optimizer
def test_the_seed_decides_the_run(name):
    objective = normalized_case("birthwt")
    first, again, other = (path(objective, name, s, steps=3, start="random") for s in (1, 1, 2))
    assert np.array_equal(first, again)
    assert np.array_equal(first, other) == (name == "auto")


def test_racers_share_their_random_start():
    objective = normalized_case("birthwt")
    racers = [name for name in OPTIMIZERS if supported(name, start="random")]
    starts = {tuple(path(objective, name, steps=0, start="random")[0]) for name in racers}
    assert len(starts) == 1
    assert 0 < np.abs(starts.pop()).max() < 0.05


@every_optimizer
def test_stop_ends_the_run_where_it_stands(name):
    run = Run(normalized_case("birthwt"), name)
    assert run.advance() and run.advance()
    run.stop()
    assert not run.advance()
    assert (run.reason, run.last.number) == (StopReason.STOPPED, 1)


@every_optimizer
@both_costs
def test_records_hold_the_true_cost_up_to_the_step_limit(name, cost):
    objective = normalized_case("birthwt", cost)
    run = Run(objective, name, {"steps": 3}).finish()
    assert run.reason is StopReason.STEP_LIMIT
    assert [record.number for record in run.history()] == [0, 1, 2, 3]
    for record in run.history():
        assert record.step.cost == pytest.approx(objective.cost(record.step.weights), rel=1e-12)
    assert all(a.passes < b.passes and a.seconds < b.seconds for a, b in pairwise(run.history()))


@pytest.mark.parametrize("name", [name for name in OPTIMIZERS if supported(name, target=1)])
def test_a_target_ends_the_run_when_first_met(name):
    run = Run(normalized_case("two_clouds"), name, {"target": 0.2}, seed=1).finish()
    *earlier, last = (record.step.cost for record in run.history())
    assert run.reason is StopReason.TARGET_REACHED
    assert last <= 0.2 < min(earlier, default=1)


@every_optimizer
@both_costs
@pytest.mark.parametrize("unit", [1e3, 1e150])
def test_nothing_overflows(name, cost, unit):
    features, outcome, _ = reference_case("two_clouds")
    objective = Objective(features * unit, outcome, cost)
    assert np.isfinite(path(objective, name, steps=12, start="ones", rate=1e6)).all()


@every_optimizer
@both_costs
@pytest.mark.parametrize("case", ["birthwt", "pima_external"])
def test_default_settings_close_the_gap_and_tell_the_truth(name, cost, case):
    objective, best = normalized_case(case, cost), optimum(case, cost)
    run = Run(objective, name).finish()
    null_weights = np.zeros_like(best)
    share = reference_case(case)[1].mean()
    null_weights[0] = np.log(share / (1 - share))
    null = objective.cost(null_weights)
    closed = (null - run.last.step.cost) / (null - objective.cost(best))
    assert closed > {"simplex": -np.inf, "sgd": 0.8, "smooth-sgd": 0.8}.get(name, 0.95)
    assert run.reason is not StopReason.DIVERGED
    if name in (*EXACT, "gd", "nelder-mead"):
        assert run.reason is StopReason.CONVERGED
        near = 3e-9 if name in EXACT and cost is Cost.CROSS_ENTROPY else 1e-5
        np.testing.assert_allclose(run.last.step.weights, best, rtol=0, atol=near)
    elif run.reason is StopReason.CONVERGED:
        np.testing.assert_allclose(run.last.step.weights, best, rtol=0, atol=0.05)


@every_optimizer
@both_costs
@pytest.mark.parametrize("data", [iris("setosa"), reference_case("sex2")[:2]], ids=["all", "part"])
def test_no_run_converges_on_separated_data(name, cost, data):
    settings = supported(name, steps=30 if "sgd" in name else 600, rate=3.0)
    run = Run(Objective(normalized(data[0]), data[1], cost), name, settings).finish()
    assert run.reason is not StopReason.CONVERGED
    if name in EXACT:
        assert run.reason is StopReason.DIVERGED and run.last.number < 30


@pytest.mark.parametrize("name", [name for name in OPTIMIZERS if name != "simplex"])
def test_firths_penalty_holds_every_optimizer_back(name):
    features, outcome, _ = reference_case("separated_four")
    objective = Objective(normalized(features), outcome, penalty=Firth())
    slope = path(objective, name, steps=150, rate=0.1 if name == "sgd" else 1.0, particles=8)[-1, 1]
    assert slope / features.std() == pytest.approx(from_r("separated_four", "estimate")[1], abs=0.1)


@every_optimizer
def test_an_intercept_alone_can_be_fitted(name):
    objective = Objective(np.empty((40, 0)), np.arange(40) % 4 == 0)
    assert path(objective, name, steps=60)[-1] == pytest.approx([np.log(1 / 3)], abs=0.1)


@pytest.mark.parametrize("name", ["newton", "lbfgs"])
def test_exact_methods_recover_from_a_hopeless_start(name):
    objective = Objective(*reference_case("pima_external")[:2])
    weights = path(objective, name, start="ones")[-1]
    np.testing.assert_allclose(weights, from_r("pima_external", "estimate"), rtol=0, atol=1e-8)


@pytest.mark.parametrize("name", ["sgd", "smooth-sgd", "offset-search"])
def test_long_steps_pause_so_that_stop_is_heard(name):
    run = Run(Objective(*simulated(100_000, 4)), name)
    assert run.advance() and run.advance()
    assert run.last.number == 0


def row_gradient(weights, row, label, cost=Cost.CROSS_ENTROPY):
    p = expit(row @ weights)
    return (p - label) * (1 if cost is Cost.CROSS_ENTROPY else 2 * p * (1 - p)) * row


def row_by_row(weights, features, outcome, rates, cost=Cost.CROSS_ENTROPY):
    trace = []
    for row, label, rate in zip(with_ones(features), outcome, rates, strict=True):
        weights = weights - rate * row_gradient(weights, row, label, cost)
        trace.append(weights)
    return np.array(trace)


def test_gradient_descent_by_its_definition():
    # At zero every p is ½, so the mean gradient is (0, −½).
    features, outcome, _ = reference_case("separated_four")
    steps = path(Objective(features, outcome), "gd", rate=0.1, steps=2)
    rows = zip(with_ones(features), outcome, strict=True)
    gradient = np.mean([row_gradient(np.array([0, 0.05]), *row) for row in rows], axis=0)
    np.testing.assert_allclose(steps, [[0, 0], [0, 0.05], [0, 0.05] - 0.1 * gradient], atol=1e-15)


@both_costs
@pytest.mark.parametrize(("height", "rate"), [(250, 0.01), (250, 0.5), (7000, 0.01)])
def test_sgd_is_one_update_per_row_in_file_order(cost, height, rate):
    features, outcome = simulated(height, 4)
    settings = {"rate": rate, "steps": 2, "start": "ones"}
    run = Run(Objective(features, outcome, cost), "sgd", settings).finish()
    weights = np.ones(5)
    for record in run.history()[1:]:
        trace = row_by_row(weights, features, outcome, np.full(height, rate), cost)
        weights = trace[-1]
        np.testing.assert_allclose(record.step.weights, weights, atol=1e-10)
        if height < 1000:
            np.testing.assert_allclose(record.step.trace, trace, atol=1e-10)
        else:
            assert record.step.trace is None


def test_sgd_weighs_rows_by_their_counts():
    features, outcome = simulated(50, 2)
    counts = np.arange(50) % 4
    weights = path(Objective(features, outcome, row_weights=counts), "sgd", rate=0.1, steps=1)[1]
    trace = row_by_row(np.zeros(3), features, outcome, 0.1 * counts / counts.mean())
    np.testing.assert_allclose(weights, trace[-1], atol=1e-12)


def test_smooth_sgd_draws_each_row_once_at_its_falling_rate():
    features, outcome = simulated(30, 2)
    run = Run(Objective(features, outcome), "smooth-sgd", {"steps": 2}).finish()
    rows = list(zip(with_ones(features), outcome, strict=True))
    weights, orders = np.zeros(3), []
    for k, record in enumerate(run.history()[1:]):
        orders.append([])
        for i, reached in enumerate(record.step.trace):
            rate = 4 / (1 + k + i) + 0.01
            gaps = [
                np.abs(weights - rate * row_gradient(weights, *r) - reached).max() for r in rows
            ]
            assert min(gaps) < 1e-9
            orders[-1].append(np.argmin(gaps))
            weights = reached
        assert sorted(orders[-1]) == list(range(30))
    assert orders[0] != orders[1]


def test_offset_search_by_its_definition():
    objective = normalized_case("pima_external")
    steps = path(objective, "offset-search", rate=0.5, inner_steps=40, offset_step=0.4, steps=9)
    # Fewer than half are events, so downhill is towards a negative intercept.
    weights, offset, before = np.zeros(objective.size), -0.4, np.inf
    for reached in steps[1:]:
        for _ in range(40):
            cost, gradient = objective.cost_and_gradient(weights)
            weights[1:] -= 0.5 * gradient[1:]
            if abs(objective.cost(weights) - cost) < 1e-6:
                break
        np.testing.assert_allclose(reached, weights, atol=1e-12)
        if objective.cost(weights) > before + 1e-5:
            offset /= -2
        before = objective.cost(weights)
        weights[0] += offset
    assert abs(offset) < 0.4


def test_simplex_by_its_definition():
    objective, moves = normalized_case("two_clouds", Cost.SQUARED_ERROR), set()
    for seed in range(40):
        steps = [r.step for r in Run(objective, "simplex", {"steps": 8}, seed).finish().history()]
        assert 1 < np.abs(steps[0].points).max() <= 10
        for before, after in pairwise(steps):
            best, other, worst = sorted(before.points, key=objective.cost)
            c = (best + other) / 2
            d = c - worst
            tries = {"expanded": c + 2 * d, "reflected": c + d, "contracted": c - d / 2}
            wins = [move for move in tries if objective.cost(tries[move]) < objective.cost(worst)]
            if wins:
                assert after.move == wins[0]
                points = [best, other, tries[after.move]]
            elif after.move == "random":
                (new,) = (p for p in after.points if not (p == before.points).all(axis=1).any())
                assert objective.cost(new) < objective.cost(worst) and np.abs(new).max() <= 10
                points = [best, other, new]
            else:
                points = [best, c, (best + worst) / 2]
            np.testing.assert_allclose(after.points, sorted(points, key=objective.cost))
            moves.add(after.move)
    assert moves == {"expanded", "reflected", "contracted", "random", "shrunk"}


def test_nelder_mead_takes_scipys_steps():
    objective, theirs = normalized_case("two_clouds"), []
    options = {"initial_simplex": np.vstack([np.zeros(3), np.eye(3)]), "maxiter": 31}
    minimize(
        objective.cost, np.zeros(3), method="Nelder-Mead", options=options, callback=theirs.append
    )
    np.testing.assert_allclose(path(objective, "nelder-mead", steps=30)[1:], theirs, atol=1e-10)


def test_the_swarm_reports_the_best_place_that_any_particle_has_seen():
    objective, seen = normalized_case("two_clouds"), []
    run = Run(objective, "swarm", {"particles": 7, "steps": 20}).finish()
    for record in run.history():
        assert record.step.points.shape == (7, 3)
        seen.extend(objective.costs(record.step.points))
        assert record.number == 0 or record.step.cost == pytest.approx(min(seen))


def test_an_online_update_takes_stochastic_steps_on_the_new_rows():
    features, outcome = simulated(20, 2)
    trained = np.array([0.3, -1.0, 2.0])
    start, first, _ = online_update(trained, features, outcome, rate=0.05, passes=2)
    assert start.weights.tolist() == [0.3, -1.0, 2.0]
    np.testing.assert_allclose(first.trace, row_by_row(trained, features, outcome, [0.05] * 20))
    with pytest.raises(UserError, match="3 weights"):
        online_update(trained[:2], features, outcome)
