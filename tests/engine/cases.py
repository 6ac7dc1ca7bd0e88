"""Data for the engine's tests, as arrays."""

import csv
from functools import cache

import numpy as np
from scipy.special import expit, softmax

from logit_desktop.engine import MultinomialObjective, Objective, OrdinalObjective, Run, StopReason
from tests.reference import data_file, expected


def read(name):
    with data_file(name).open(encoding="utf-8", newline="") as file:
        records = list(csv.DictReader(file))
    return {column: np.array([record[column] for record in records]) for column in records[0]}


@cache
def reference_case(name):
    """Features, outcome and row weights, with the columns in the order of R's terms."""
    answer = expected(name)
    table = read(answer["data"].removeprefix("data/").removesuffix(".csv"))
    features = columns_for(table, [row["term"] for row in answer["coefficients"][1:]])
    counts = table[answer["weights"]].astype(float) if answer["weights"] else None
    return features, (table[answer["outcome"]] == answer["event"]).astype(float), counts


def from_r(name, key):
    return np.array([row[key] for row in expected(name)["coefficients"]])


def normalized(features):
    return (features - features.mean(axis=0)) / features.std(axis=0)


def iris(species, squares=False):
    table = read("iris")
    outcome = (table.pop("species") == species).astype(float)
    features = np.column_stack(list(table.values())).astype(float)
    return np.hstack([features, features**2]) if squares else features, outcome


def simulated(height, width, seed=0, intercept=-0.5, strength=1.0):
    random = np.random.default_rng(seed)
    features = random.normal(size=(height, width))
    slopes = strength * random.normal(size=width) / np.sqrt(max(width, 1))
    return features, (random.random(height) < expit(intercept + features @ slopes)).astype(float)


def with_ones(features):
    return np.column_stack([np.ones(len(features)), features])


def newton_correction(features, outcome, weights, counts=1.0):
    """How far weights are from the maximum likelihood, by the textbook formula."""
    design = with_ones(features)
    p = expit(design @ weights)
    information = design.T @ (design * (counts * p * (1 - p))[:, None])
    return np.abs(np.linalg.solve(information, design.T @ (counts * (outcome - p)))).max()


def firth_correction(features, outcome, weights):
    """How far weights are from solving Firth's score equation, in standard errors."""
    design = with_ones(features)
    p = expit(design @ weights)
    basis, triangle = np.linalg.qr(design * np.sqrt(p * (1 - p))[:, None])
    score = design.T @ (outcome - p + (basis**2).sum(axis=1) * (0.5 - p))
    return np.abs(np.linalg.solve(triangle.T, score)).max()


def columns_for(table, terms):
    split = [term.partition("=") for term in terms]
    columns = [table[column] == level if level else table[column] for column, _, level in split]
    return np.column_stack([column.astype(float) for column in columns])


def class_case(name):
    """Features, classes, their number and row weights, with the columns in R's order."""
    answer = expected(name)
    table = read(answer["data"].removeprefix("data/").removesuffix(".csv"))
    terms = {row["term"]: None for row in answer["coefficients"] if row["term"] != "(Intercept)"}
    classes = np.array([answer["levels"].index(level) for level in table[answer["outcome"]]])
    counts = table[answer["weights"]].astype(float) if answer["weights"] else None
    return columns_for(table, terms), classes, len(answer["levels"]), counts


def iris_species(squares=False):
    return iris("setosa", squares)[0], np.unique(read("iris")["species"], return_inverse=True)[1]


def probabilities(kind, features, weights):
    """(rows, classes), by the textbook formulas."""
    if kind is OrdinalObjective:
        cuts = len(weights) - features.shape[1]
        below = expit(weights[:cuts] - (features @ weights[cuts:])[:, None])
        return np.diff(below, prepend=0, append=1)
    z = with_ones(features) @ weights.reshape(-1, features.shape[1] + 1).T
    return softmax(np.column_stack([np.zeros(len(z)), z]), axis=1)


def simulated_classes(kind, height, width, class_count, seed=0):
    random = np.random.default_rng(seed)
    features = random.normal(size=(height, width))
    if kind is OrdinalObjective:
        weights = np.append(np.linspace(-1, 1.5, class_count - 1), random.normal(size=width) / 2)
    else:
        weights = random.normal(size=(class_count - 1) * (width + 1)) / 2
    below = probabilities(kind, features, weights).cumsum(axis=1)[:, :-1]
    return features, (random.random((height, 1)) > below).sum(axis=1)


def built(kind, features, classes, counts=None, penalty=None):
    if kind is Objective:
        return Objective(features, classes, row_weights=counts, penalty=penalty)
    return kind(features, classes, int(classes.max()) + 1, counts, penalty)


def simulated_objective(kind, height=120, width=3, penalty=None, counted=False, seed=0):
    features, classes = simulated_classes(kind, height, width, 2 if kind is Objective else 4, seed)
    counts = np.random.default_rng(seed).integers(0, 4, height) if counted else None
    return built(kind, features, classes, counts, penalty), features, classes, counts


def optimum(objective, optimizer="auto"):
    run = Run(objective, optimizer).finish()
    assert run.reason is StopReason.CONVERGED
    return run.last.step


def differences(function, point, step=1e-5):
    moves = step * np.eye(len(point))
    return np.array([function(point + move) - function(point - move) for move in moves]) / (
        2 * step
    )


KINDS = [Objective, MultinomialObjective, OrdinalObjective]
