"""`engine.fit` beside scikit-learn, statsmodels and glum, at equal accuracy.

Run `python -m benchmarks.engine_fit`. Each peer gets the loosest tolerance at which its weights
are within 1e-6 of the optimum.
"""

import argparse
import time
import warnings
from collections.abc import Callable
from functools import partial

import numpy as np
from glum import GeneralizedLinearRegressor
from sklearn.linear_model import LogisticRegression
from statsmodels.discrete.discrete_model import Logit

from benchmarks.timing import best_seconds, verdict
from logit_desktop import engine
from logit_desktop.arrays import Matrix, Vector

# Rows, columns and the speed-up aimed for.
SHAPES = [(500, 8, 2), (10_000, 20, 2), (50_000, 300, 2), (100_000, 50, 5), (1_000_000, 20, 10)]
KINDS = ["correlated", "independent", "unscaled", "rare-events"]
SOLVERS = ["lbfgs", "newton-cholesky", "newton-cg"]
ACCURACY = 1e-6
TOLERANCES = [10.0**-power for power in range(3, 13)]
# A peer that is already this many times slower than the best one is not timed again.
HOPELESS = 2.5

Peer = Callable[[float], Vector]


def simulate(height: int, width: int, kind: str, seed: int) -> tuple[Matrix, Vector]:
    random = np.random.default_rng(seed)
    features = random.normal(size=(height, width))
    if kind != "independent":
        # Each column has a correlation of 0.5 with the one before it.
        for column in range(1, width):
            features[:, column] = 0.5 * features[:, column - 1] + 0.75**0.5 * features[:, column]
    z = features @ random.normal(size=width) * 1.5 / width**0.5
    z -= 4.0 if kind == "rare-events" else 0.5
    if kind == "unscaled":
        features = (features + random.uniform(0, 5, width)) * 10 ** random.uniform(-1, 2, width)
    return features, (random.random(height) < engine.sigmoid(z)).astype(float)


def peers(features: Matrix, outcome: Vector) -> dict[str, Peer]:
    design = np.column_stack([np.ones(len(features)), features])

    def scikit_learn(solver: str, tolerance: float) -> Vector:
        model = LogisticRegression(C=np.inf, solver=solver, tol=tolerance, max_iter=300)
        model.fit(features, outcome)
        return np.append(model.intercept_, model.coef_)

    def statsmodels(tolerance: float) -> Vector:
        model = Logit(outcome, design, check_rank=False)
        return np.asarray(model.fit(tol=tolerance, disp=False, skip_hessian=True).params)

    def glum(tolerance: float) -> Vector:
        model = GeneralizedLinearRegressor(family="binomial", alpha=0, gradient_tol=tolerance)
        model.fit(features, outcome)
        return np.append(model.intercept_, model.coef_)

    found: dict[str, Peer] = {f"scikit-learn {s}": partial(scikit_learn, s) for s in SOLVERS}
    return found | {"statsmodels": statsmodels, "glum": glum}


def contenders(rivals: dict[str, Peer], optimum: Vector) -> dict[str, Callable[[], object]]:
    """The peers that reach the accuracy in a competitive time, each at its tolerance."""
    jobs: dict[str, Callable[[], object]] = {}
    fastest = np.inf
    for name, peer in rivals.items():
        for tolerance in TOLERANCES:
            began = time.perf_counter()
            weights = peer(tolerance)
            seconds = time.perf_counter() - began
            if np.abs(weights - optimum).max() < ACCURACY:
                jobs[name], fastest = partial(peer, tolerance), min(fastest, seconds)
                break
            if seconds > max(HOPELESS * fastest, 0.1):
                break
    return jobs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", choices=KINDS, default=KINDS[0])
    parser.add_argument("--order", choices=["C", "F"], default="C")
    parser.add_argument("--rows", type=int, nargs="+", help="only the shapes with these heights")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    warnings.simplefilter("ignore")

    print("| Rows x columns | Our error | engine.fit | Fastest peer | Ratio | Target |")
    print("|---|---|---|---|---|---|")
    for height, width, target in SHAPES:
        if options.rows and height not in options.rows:
            continue
        features, outcome = simulate(height, width, options.data, options.seed)
        features = np.asarray(features, order=options.order)
        rivals = peers(features, outcome)
        optimum = rivals["statsmodels"](1e-10)
        error = np.abs(engine.fit(features, outcome).weights - optimum).max()
        jobs = {"engine": partial(engine.fit, features, outcome), **contenders(rivals, optimum)}
        seconds = best_seconds(jobs, options.rounds)
        print(f"| {height:,} x {width} | {error:.0e} | {verdict(seconds)} | {target} |", flush=True)


if __name__ == "__main__":
    main()
