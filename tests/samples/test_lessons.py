"""The lessons beside their published figures, over many splits and never a chosen one."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from logit_desktop.analysis.analysis import train
from logit_desktop.analysis.race import race
from logit_desktop.analysis.recording import Recording
from logit_desktop.jobs import finish
from logit_desktop.messages import UserError
from logit_desktop.model.spec import Split
from logit_desktop.samples.catalog import LESSONS, MISHAPS, SAMPLES
from logit_desktop.samples.opening import open_sample

BY_TITLE = {each.title: each for each in (*SAMPLES, *LESSONS, *MISHAPS)}
EXACT = {"optimizer": "auto", "settings": {}}


@cache
def opened(title):
    return finish(open_sample(BY_TITLE[title]))


def run(title, **changes):
    table, spec = opened(title)
    return finish(train(table, replace(spec, **changes)))


def over_seeds(title, count, **changes):
    return [run(title, seed=seed, **changes) for seed in range(count)]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.title)
def test_a_sample_gives_a_useful_model_as_it_comes(sample):
    analysis = run(sample.title)
    assert analysis.test.auc.estimate > 0.6
    assert [
        n for n in analysis.notices if n.severity != "info" and not sample.data.settles(n.code)
    ] == []


def test_the_kidney_patients_follow_the_published_weights():
    analysis = run("Kidney patients", split=Split.NONE)
    published = {"age": 0.27 / 12.8, "sex=female": 2 * -0.52, "kidney": 4.51 / 1.8}
    for each in analysis.coefficients[1:]:
        assert abs(each.estimate - published[each.name]) < 2.5 * each.se


def test_thirty_kidney_patients():
    analyses = over_seeds("Thirty kidney patients", 40)
    assert {(each.training.count, each.test.count) for each in analyses} == {(24, 6)}
    for part, published in (("training", 23 / 24), ("test", 5 / 6)):
        low, high = np.quantile([getattr(each, part).accuracy for each in analyses], [0.1, 0.9])
        assert low <= published <= high


def test_slow_descent():
    slow = [each.test.accuracy for each in over_seeds("Slow descent", 200)]
    assert np.quantile(slow, [0.05, 0.5, 0.95]) == pytest.approx([0.84, 0.89, 0.94], abs=0.021)
    exact = [each.test.accuracy for each in over_seeds("Slow descent", 30, **EXACT)]
    assert np.median(exact) == pytest.approx(0.99, abs=0.011)


def test_iris_tree():
    analyses = over_seeds("Iris tree", 15)
    costs = np.mean(
        [[c.run.last.step.cost for c in a.attempt.class_runs] for a in analyses], axis=0
    )
    assert (costs <= 1.25 * np.array([0.00046, 0.04352, 0.0116])).all()
    right = [each.test.right for each in analyses]
    assert max(right) == 15 and np.mean(right) == pytest.approx(14.6, abs=0.75)


@pytest.mark.parametrize("seed", range(3))
def test_three_descents(seed):
    table, spec = opened("Three descents")
    result = finish(race(table, replace(spec, seed=seed), BY_TITLE["Three descents"].racers))
    gd, sgd, smooth_20, smooth_200 = (tracks[0] for tracks in Recording(result.attempts).tracks)
    assert gd.class_run.optimum.step.cost == pytest.approx(0.0932, abs=5e-5)
    assert gd.costs[500] == pytest.approx(0.0943, abs=5e-5)
    assert sgd.costs[[20, 200]] == pytest.approx([0.258, 0.128], abs=5e-4)
    assert smooth_200.costs[200] < sgd.costs[200]
    assert (smooth_20.costs == smooth_200.costs[:21]).all()
    assert len(sgd.row_by_row[1]) == 1 + 200 * 100


def test_smooth_descent_is_near_the_optimum_after_20_passes():
    settings = {"start": "ones", "steps": 20}
    analyses = over_seeds("Three descents", 40, optimizer="smooth-sgd", settings=settings)
    costs = [each.attempt.class_runs[0].run.last.step.cost for each in analyses]
    assert np.median(costs) == pytest.approx(0.10, abs=0.015)


def test_two_species():
    analyses = over_seeds("Two species", 30)
    assert np.median([each.training.accuracy for each in analyses]) == 1
    assert np.median([each.test.accuracy for each in analyses]) == 1


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("title", "cause"), [("Rate too high", "rate is too high"), ("No normalization", "“glu”")]
)
def test_a_diverging_lesson_names_its_cause_and_its_button_mends_it(title, cause, seed):
    with pytest.raises(UserError, match=cause) as refusal:
        run(title, seed=seed)
    mended = run(title, seed=seed, **refusal.value.notice.remedies[0].changes)
    assert mended.attempt.class_runs[0].gap < 0.001


def test_perfect_separation_is_named_and_its_button_mends_it():
    (notice,) = run("Perfect separation").training_notices
    assert notice.code == "separation" and "“petal_length”" in notice.message
    mended = run("Perfect separation", **notice.remedies[0].changes)
    assert all(each.interval for each in mended.coefficients)
