"""Multinomial, one-vs-all, ordinal and lasso fits beside their peers.

Run `python -m benchmarks.engine_models`. The peers of a single fit are set as in `engine_fit`.
Peers of the lasso path get our strengths and folds, and keep their default tolerances, which are
looser than ours.
"""

import argparse
import warnings
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import sklearn
from glum import GeneralizedLinearRegressorCV
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV
from statsmodels.miscmodels.ordinal_model import OrderedModel

from benchmarks.engine_data import ordered_classes, simulate, unordered_classes
from benchmarks.engine_fit import SOLVERS, Peer, as_jobs, qualified
from benchmarks.timing import OneThread, best_seconds, fastest_peer, race, summary, verdict
from logit_desktop import engine
from logit_desktop.arrays import Indices, Matrix, Vector
from logit_desktop.jobs import finish

CLASSES = 5
FOLDS = 10
KINDS = ["correlated", "categories"]


class Contest(NamedTuple):
    ours: Callable[[], object]
    peers: dict[str, Callable[[], object]]
    target: int


def solved(objective: engine.AnyObjective) -> Vector:
    return engine.Run(objective).finish().last.step.weights


def unordered(kind: str, seed: int) -> tuple[Matrix, Indices]:
    features = simulate(100_000, 20, kind, seed)[0]
    return features, unordered_classes(features, CLASSES, seed)


def scikit_learn(features: Matrix, labels: Indices, solver: str, tolerance: float) -> Matrix:
    model = LogisticRegression(C=np.inf, solver=solver, tol=tolerance, max_iter=300)
    model.fit(features, labels)
    return np.column_stack([model.intercept_, model.coef_])


def multinomial(kind: str, seed: int) -> Contest:
    features, classes = unordered(kind, seed)

    def ours() -> Vector:
        return solved(engine.MultinomialObjective(features, classes, CLASSES))

    def peer(solver: str, tolerance: float) -> Vector:
        weights = scikit_learn(features, classes, solver, tolerance)
        return np.ravel(weights[1:] - weights[0])

    return against_solvers(ours, peer)


def one_vs_all(kind: str, seed: int) -> Contest:
    features, classes = unordered(kind, seed)
    outcomes = [classes == each for each in range(CLASSES)]

    def ours() -> Vector:
        return np.ravel([engine.fit(features, outcome).weights for outcome in outcomes])

    def peer(solver: str, tolerance: float) -> Vector:
        return np.ravel([scikit_learn(features, each, solver, tolerance) for each in outcomes])

    return against_solvers(ours, peer)


def against_solvers(ours: Callable[[], Vector], peer: Callable[[str, float], Vector]) -> Contest:
    rivals: dict[str, Peer] = {f"scikit-learn {each}": partial(peer, each) for each in SOLVERS}
    return Contest(ours, as_jobs(rivals, qualified(rivals, ours())), 2)


def ordinal(kind: str, seed: int) -> Contest:
    features = simulate(20_000, 10, kind, seed)[0]
    classes = ordered_classes(features, CLASSES, seed)

    def ours() -> Vector:
        return solved(engine.OrdinalObjective(features, classes, CLASSES))

    def peer(method: str, setting: str, tolerance: float) -> Vector:
        model = OrderedModel(classes, features, distr="logit")
        asked = {"method": method, setting: tolerance, "maxiter": 500}
        found = model.fit(**asked, disp=False, skip_hessian=True).params
        return np.append(model.transform_threshold_params(found)[1:-1], found[:10])

    methods = {"bfgs": "gtol", "newton": "tol"}
    rivals: dict[str, Peer] = {f"statsmodels {m}": partial(peer, m, s) for m, s in methods.items()}
    return Contest(ours, as_jobs(rivals, qualified(rivals, ours())), 10)


def lasso_path(kind: str, seed: int) -> Contest:
    features, outcome = simulate(10_000, 50, kind, seed)
    features = (features - features.mean(axis=0)) / features.std(axis=0)
    held_out = [np.arange(len(outcome)) % FOLDS == fold for fold in range(FOLDS)]
    splits = [(np.flatnonzero(~held), np.flatnonzero(held)) for held in held_out]

    def ours() -> engine.PenaltyPath:
        folds = [held.astype(float) for held in held_out]
        return finish(engine.penalty_path(engine.Objective(features, outcome), 1.0, folds))

    strengths = ours().strengths
    inverses = 1 / (strengths * len(splits[0][0]))

    def scikit_learn_path(solver: str, folds: list[tuple[Indices, Indices]]) -> object:
        return LogisticRegressionCV(
            Cs=inverses, l1_ratios=[1], cv=folds, solver=solver, scoring="neg_log_loss"
        ).fit(features, outcome)

    def glum_path(folds: list[tuple[Indices, Indices]]) -> object:
        return GeneralizedLinearRegressorCV(
            family="binomial", l1_ratio=1, alphas=strengths, cv=folds
        ).fit(features, outcome)

    paths = {f"scikit-learn {s}": partial(scikit_learn_path, s) for s in ("liblinear", "saga")}
    paths["glum"] = glum_path
    # The peers qualify on one fold, since the slowest would take minutes for all.
    trials = {name: partial(path, splits[:1]) for name, path in paths.items()}
    trials |= {f"{name}, one thread": OneThread(job) for name, job in trials.items()}
    fastest = fastest_peer(best_seconds(trials, 1))
    job = partial(paths[fastest.removesuffix(", one thread")], splits)
    is_held = isinstance(trials[fastest], OneThread)
    return Contest(ours, {fastest: OneThread(job) if is_held else job}, 2)


CONTESTS = {
    "multinomial": ("Multinomial, 100,000 x 20, 5 classes", multinomial),
    "one-vs-all": ("One-vs-all, 100,000 x 20, 5 classes", one_vs_all),
    "ordinal": ("Ordinal, 20,000 x 10, 5 classes", ordinal),
    "lasso": ("Lasso path, 10,000 x 50, 10 folds", lasso_path),
}
# These take about a minute for each table, so they get one unless more are asked for.
SLOW_PEERS = {"ordinal", "lasso"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=CONTESTS, nargs="+", default=list(CONTESTS))
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--data", choices=KINDS, nargs="+")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    sklearn.set_config(assume_finite=True, skip_parameter_validation=True)

    print("| Job | Table | Engine | Fastest peer | Ratio |\n|---|---|---|---|---|")
    lines = []
    for name in options.only:
        (title, prepare), found = CONTESTS[name], {}
        for kind in options.data or (KINDS[:1] if name in SLOW_PEERS else KINDS):
            contest = prepare(kind, options.seed + KINDS.index(kind))
            found[kind] = race({"engine": contest.ours, **contest.peers}, options.rounds)
            print(f"| {title} | {kind} | {verdict(found[kind])} |", flush=True)
        lines.append(f"| {title} | {summary(found)} | {contest.target} |")
    print("\n| Job | Median ratio | Worst ratio | Target |\n|---|---|---|---|", *lines, sep="\n")


if __name__ == "__main__":
    main()
