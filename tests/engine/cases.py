"""Data for the engine's tests, as arrays."""

import csv
from functools import cache

import numpy as np
from scipy.special import expit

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
    terms = [row["term"].partition("=") for row in answer["coefficients"][1:]]
    columns = [table[column] == level if level else table[column] for column, _, level in terms]
    features = np.column_stack([column.astype(float) for column in columns])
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
