"""`engine.fit` beside scikit-learn, statsmodels and glum, at equal accuracy.

Run `python -m benchmarks.engine_fit`. Every shape is fitted on four kinds of table, each with a
seed of its own. Each peer gets the memory layout that suits it, no checks that can be turned off,
one thread or all, and the loosest tolerance at which its weights are within 1e-6 of the optimum.
"""

import argparse
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial

import numpy as np
import sklearn
from glum import GeneralizedLinearRegressor
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from statsmodels.discrete.discrete_model import Logit

from benchmarks.engine_data import KINDS, real_tables, simulate
from benchmarks.timing import OneThread, race, summary, verdict
from logit_desktop import engine
from logit_desktop.arrays import Matrix, Vector

# Rows, columns and the speed-up aimed for.
SHAPES = [(500, 8, 2), (10_000, 20, 2), (50_000, 300, 2), (100_000, 50, 5), (1_000_000, 20, 10)]
SOLVERS = ["lbfgs", "newton-cholesky", "newton-cg"]
ACCURACY = 1e-6
TOLERANCES = [10.0**-power for power in range(2, 13)]
# A peer that is this many times slower than the best one is not timed again.
HOPELESS = 1.5
# On a table with more values than this, the peers qualify on a tenth of its rows.
LARGE = 2_000_000

Peer = Callable[[float], Vector]
Table = tuple[str, Matrix, Vector]


def peers(features: Matrix, outcome: Vector) -> dict[str, Peer]:
    by_row = np.ascontiguousarray(features)
    by_column = cache(partial(np.asfortranarray, features))
    design = cache(partial(np.column_stack, [np.ones(len(features)), features]))

    def scikit_learn(solver: str, tolerance: float, columns: Matrix = by_row) -> Vector:
        model = LogisticRegression(C=np.inf, solver=solver, tol=tolerance, max_iter=300)
        model.fit(columns, outcome)
        return np.append(model.intercept_, model.coef_)

    def standardized(tolerance: float) -> Vector:
        centre, spread = by_row[:1000].mean(axis=0), by_row[:1000].std(axis=0)
        weights = scikit_learn("lbfgs", tolerance, (by_row - centre) / spread)
        return np.append(weights[0] - weights[1:] @ (centre / spread), weights[1:] / spread)

    def statsmodels(tolerance: float) -> Vector:
        model = Logit(outcome, design(), check_rank=False, hasconst=True)
        return np.asarray(model.fit(tol=tolerance, disp=False, skip_hessian=True).params)

    def glum(tolerance: float) -> Vector:
        model = GeneralizedLinearRegressor(family="binomial", alpha=0, gradient_tol=tolerance)
        model.fit(by_column(), outcome)
        return np.append(model.intercept_, model.coef_)

    found: dict[str, Peer] = {f"scikit-learn {s}": partial(scikit_learn, s) for s in SOLVERS}
    others = {"scikit-learn lbfgs, standardized": standardized}
    return found | others | {"statsmodels": statsmodels, "glum": glum}


def optimum_near(weights: Vector, features: Matrix, outcome: Vector) -> Vector:
    """A textbook Newton step, which squares what little error the weights have."""
    design = np.column_stack([np.ones(len(features)), features])
    p = expit(design @ weights)
    return weights + np.linalg.solve(design.T * (p * (1 - p)) @ design, (outcome - p) @ design)


def qualified(
    rivals: dict[str, Peer], optimum: Vector, known: dict[str, float] | None = None
) -> dict[str, float]:
    """The tolerances of the peers that reach the accuracy in a competitive time.

    Those `known` from some of the rows say who takes part, and where the search begins.
    """
    found: dict[str, tuple[float, float]] = {}
    fastest = np.inf
    for name in sorted(known or rivals, key=lambda name: "cholesky" not in name):
        loosest = 10.1 * known[name] if known else 1.0
        for tolerance in (each for each in TOLERANCES if each < loosest):
            began = time.perf_counter()
            # Steadier than all threads, which both settings are timed with in the end.
            with OneThread.limit():
                weights = rivals[name](tolerance)
            seconds = time.perf_counter() - began
            if np.abs(weights - optimum).max() < ACCURACY:
                found[name], fastest = (tolerance, seconds), min(fastest, seconds)
                break
            if seconds > 2 * HOPELESS * fastest + 0.02:
                break
    slowest = HOPELESS * fastest + 0.005
    return {name: tolerance for name, (tolerance, seconds) in found.items() if seconds < slowest}


def as_jobs(rivals: dict[str, Peer], found: dict[str, float]) -> dict[str, Callable[[], object]]:
    jobs = {name: partial(rivals[name], tolerance) for name, tolerance in found.items()}
    return jobs | {f"{name}, one thread": OneThread(job) for name, job in jobs.items()}


def contest(features: Matrix, outcome: Vector, rounds: int) -> tuple[dict[str, float], float]:
    """Everyone's seconds, and the error in our weights."""
    known = None
    if features.size > LARGE:
        tenth = features[::10], outcome[::10]
        known = qualified(peers(*tenth), optimum_near(engine.fit(*tenth).weights, *tenth))
    ours, rivals = partial(engine.fit, features, outcome), peers(features, outcome)
    optimum = optimum_near(ours().weights, features, outcome)
    jobs = {"engine": ours, **as_jobs(rivals, qualified(rivals, optimum, known))}
    return race(jobs, rounds), np.abs(ours().weights - optimum).max()


def simulated(height: int, width: int, kinds: list[str], seed: int) -> Iterator[Table]:
    for kind in kinds:
        yield kind, *simulate(height, width, kind, seed + KINDS.index(kind))


def compare(title: str, tables: Iterable[Table], target: object, order: str, rounds: int) -> str:
    """Prints a line for each table, and returns their summary."""
    found = {}
    for name, features, outcome in tables:
        seconds, error = contest(np.asarray(features, order=order), outcome, rounds)
        assert error < ACCURACY
        shape = "{:,} x {}".format(*features.shape)
        print(f"| {shape} | {name} | {error:.0e} | {verdict(seconds)} |", flush=True)
        found[name] = seconds
    return f"| {title} | {summary(found)} | {target} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    names = [f"{height}x{width}" for height, width, _ in SHAPES]
    parser.add_argument("--only", choices=[*names, "real"], nargs="+", default=[*names, "real"])
    parser.add_argument("--data", choices=KINDS, nargs="+", default=KINDS)
    parser.add_argument("--order", choices=["C", "F"], default="C", help="of the engine's table")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    sklearn.set_config(assume_finite=True, skip_parameter_validation=True)

    print("| Rows x columns | Table | Our error | engine.fit | Fastest peer | Ratio |")
    print("|---|---|---|---|---|---|")
    lines, how = [], (options.order, options.rounds)
    for name, (height, width, target) in zip(names, SHAPES, strict=True):
        if name in options.only:
            tables = simulated(height, width, options.data, options.seed)
            lines.append(compare(f"{height:,} x {width}", tables, target, *how))
    if "real" in options.only:
        lines.append(compare("Real tables", real_tables(), "", *how))
    print("\n| Rows x columns | Median ratio | Worst ratio | Target |\n|---|---|---|---|")
    print("\n".join(lines))


if __name__ == "__main__":
    main()
