from dataclasses import astuple

import numpy as np
import pytest
from scipy.special import expit
from sklearn import metrics

from logit_desktop.engine import fit
from logit_desktop.jobs import Stopped, finish
from logit_desktop.stats import batch_fit
from logit_desktop.stats import bootstrap as module
from logit_desktop.stats.bootstrap import bootstrap, correct_optimism
from logit_desktop.stats.resample_scores import Resample, score_risks
from logit_desktop.stats.resampling import resample_counts
from tests.reference import expected
from tests.stats.cases import assert_same, counted, reference


def job(case, resamples, seed=0):
    weights = fit(case.features, case.is_event, case.people).weights
    return bootstrap(case.features, case.is_event, weights, resamples, seed, case.people)


def test_corrections_match_rms_within_monte_carlo_error():
    found = finish(job(reference("birthwt"), 4000))
    corrected = correct_optimism(found.apparent, found.resamples)
    assert found.failed == ()
    for r in expected("birthwt_bootstrap")["measures"]:
        ours = getattr(corrected, r["measure"])
        assert ours.apparent == pytest.approx(r["apparent"], abs=1e-6)
        allowed = 4 * r["mc_sd_200"] * np.sqrt(200 / 4000 + 0.01)
        assert ours.corrected == pytest.approx(r["corrected_long_run"], abs=allowed)


@pytest.mark.parametrize("case", [counted(), reference("titanic_weighted", "titanic")])
def test_each_resample_scores_as_a_fit_of_its_own_does(case):
    def by_scikit_learn(logits, counts):
        line = fit(logits[:, None], case.is_event, counts)
        share = np.average(case.is_event, weights=counts)
        null = -share * np.log(share) - (1 - share) * np.log(1 - share)
        scorers = metrics.roc_auc_score, metrics.brier_score_loss, metrics.log_loss
        return [
            *(score(case.is_event, expit(logits), sample_weight=counts) for score in scorers),
            *line.weights,
            np.expm1(2 * (line.cost - null)) / np.expm1(-2 * null),
        ]

    draws = resample_counts(len(case.risks), 5, 7, case.people)
    for fast, counts in zip(finish(job(case, 5, seed=7)).resamples, draws, strict=True):
        weights = fit(case.features, case.is_event, counts).weights
        logits = weights[0] + (case.features * weights[1:]).sum(axis=1)
        theirs = [by_scikit_learn(logits, counts), by_scikit_learn(logits, case.people)]
        slow = Resample(*score_risks(expit(logits), case.is_event, counts, case.people))
        np.testing.assert_allclose([astuple(fast), astuple(slow)], [theirs] * 2, atol=5e-5)


def test_counted_rows_equal_their_expansion():
    assert_same(finish(job(counted(), 20)), finish(job(counted().expanded(), 20)))


def test_the_answer_depends_on_the_seed_and_not_on_units_or_batches(monkeypatch):
    case = reference("birthwt")
    usual = finish(job(case, 30))
    assert finish(job(case, 30)) == usual != finish(job(case, 30, seed=1))
    monkeypatch.setattr(module, "BATCH_CELLS", 1000)
    monkeypatch.setattr(batch_fit, "MOST_PRODUCT_CELLS", 0)
    recoded = case._replace(features=(case.features + 1e4) * np.logspace(-6, 6, 9))
    assert_same(finish(job(recoded, 30)), usual)


def test_resamples_fail_where_a_rare_level_was_not_drawn():
    case = counted()._replace(people=None)
    rare = np.isin(np.arange(300), [case.is_event.argmax(), case.is_event.argmin()])
    found = finish(job(case._replace(features=np.column_stack([case.features, rare])), 100))
    missed = [not counts[rare].any() for counts in resample_counts(300, 100, 0)]
    assert found.failed == tuple(np.flatnonzero(missed)) != ()
    assert [each is None for each in found.resamples] == missed


def test_separated_resamples_count_and_those_of_one_class_fail():
    features, is_event = np.arange(8.0)[:, None], np.isin(np.arange(8), [4, 7])
    found = finish(bootstrap(features, is_event, fit(features, is_event).weights, 300, 0))
    one_class = [counts @ is_event in (0, 8) for counts in resample_counts(8, 300, 0)]
    assert found.failed == tuple(np.flatnonzero(one_class))
    kept = [each for each in found.resamples if each is not None]
    assert any(each.on_resample.auc == 1 for each in kept)
    assert np.isfinite(np.array(astuple(correct_optimism(found.apparent, kept)), float)).all()


def test_a_model_without_predictors_has_an_auc_and_no_slope():
    is_event = np.arange(50) < 20
    found = finish(bootstrap(np.zeros((50, 0)), is_event, np.log([20 / 30]), 20, 0))
    corrected = correct_optimism(found.apparent, found.resamples)
    assert (corrected.auc.corrected, corrected.slope) == (0.5, None)
    assert corrected.nagelkerke.corrected == pytest.approx(0, abs=1e-6)
    assert score_risks(np.full(50, 0.4), is_event, 1.0 * is_event) == [None]


def test_a_stopped_job_keeps_what_it_has_finished():
    running = job(reference("birthwt"), 1000)
    first, second = next(running), next(running)
    assert 0 == first.fraction < second.fraction < 1
    with pytest.raises(StopIteration) as end:
        running.throw(Stopped())
    assert end.value.value == finish(job(reference("birthwt"), round(second.fraction * 1000)))


@pytest.mark.parametrize("scale", [1, 10**9])
def test_resamples_of_counted_rows_are_multinomial(scale):
    people = np.array([10.0, 0, 30, 60, 0]) * scale
    counts = np.array(list(resample_counts(5, 2000, 0, people)))
    assert (counts.sum(axis=1) == people.sum()).all()
    assert counts.mean(axis=0) == pytest.approx(people, rel=0.03)
    assert counts.var(axis=0) == pytest.approx(people * (1 - people / people.sum()), rel=0.15)


@pytest.mark.parametrize("seed", range(10))
def test_risks_that_are_sure_and_wrong_are_still_recalibrated(seed):
    random = np.random.default_rng(seed)
    sides, is_event = random.choice([-1.0, 1.0], 40), random.random(40) < 0.4
    intercept, slope = fit(sides[:, None] * 52 * np.log(2), is_event).weights
    (found,) = score_risks((sides + 1) / 2, is_event, None)
    assert (found.intercept, found.slope) == pytest.approx((intercept, slope), abs=1e-3)
