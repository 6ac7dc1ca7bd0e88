"""Tables for the engine's benchmarks: simulated ones of several kinds, and real ones."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

from logit_desktop import engine, samples
from logit_desktop.arrays import Indices, Matrix, Vector

KINDS = ["correlated", "badly scaled", "rare events", "categories"]


def simulate(height: int, width: int, kind: str, seed: int) -> tuple[Matrix, Vector]:
    """Each column has a correlation of 0.5 with the one before it. Rows lie together in memory."""
    random = np.random.default_rng(seed)
    columns = random.normal(size=(width, height))
    for column in range(1, width):
        columns[column] = 0.5 * columns[column - 1] + 0.75**0.5 * columns[column]
    if kind == "categories":
        # Up to half of the columns are dummies, of categories with levels of 40 % down to 8 %.
        for first in range(width - width // 8 * 4, width, 4):
            levels = np.digitize(columns[first], [-0.25, 0.4, 0.85, 1.4])
            columns[first : first + 4] = levels == np.arange(1, 5)[:, None]
    z = random.normal(size=width) @ columns
    z = 1.5 * (z - z.mean()) / z.std() - (4.0 if kind == "rare events" else 0.5)
    if kind == "badly scaled":
        columns += random.uniform(0, 5, (width, 1))
        columns *= 10 ** random.uniform(-1, 2, (width, 1))
    outcome = random.random(height) < engine.sigmoid(z)
    return np.ascontiguousarray(columns.T), outcome.astype(float)


def unordered_classes(features: Matrix, count: int, seed: int) -> Indices:
    random, width = np.random.default_rng([seed, 1]), features.shape[1]
    z = features @ random.normal(size=(width, count)) / width**0.5 + random.normal(size=count) / 2
    return (z + random.gumbel(size=z.shape)).argmax(axis=1)


def ordered_classes(features: Matrix, count: int, seed: int) -> Indices:
    random, width = np.random.default_rng([seed, 1]), features.shape[1]
    latent = features @ random.normal(size=width) * 1.5 / width**0.5
    return np.digitize(latent + random.logistic(size=len(latent)), np.linspace(-2, 2, count - 1))


def real_tables() -> Iterator[tuple[str, Matrix, Vector]]:
    """In their own units, with dummy columns for categories."""
    from sklearn.datasets import load_breast_cancer
    from statsmodels import datasets

    for name, outcome, unused in ("birthwt", "low", ["bwt"]), ("pima", "diabetes", []):
        table = pl.read_csv(Path(samples.__file__).with_name(f"{name}.csv"), null_values=["NA"])
        table = table.drop_nulls()
        features = table.drop(outcome, *unused).to_dummies(pl.selectors.string(), drop_first=True)
        yield name, features.to_numpy().astype(float), (table[outcome] == "yes").to_numpy() * 1.0
    # With all 30 of its columns, this table is separated.
    features, is_benign = load_breast_cancer(return_X_y=True)
    yield "breast cancer", features[:, :10], is_benign * 1.0
    for name, outcome in ("anes96", "vote"), ("fair", "affairs"), ("randhie", "mdvis"):
        frame = getattr(datasets, name).load_pandas().data
        yield (
            name,
            frame.drop(columns=outcome).to_numpy(float),
            (frame[outcome] > 0).to_numpy(float),
        )
