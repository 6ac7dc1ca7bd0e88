from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss, log_loss, roc_auc_score, roc_curve

import logit_desktop
from logit_desktop.analysis import wording
from logit_desktop.analysis.analysis import train
from logit_desktop.analysis.figures import figures
from logit_desktop.analysis.proposal import propose
from logit_desktop.analysis.validation import optimism, refitting
from logit_desktop.analysis.validation.validate import validate
from logit_desktop.analysis.validation.verdict import verdict
from logit_desktop.jobs import Stopped, finish
from logit_desktop.model.spec import CutoffRule, Gaps, Kind, Penalty, Shape, Split
from logit_desktop.model.split import deal_folds
from logit_desktop.stats.resampling import resample_counts
from tests.reference import data_file, expected, fit_as_r
from tests.tables import simulated, table_of


def trained(columns, **choices):
    table = table_of(**columns)
    return finish(train(table, replace(propose(table, "died"), **choices)))


def validated(columns, **choices):
    analysis = trained(columns, **choices)
    return analysis.validated(finish(validate(analysis, drawn=False)))


def noise(seed):
    random = np.random.default_rng([seed, 99])
    columns = {f"x{number}": random.normal(size=100) for number in range(30)}
    return columns | {"died": random.permutation(["yes", "no"] * 50).tolist()}


def exact_fit(features, actual, people=None):
    model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
    return model.fit(features, actual, people)


@pytest.fixture
def refits(monkeypatch):
    """Every preparation that validation trains on."""
    seen, make_attempt = [], refitting.make_attempt

    def watched(preparation, **how):
        seen.append(preparation)
        return make_attempt(preparation, **how)

    monkeypatch.setattr(refitting, "make_attempt", watched)
    return seen


def test_the_bootstrap_matches_rms_within_its_monte_carlo_error():
    analysis, r = fit_as_r("birthwt_bootstrap", bootstrap=2000)
    ours = figures(analysis)["bootstrap"]
    for each in r["measures"][:4]:
        allowed = 4 * each["mc_sd_200"] * (200 / 2000 + 0.01) ** 0.5
        assert ours[each["measure"]] == pytest.approx(each["corrected_long_run"], abs=allowed)
    assert wording.headline(analysis).startswith("Expect an AUC of 0.69")
    assert analysis.model.account.validation.figures["auc"] == ours["auc"]


def test_hosmer_lemeshow_matches_r_and_no_hold_out_alone_validates_nothing():
    analysis, r = fit_as_r("birthwt")
    ours = figures(analysis)
    wanted = {name: r["hosmer_lemeshow"][name] for name in ("statistic", "df", "p")}
    assert ours["hosmer_lemeshow"] == pytest.approx(wanted, abs=1e-6)
    assert [ours[key] for key in ("test", "cross_validation", "bootstrap")] == [None] * 3
    assert (
        ours["verdict"].startswith("Nothing has tested") and not analysis.model.account.validation
    )


def test_both_ways_to_bootstrap_agree(monkeypatch, refits):
    columns = simulated()
    batched = validated(columns, folds=0, resamples=20).validation.lead.overall
    assert not refits
    monkeypatch.setattr(optimism, "is_plain", lambda _: False)
    refitted = validated(columns, folds=0, resamples=20).validation.lead.overall
    assert len(refits) == 20
    for name in ("auc", "brier", "log_loss", "calibration_slope", "calibration_intercept"):
        wanted = getattr(batched, name).estimate
        assert getattr(refitted, name).estimate == pytest.approx(wanted, abs=1e-3)


def test_repeated_cross_validation_matches_scikit_learn():
    columns = simulated()
    analysis = validated(columns, predictors=("age", "dose"), folds=5, repeats=2)
    features, actual = np.column_stack([columns["age"], columns["dose"]]), analysis.training.actual
    wanted = []
    for repeat in range(2):
        risks = np.empty(len(actual))
        for people in deal_folds(analysis.training.rows, actual, 5, 0, repeat):
            fold = people > 0
            fit = exact_fit(features[~fold], actual[~fold])
            risks[fold] = fit.predict_proba(features[fold])[:, 1]
        wanted.append([f(actual, risks) for f in (roc_auc_score, brier_score_loss, log_loss)])
    ours = figures(analysis)["cross_validation"]
    assert [ours["auc"], ours["brier"], ours["log_loss"]] == pytest.approx(np.mean(wanted, axis=0))
    assert (ours["rows"], ours["fits"]) == (200, 10)


