import numpy as np
import pytest

from logit_desktop.engine import (
    ElasticNet,
    MultinomialObjective,
    Objective,
    OrdinalObjective,
    penalty_path,
)
from logit_desktop.jobs import finish
from logit_desktop.messages import UserError
from tests.engine.cases import (
    KINDS,
    built,
    differences,
    iris,
    iris_species,
    normalized,
    optimum,
    probabilities,
    reference_case,
    simulated_objective,
)
from tests.reference import expected


@pytest.mark.parametrize(
    "answer", expected("pima_penalised")["fits"] + expected("iris_one_vs_all")["fits"]
)
def test_fits_match_glmnet(answer):
    data = iris(answer["class"]) if "class" in answer else reference_case("pima_external")[:2]
    step = optimum(Objective(*data, penalty=ElasticNet(answer["lambda"], answer["alpha"])))
    estimates = np.array([term["estimate"] for term in answer["coefficients"]])
    np.testing.assert_allclose(step.weights, estimates, atol=1e-5)
    np.testing.assert_array_equal(step.weights == 0, estimates == 0)
    assert step.cost == pytest.approx(answer["objective"], abs=1e-10)


@pytest.mark.parametrize("mix", [0.0, 0.5, 1.0])
def test_multinomial_fits_match_scikit_learn_whichever_class_is_first(mix):
    from sklearn.linear_model import LogisticRegression

    features, classes = iris_species()
    peer = LogisticRegression(
        C=1 / (150 * 0.03),
        l1_ratio=mix,
        solver="saga" if mix else "newton-cholesky",
        tol=1e-10,
        max_iter=10**5,
        random_state=0,
    )
    wanted = peer.fit(normalized(features), classes).predict_proba(normalized(features))
    for shift in range(3):
        objective = MultinomialObjective(
            features, (classes + shift) % 3, 3, None, ElasticNet(0.03, mix)
        )
        step = optimum(objective)
        found = probabilities(MultinomialObjective, features, step.weights)
        np.testing.assert_allclose(found, np.roll(wanted, shift, axis=1), atol=1e-6)
        assert objective.cost(step.weights) == pytest.approx(step.cost)


@pytest.mark.parametrize("mix", [0.0, 0.5, 1.0])
@pytest.mark.parametrize("kind", [Objective, OrdinalObjective])
def test_wide_collinear_data_meet_the_conditions_for_an_optimum(kind, mix):
    _, features, classes, _ = simulated_objective(kind, 30, 60)
    features[:, 1], features[:, 2], features[:, 3] = (
        -3 * features[:, 0],
        7.1,
        features[:, 4:7].sum(axis=1),
    )
    weights = optimum(built(kind, features, classes, penalty=ElasticNet(0.01, mix))).weights

    def cost(point):
        return -np.log(probabilities(kind, features, point)[np.arange(30), classes]).mean()

    gradient, spreads = differences(cost, weights), features.std(axis=0)
    slopes = weights[-60:]
    pulls = gradient[-60:] + 0.01 * (1 - mix) * spreads**2 * slopes
    prices = 0.01 * mix * spreads
    assert np.abs(gradient[:-60]).max() < 1e-8 and slopes[2] == 0
    assert (np.abs(pulls + prices * np.sign(slopes)) <= prices * (slopes == 0) + 1e-7).all()


@pytest.mark.parametrize("mix", [0.0, 1.0])
@pytest.mark.parametrize("kind", KINDS)
def test_the_path_equals_separate_fits_and_their_held_out_losses(kind, mix):
    objective, features, classes, counts = simulated_objective(kind, counted=True)
    held_out = np.random.default_rng(0).multinomial(counts, [0.5, 0.5]).T
    path = finish(penalty_path(objective, mix, list(held_out)))
    assert (np.diff(path.strengths) < 0).all() and path.losses[path.best] == path.losses.min()
    if mix:
        assert not path.weights[0, objective.slope_places].any()
        assert path.weights[1, objective.slope_places].any()
    for place in (3, 40, -1):
        penalty = ElasticNet(path.strengths[place], mix)
        alone = optimum(built(kind, features, classes, counts, penalty)).weights
        np.testing.assert_allclose(path.weights[place], alone, atol=1e-6)
        totals = []
        for held in held_out:
            weights = optimum(built(kind, features, classes, counts - held, penalty)).weights
            totals.append(
                -held @ np.log(probabilities(kind, features, weights)[np.arange(120), classes])
            )
        sizes = held_out.sum(axis=1)
        error = np.ptp(totals / sizes) * np.sqrt(sizes.prod()) / sizes.sum()
        assert path.losses[place] == pytest.approx(sum(totals) / counts.sum(), abs=1e-6)
        assert path.loss_errors[place] == pytest.approx(error, abs=1e-6)


@pytest.mark.parametrize("kind", KINDS)
def test_folds_may_lack_a_level_or_a_class(kind):
    _, features, classes, _ = simulated_objective(kind, 40)
    features[:, 0] = np.arange(40) == 0
    classes[classes == 1], classes[1] = 0, 1
    folds = [np.arange(40) % 2 == fold for fold in range(2)]
    path = finish(penalty_path(built(kind, features, classes), 1.0, folds))
    assert np.isfinite(path.losses).all() and np.isfinite(path.weights).all()


def test_a_path_without_folds_has_no_losses():
    path = finish(penalty_path(Objective(*iris("setosa")), 1.0, []))
    assert path.losses is None and path.loss_errors is None and path.best == len(path.weights) - 1


@pytest.mark.parametrize(("strength", "mix"), [(0, 1), (-1, 0), (np.nan, 0), (1, 1.5)])
def test_bad_penalties_are_refused(strength, mix):
    with pytest.raises(UserError, match="penalty must be"):
        ElasticNet(strength, mix)
