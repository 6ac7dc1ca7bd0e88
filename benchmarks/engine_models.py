"""Multinomial, one-vs-all, ordinal and lasso fits beside their peers.

Run `python -m benchmarks.engine_models`. A peer of a single fit gets the loosest tolerance at
which its weights are within 1e-6 of the optimum. Peers of the lasso path get our strengths and
folds, and keep their default tolerances, which are looser than ours.
"""

import argparse
import warnings
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from glum import GeneralizedLinearRegressorCV
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV
from statsmodels.miscmodels.ordinal_model import OrderedModel

from benchmarks.engine_fit import SOLVERS, Peer, contenders, simulate
from benchmarks.timing import best_seconds, verdict
from logit_desktop import engine
from logit_desktop.arrays import Indices, Matrix, Vector
from logit_desktop.jobs import finish

CLASSES = 5
FOLDS = 10


class Contest(NamedTuple):
    ours: Callable[[], object]
    peers: dict[str, Callable[[], object]]
    target: int


def solved(objective: engine.AnyObjective) -> Vector:
    return engine.Run(objective).finish().last.step.weights


def unordered(seed: int) -> tuple[Matrix, Indices]:
    features, random = simulate(100_000, 20, "correlated", seed)[0], np.random.default_rng(seed + 1)
    z = features @ random.normal(size=(20, CLASSES)) / 20**0.5 + random.normal(size=CLASSES) / 2
    return features, (z + random.gumbel(size=z.shape)).argmax(axis=1)


def scikit_learn(features: Matrix, labels: Indices, solver: str, tolerance: float) -> Matrix:
    model = LogisticRegression(C=np.inf, solver=solver, tol=tolerance, max_iter=300)
    model.fit(features, labels)
    return np.column_stack([model.intercept_, model.coef_])


def multinomial(seed: int) -> Contest:
    features, classes = unordered(seed)

    def ours() -> Vector:
        return solved(engine.MultinomialObjective(features, classes, CLASSES))

    def peer(solver: str, tolerance: float) -> Vector:
        weights = scikit_learn(features, classes, solver, tolerance)
        return np.ravel(weights[1:] - weights[0])

    return against_solvers(ours, peer)


def one_vs_all(seed: int) -> Contest:
    features, classes = unordered(seed)
    outcomes = [classes == each for each in range(CLASSES)]

    def ours() -> Vector:
        return np.ravel([engine.fit(features, outcome).weights for outcome in outcomes])

    def peer(solver: str, tolerance: float) -> Vector:
        return np.ravel([scikit_learn(features, each, solver, tolerance) for each in outcomes])

    return against_solvers(ours, peer)


def against_solvers(ours: Callable[[], Vector], peer: Callable[[str, float], Vector]) -> Contest:
    rivals: dict[str, Peer] = {f"scikit-learn {each}": partial(peer, each) for each in SOLVERS}
    return Contest(ours, contenders(rivals, ours()), 2)


def ordinal(seed: int) -> Contest:
    features, random = simulate(20_000, 10, "correlated", seed)[0], np.random.default_rng(seed + 1)
    latent = features @ random.normal(size=10) / 2 + random.logistic(size=len(features))
    classes = np.digitize(latent, np.linspace(-2, 2, CLASSES - 1))

    def ours() -> Vector:
        return solved(engine.OrdinalObjective(features, classes, CLASSES))

    def peer(method: str, setting: str, tolerance: float) -> Vector:
        model = OrderedModel(classes, features, distr="logit")
        asked = {"method": method, setting: tolerance, "maxiter": 500}
        found = model.fit(**asked, disp=False, skip_hessian=True).params
        return np.append(model.transform_threshold_params(found)[1:-1], found[:10])

    methods = {"bfgs": "gtol", "newton": "tol"}
    rivals: dict[str, Peer] = {f"statsmodels {m}": partial(peer, m, s) for m, s in methods.items()}
    return Contest(ours, contenders(rivals, ours()), 10)


def lasso_path(seed: int) -> Contest:
    features, outcome = simulate(10_000, 50, "correlated", seed)
    features = (features - features.mean(axis=0)) / features.std(axis=0)
    held_out = [np.arange(len(outcome)) % FOLDS == fold for fold in range(FOLDS)]
    splits = [(np.flatnonzero(~held), np.flatnonzero(held)) for held in held_out]

    def ours() -> engine.PenaltyPath:
        folds = [held.astype(float) for held in held_out]
        return finish(engine.penalty_path(engine.Objective(features, outcome), 1.0, folds))

    strengths = ours().strengths
    inverses = 1 / (strengths * len(splits[0][0]))
    models = {
        f"scikit-learn {solver}": LogisticRegressionCV(
            Cs=inverses, l1_ratios=[1], cv=splits, solver=solver, scoring="neg_log_loss"
        )
        for solver in ("liblinear", "saga")
    }
    models["glum"] = GeneralizedLinearRegressorCV(
        family="binomial", l1_ratio=1, alphas=strengths, cv=splits
    )
    peers: dict[str, Callable[[], object]] = {
        name: partial(model.fit, features, outcome) for name, model in models.items()
    }
    return Contest(ours, peers, 2)


CONTESTS = {
    "multinomial": ("Multinomial, 100,000 x 20, 5 classes", multinomial),
    "one-vs-all": ("One-vs-all, 100,000 x 20, 5 classes", one_vs_all),
    "ordinal": ("Ordinal, 20,000 x 10, 5 classes", ordinal),
    "lasso": ("Lasso path, 10,000 x 50, 10 folds", lasso_path),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=CONTESTS, nargs="+", default=list(CONTESTS))
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    warnings.simplefilter("ignore")

    print("| Job | Engine | Fastest peer | Ratio | Target |")
    print("|---|---|---|---|---|")
    for title, prepare in (CONTESTS[name] for name in options.only):
        contest = prepare(options.seed)
        seconds = best_seconds({"engine": contest.ours, **contest.peers}, options.rounds)
        print(f"| {title} | {verdict(seconds)} | {contest.target} |", flush=True)


if __name__ == "__main__":
    main()