def test_the_bootstrap_of_several_classes_matches_scikit_learn():
    columns = simulated()
    table = table_of(**columns)
    spec = replace(propose(table, "ward"), predictors=("age", "dose"), folds=0, resamples=5)
    analysis = finish(train(table, replace(spec, kind=Kind.MULTINOMIAL)))
    features, actual = np.column_stack([columns["age"], columns["dose"]]), analysis.training.actual

    def scores(counts, people):
        risks = exact_fit(features, actual, counts).predict_proba(features)
        area = roc_auc_score(actual, risks, multi_class="ovr", sample_weight=people)
        return np.array([area, log_loss(actual, risks, sample_weight=people)])

    gaps = [scores(counts, counts) - scores(counts, None) for counts in resample_counts(200, 5, 0)]
    ours = finish(validate(analysis)).lead.overall
    wanted = scores(None, None) - np.mean(gaps, axis=0)
    assert [ours.auc.estimate, ours.log_loss.estimate] == pytest.approx(wanted, abs=1e-5)


def test_selection_among_noise_is_cross_validated_to_a_coin_toss():
    runs = [validated(noise(seed), select_backward=True, folds=5, seed=seed) for seed in range(6)]
    assert np.mean([each.training.auc.estimate for each in runs]) > 0.7
    # One run's AUC has an SD of about 0.06.
    honest = [each.validation.lead.overall.auc.estimate for each in runs]
    assert np.mean(honest) == pytest.approx(0.5, abs=0.07)
    assert not any(" well" in verdict(each, each.validation) for each in runs)


def test_the_verdict_does_not_believe_the_bootstrap_of_selection_among_noise():
    analysis = validated(noise(0), select_backward=True, folds=0, resamples=2)
    assert analysis.validation.lead.overall.auc.estimate > 0.55
    assert "should not be relied on" in verdict(analysis, analysis.validation)


