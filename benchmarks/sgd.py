"""A pass of `sgd` beside a plain numpy loop over the rows. Run `python -m benchmarks.sgd`."""

import math

import numpy as np

from benchmarks.timing import best_seconds
from logit_desktop import engine
from logit_desktop.arrays import Matrix, Vector

HEIGHT, WIDTH, RATE, TARGET = 100_000, 20, 0.01, 2


def plain_pass(design: Matrix, outcome: Vector) -> Vector:
    weights = np.zeros(design.shape[1])
    for row, label in zip(design, outcome.tolist(), strict=True):
        probability = 1 / (1 + math.exp(-row.dot(weights)))
        weights -= RATE * (probability - label) * row
    return weights


def engine_pass(features: Matrix, outcome: Vector) -> Vector:
    run = engine.Run(engine.Objective(features, outcome), "sgd", {"rate": RATE, "steps": 1})
    return run.finish().last.step.weights


def main() -> None:
    random = np.random.default_rng(0)
    features = random.normal(size=(HEIGHT, WIDTH))
    z = features @ random.normal(size=WIDTH) / WIDTH**0.5
    outcome = (random.random(HEIGHT) < engine.sigmoid(z)).astype(float)
    design = np.column_stack([np.ones(HEIGHT), features])

    gap = np.abs(plain_pass(design, outcome) - engine_pass(features, outcome)).max()
    seconds = best_seconds(
        {
            "plain": lambda: plain_pass(design, outcome),
            "sgd": lambda: engine_pass(features, outcome),
        }
    )
    ours, plain = seconds["sgd"], seconds["plain"]
    print("| Rows x columns | sgd | Plain loop | Largest gap in weights | Ratio | Target |")
    print("|---|---|---|---|---|---|")
    print(
        f"| {HEIGHT:,} x {WIDTH} | {ours * 1000:.0f} ms | {plain * 1000:.0f} ms "
        f"| {gap:.0e} | {plain / ours:.1f} | {TARGET} |"
    )


if __name__ == "__main__":
    main()
