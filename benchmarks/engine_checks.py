"""The engine's other work, from small tables to large: checks, Firth, profiles and penalties.

Run `python -m benchmarks.engine_checks`. The peak is what the job allocates beside the table. The
pause is the longest stretch in which Stop has to wait.
"""

import argparse
import time
import tracemalloc
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import pairwise

import numpy as np

from benchmarks.engine_data import ordered_classes, simulate, unordered_classes
from logit_desktop import engine
from logit_desktop.arrays import Matrix, Vector

HEIGHTS = [200, 20_000, 1_000_000]
CLASSES, FOLDS, LEVELS = 4, 10, 300

# Does its work as it is iterated, and can be stopped at each item.
Work = Callable[[], Iterable[object]]


def table(height: int) -> tuple[Matrix, Vector]:
    """Column by column in memory, as the app builds it."""
    features, outcome = simulate(height, 8 if height < 1000 else 20, "categories", 0)
    return np.asfortranarray(features), outcome


def objective_of(
    kind: str, features: Matrix, outcome: Vector
) -> Callable[..., engine.AnyObjective]:
    if kind == "multinomial":
        classes = unordered_classes(features, CLASSES, 0)
        return partial(engine.MultinomialObjective, features, classes, CLASSES)
    if kind == "ordinal":
        classes = ordered_classes(features, CLASSES, 0)
        return partial(engine.OrdinalObjective, features, classes, CLASSES)
    return partial(engine.Objective, features, outcome)


def fitted(objective: engine.AnyObjective) -> Iterator[None]:
    run = engine.Run(objective)
    while run.advance():
        yield
    assert run.reason is engine.StopReason.CONVERGED


def surveyed(objective: engine.AnyObjective) -> Iterator[object]:
    """The plain fit and the check after it, with which all training begins."""
    run = engine.Run(objective)
    while run.advance():
        yield
    yield from engine.search_for_separation(objective, run.last.step.weights)


def plain(kind: str, height: int) -> Work:
    make = objective_of(kind, *table(height))
    return lambda: surveyed(make())


def separated(how: str, firth: bool, height: int) -> Work:
    features, outcome = table(height)
    if how == "level":
        outcome[features[:, -1] == 1] = 0
    elif how == "reference":
        outcome[features[:, -4:].sum(axis=1) == 0] = 0
    else:
        outcome = (features[:, 0] + features[:, 2] > 0.3) * 1.0
    if firth:
        return lambda: fitted(engine.Objective(features, outcome, penalty=engine.Firth()))
    return lambda: surveyed(engine.Objective(features, outcome))


def firth(kind: str, height: int) -> Work:
    """With a rare level that only the first class has, as when the app turns to Firth."""
    features, outcome = table(height)
    make = objective_of(kind, features, outcome)
    features[:, 3] = 0
    features[np.flatnonzero(make().rows.classes == 0)[5:10], 3] = 1
    return lambda: fitted(make(penalty=engine.Firth()))


def profiles(penalty: engine.Firth | None, height: int) -> Work:
    objective = engine.Objective(*table(height), penalty=penalty)
    weights = engine.Run(objective).finish().last.step.weights
    return lambda: (engine.profile(objective, weights, each) for each in np.eye(len(weights)))


def collinear(height: int) -> Work:
    features = table(height)[0]
    features[:, 3] = features[:, 0] - 2 * features[:, 1]
    return lambda: engine.dependent_columns(features)


def many_levels(has_pure_level: bool, height: int) -> Work:
    """Levels have from 1 to 10 times the rows of the rarest."""
    amounts, outcome = simulate(height, 5, "correlated", 0)
    count = min(LEVELS, height // 40)
    shares = np.geomspace(10, 1, count)
    levels = np.random.default_rng(1).choice(count, height, p=shares / shares.sum())
    features = np.zeros((height, 4 + count), order="F")
    features[:, :5] = amounts
    features[np.flatnonzero(levels), 4 + levels[levels > 0]] = 1
    outcome[levels == count - 1] *= not has_pure_level

    def work() -> Iterator[object]:
        assert not engine.dependent_columns(features)
        yield
        yield from surveyed(engine.Objective(features, outcome))
        if has_pure_level:
            yield
            yield from fitted(engine.Objective(features, outcome, penalty=engine.Firth()))

    return work


def path(kind: str, mix: float, height: int) -> Work:
    make = objective_of(kind, *table(height))
    folds = [(np.arange(height) % FOLDS == fold) * 1.0 for fold in range(FOLDS)]
    return lambda: engine.penalty_path(make(), mix, folds)


JOBS: dict[str, Callable[[int], Work]] = {
    "fit": partial(plain, "yes/no"),
    "fit-multinomial": partial(plain, "multinomial"),
    "fit-ordinal": partial(plain, "ordinal"),
    "collinear": collinear,
    "separated-level": partial(separated, "level", False),
    "separated-reference": partial(separated, "reference", False),
    "separated-sum": partial(separated, "sum", False),
    "firth": partial(firth, "yes/no"),
    "firth-level": partial(separated, "level", True),
    "firth-sum": partial(separated, "sum", True),
    "firth-multinomial": partial(firth, "multinomial"),
    "firth-ordinal": partial(firth, "ordinal"),
    "profiles": partial(profiles, None),
    "profiles-firth": partial(profiles, engine.Firth()),
    "levels": partial(many_levels, False),
    "levels-firth": partial(many_levels, True),
    "lasso": partial(path, "yes/no", 1.0),
    "ridge": partial(path, "yes/no", 0.0),
    "lasso-multinomial": partial(path, "multinomial", 1.0),
    "lasso-ordinal": partial(path, "ordinal", 1.0),
}
# On many rows these take up to minutes each, so they run there only when named.
LONG_JOBS, MANY_ROWS = {"profiles-firth", "ridge", "lasso-multinomial", "lasso-ordinal"}, 100_000


def measure(work: Work, traced: bool) -> str:
    if traced:
        tracemalloc.start()
    beats = [time.perf_counter()]
    beats += [time.perf_counter() for _ in work()]
    beats.append(time.perf_counter())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    pause = max(after - before for before, after in pairwise(beats))
    cell = f"{beats[-1] - beats[0]:.3f} s" + (f", pause {pause:.1f} s" if pause > 0.5 else "")
    return f"{cell}, peak {peak / 1e6:,.0f} MB" if traced else cell


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=JOBS, nargs="+", metavar="JOB")
    parser.add_argument("--rows", type=int, nargs="+", default=HEIGHTS)
    parser.add_argument("--memory", action="store_true", help="trace it, which slows small jobs")
    options = parser.parse_args()
    # So that no job is charged for importing the linear programme.
    engine.find_separation(np.array([[0, 1], [1, 0], [1, 1]]), np.array([0, 0, 1]))

    print("| Job | " + " | ".join(f"{height:,} rows" for height in options.rows) + " |")
    print("|---" * (len(options.rows) + 1) + "|")
    for name in options.only or JOBS:
        most = MANY_ROWS if name in LONG_JOBS and not options.only else max(options.rows)
        cells = [
            measure(JOBS[name](height), options.memory) if height <= most else "not run"
            for height in options.rows
        ]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