@pytest.mark.parametrize("scheme", [{"folds": 3}, {"folds": 0, "resamples": 3}])
def test_every_refit_learns_its_own_scales_fills_and_knots(refits, scheme):
    columns = simulated()
    columns["dose"][:20] = [None] * 20
    validated(columns, gaps=Gaps.FILL, shapes={"age": Shape.SPLINE}, **scheme)
    assert len(refits) == 3
    for each in refits:
        rows = np.repeat(each.training.indices, each.training.headcounts.astype(int))
        age, dose = (np.array(columns[name], float)[rows] for name in ("age", "dose"))
        dose = np.sort(dose[~np.isnan(dose)])
        assert each.encoder.by_name["age"].center == pytest.approx(age.mean())
        assert each.encoder.by_name["dose"].typical == dose[len(dose) // 2]
        knots = np.quantile(age, [0.05, 0.35, 0.65, 0.95])
        assert each.encoder.terms[1].knots == pytest.approx(knots)


@pytest.mark.parametrize("scheme", [{"folds": 3}, {"folds": 0, "resamples": 3}])
def test_the_seed_decides_the_answer(scheme):
    one, same, other = (
        validated(simulated(), seed=seed, **scheme).validation.lead.overall for seed in (1, 1, 2)
    )
    assert one == same != other


@pytest.mark.parametrize("choices", [{}, {"shapes": {"age": Shape.SPLINE}}])
def test_resamples_that_fail_are_counted(choices):
    columns = simulated()
    rare = [columns["died"].index("yes"), columns["died"].index("no")]
    for row in rare:
        columns["ward"][row] = "annex"
    failed = sum(not counts[rare].any() for counts in resample_counts(200, 25, 0))
    analysis = validated(columns, folds=0, resamples=25, **choices)
    assert figures(analysis)["bootstrap"]["failed"] == failed > 0
    assert any(f"{failed} of 25 fits failed" in each.message for each in analysis.notices)


def test_stop_keeps_only_whole_fits():
    job = validate(trained(simulated(), folds=0, resamples=50, optimizer="lbfgs"))
    while (next(job).fraction or 0) < 0.1:
        pass
    next(job)
    with pytest.raises(StopIteration) as end:
        job.throw(Stopped())
    assert end.value.value.bootstrap.refits == 5
    assert "stopped after 5 of 50" in end.value.value.notices[0].message


@pytest.mark.parametrize(("rule", "target"), [("youden", 1), ("sensitivity", 0.8), ("cost", 3)])
def test_a_rule_chooses_the_cut_off_again_in_each_fold(rule, target):
    random = np.random.default_rng(5)
    features = random.normal(size=(100, 3))
    died = random.random(100) < 1 / (1 + np.exp(0.5 - 0.7 * features[:, 0]))
    columns = {f"x{n}": values for n, values in enumerate(features.T)}
    columns["died"] = np.where(died, "yes", "no").tolist()
    ruled = {"cutoff_rule": CutoffRule(rule), "cutoff_target": target}
    analysis = validated(columns, **ruled)

    def chosen(risks, actual):
        alarms, found, cutoffs = roc_curve(actual, risks, drop_intermediate=False)
        losses = {
            "youden": alarms - found,
            "sensitivity": np.where(found >= target, -cutoffs, np.inf),
            "cost": target * (1 - found) * actual.sum() + alarms * (~actual).sum(),
        }[rule]
        return cutoffs[np.isclose(losses, losses.min(), rtol=1e-12)].min()

    wanted = np.zeros((2, 3), int)
    for people in deal_folds(analysis.training.rows, died.astype(int), 10, seed=0):
        rest = people == 0
        risks = exact_fit(features[rest], died[rest]).predict_proba(features)[:, 1]
        answers = risks[~rest] >= chosen(risks[rest], died[rest])
        np.add.at(wanted, (died[~rest].astype(int), answers.astype(int)), 1)
    folds = analysis.validation.lead.performance
    assert folds.confusion.tolist() == wanted.tolist()
    assert folds.answered_by(analysis.model).confusion.tolist() != wanted.tolist()
    risks = exact_fit(features, died).predict_proba(features)[:, 1]
    assert analysis.model.decision.cutoff == pytest.approx(chosen(risks, died))

    # As in the window, where the rule comes after validation.
    later = validated(columns).following(analysis.spec)
    assert later.validation.lead.performance.confusion.tolist() == wanted.tolist()


def test_held_out_rows_change_nothing_that_was_learned(write_csv):
    columns = simulated()
    choices = {"test_fraction": 0.25, "splines": ["age"], "select": "backward", "bootstrap": 2}

    def fit():
        return logit_desktop.fit(write_csv(columns), "died", choose_cutoff="youden", **choices)

    before = fit()
    for row in before.test.rows.indices:
        columns["age"][row], columns["dose"][row] = 200 - columns["age"][row], 1.0
    after = fit()
    assert after.test.auc != before.test.auc
    for part in ("encoder", "equations", "decision"):
        assert getattr(after.model, part) == getattr(before.model, part)
    assert figures(after)["bootstrap"] == figures(before)["bootstrap"]


def test_groups_stay_together_in_the_split_the_folds_and_the_resamples(refits):
    patients = np.repeat(np.arange(50), 4)
    columns = simulated() | {"person": [f"p{number}" for number in patients]}
    choices = {"split": Split.BY_GROUP, "groups": "person", "folds": 4, "resamples": 3}
    analysis = validated(columns, predictors=("age", "dose"), **choices)
    tested = patients[analysis.test.rows.indices]
    assert len(tested) == 40 and len(refits) == 7
    for rows in (analysis.training.rows, *(each.training for each in refits)):
        people = np.bincount(rows.indices, rows.headcounts, 200).reshape(50, 4)
        assert not np.ptp(people, axis=1).any() and not people[tested].any()


def test_groups_stay_together_when_the_penalty_is_chosen():
    """Were copies of one patient on both sides, noise would seem worth fitting."""
    columns = {name: list(np.repeat(cells[:40], 5)) for name, cells in noise(0).items()}
    predictors = tuple(columns)[:-1]
    columns["person"] = np.repeat(np.arange(40), 5)
    apart, together = (
        trained(columns, predictors=predictors, penalty=Penalty.RIDGE, groups=groups)
        for groups in ("", "person")
    )
    assert together.model.equations[0].strength > 10 * apart.model.equations[0].strength


def test_counted_rows_are_validated_as_people():
    analysis, r = fit_as_r("titanic_weighted", folds=5)
    ours = figures(analysis)["cross_validation"]
    assert ours["rows"] == 2201 and r["auc"] - 0.04 < ours["auc"] < r["auc"]


def test_the_sample_size_follows_rileys_formula():
    analysis = logit_desktop.fit(data_file("pima_train"), "diabetes")
    r, size = expected("pima_external"), figures(analysis)["sample_size"]
    share = r["events"] / r["rows_used"]
    assert size["for_overall_risk"] == np.ceil((1.96 / 0.05) ** 2 * share * (1 - share))
    # The honest R² lies below the apparent one, and so asks for more people.
    assert size["for_shrinkage"] > 7 / (-0.1 * np.log(1 - r["r2"]["cox_snell"] / 0.9))
