import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from logit_desktop.engine import OPTIMIZERS, Cost, Objective, Record, Run, Step, StopReason
from logit_desktop.engine.history import History
from logit_desktop.messages import UserError
from tests.engine.cases import normalized, reference_case, simulated


def birth_weight(cost=Cost.CROSS_ENTROPY, scaling=normalized):
    features, outcome, _ = reference_case("birthwt")
    return Objective(scaling(features), outcome, cost)


@pytest.mark.parametrize("cost", Cost)
@pytest.mark.parametrize("name", ["gd", "sgd", "offset-search"])
@pytest.mark.parametrize(("scaling", "rate"), [(normalized, 1e4), (np.asarray, 0.1)])
def test_too_high_a_rate_diverges(cost, name, scaling, rate):
    run = Run(birth_weight(cost, scaling), name, {"rate": rate, "steps": 40}).finish()
    assert run.reason is StopReason.DIVERGED
    assert np.isfinite(run.last.step.weights).all()


def test_descent_that_only_swings_has_diverged_even_at_a_low_cost():
    objective = Objective(*simulated(300, 1, seed=3, strength=2))
    best = Run(objective).finish().last.step.weights
    stable = 2 / np.linalg.eigvalsh(objective.hessian(best)).max()
    below, above = (
        Run(objective, "gd", {"rate": share * stable, "steps": 1000}).finish()
        for share in (0.9, 1.01)
    )
    assert (below.reason, above.reason) == (StopReason.CONVERGED, StopReason.DIVERGED)
    assert above.last.step.cost < objective.cost(np.zeros(2))


@pytest.mark.parametrize("name", ["gd", "sgd", "offset-search"])
@pytest.mark.parametrize("start", ["zeros", "ones"])
@pytest.mark.parametrize("steps", [0, 1, 30])
def test_a_slow_run_has_not_diverged(name, start, steps):
    run = Run(birth_weight(), name, {"rate": 1e-5, "start": start, "steps": steps}).finish()
    assert run.reason is StopReason.STEP_LIMIT


@pytest.mark.parametrize(
    ("name", "settings", "published"),
    [
        ("gd", {"rate": 1, "steps": 500}, 0.0943),
        ("sgd", {"rate": 0.01, "steps": 20}, 0.258),
        ("sgd", {"rate": 0.01, "steps": 200}, 0.128),
    ],
)
def test_runs_that_swing_and_then_settle_have_not_diverged(name, settings, published):
    run = Run(Objective(*reference_case("two_clouds")[:2]), name, settings | {"start": "ones"})
    assert run.finish().reason is StopReason.STEP_LIMIT
    assert run.last.step.cost == pytest.approx(published, rel=2e-3)


def test_a_simplex_that_shrinks_away_from_the_optimum_has_collapsed():
    run = Run(birth_weight(), "simplex").finish()
    assert run.reason is StopReason.COLLAPSED
    assert np.ptp(run.last.step.points, axis=0).max() < 1e-7


def test_making_a_run_reads_no_data():
    objective = birth_weight()
    assert all(Run(objective, name).history() == () for name in OPTIMIZERS)
    assert objective.passes == 0


@pytest.mark.parametrize("name", ["gd", "sgd", "smooth-sgd"])
def test_a_descent_takes_one_pass_for_each_step(name):
    run = Run(birth_weight(), name, {"steps": 5}).finish()
    assert [record.passes for record in run.history()] == [0, 1, 2, 3, 4, 5]


def test_interleaved_runs_count_only_their_own_passes():
    objective = birth_weight()
    runs = [Run(objective, "gd", {"steps": 9}) for _ in range(2)]
    while [run for run in runs if run.advance()]:
        pass
    assert [run.last.passes for run in runs] == [9, 9]


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("adam", {}, "no optimizer “adam”"),
        ("newton", {"rate": 0.1}, "no setting “rate”"),
        ("gd", {"rate": 0}, "Learning rate must be a number from"),
        ("gd", {"rate": float("nan")}, "Learning rate"),
        ("gd", {"rate": "fast"}, "not “fast”"),
        ("gd", {"steps": 2.5}, "whole number"),
        ("gd", {"start": "twos"}, "one of “zeros”"),
    ],
)
def test_bad_settings_are_refused(name, settings, message):
    with pytest.raises(UserError, match=message):
        Run(birth_weight(), name, settings)


def test_every_default_passes_its_own_check():
    for optimizer in OPTIMIZERS.values():
        assert all(each.check(each.default) == each.default for each in optimizer.settings)


def history_of(count, step):
    history = History()
    for number in range(count):
        history.add(Record(number, 0.0, 0.0, step))
    return [record.number for record in history.records()]


def test_history_keeps_the_first_steps_then_even_ones_and_the_last():
    numbers = history_of(50_002, Step(np.zeros(3), 0.0))
    assert 500 < len(numbers) <= 1001
    assert numbers[:200] == list(range(200)) and numbers[-1] == 50_001
    assert np.diff(numbers).min() > 0 and np.diff(numbers).max() < 200


def test_history_of_a_wide_swarm_is_bounded_in_bytes():
    points = np.zeros((500, 300))
    numbers = history_of(3000, Step(points[0], 0.0, points=points))
    assert len(numbers) * points.nbytes < 20e6
    assert (numbers[0], numbers[-1]) == (0, 2999)


@pytest.mark.parametrize("steps", [30, 50, 100, 200, 1000])
def test_a_new_descent_whose_swings_die_away_has_not_diverged(monkeypatch, steps):
    def heavy_ball(objective, start, rate):
        weights, velocity = start, 0
        while True:
            cost, gradient, _ = objective.glance(weights)
            yield Step(weights, cost, gradient)
            velocity = 0.9 * velocity - rate * gradient
            weights = weights + velocity

    monkeypatch.setitem(OPTIMIZERS, "ball", replace(OPTIMIZERS["gd"], search=heavy_ball))
    run = Run(birth_weight(), "ball", {"steps": steps}).finish()
    assert np.diff([record.step.cost for record in run.history()]).max() > 1e-4
    assert run.reason is (StopReason.CONVERGED if steps == 1000 else StopReason.STEP_LIMIT)


def test_the_manual_describes_every_optimizer_and_what_it_can_fit():
    manual = (Path(__file__).parents[2] / "docs" / "optimizers.md").read_text(encoding="utf-8")
    first_cells = " ".join(re.findall(r"^\| ([^|]+)", manual, re.MULTILINE))
    assert [name for name in OPTIMIZERS if first_cells.count(f"`{name}`") != 2] == []
