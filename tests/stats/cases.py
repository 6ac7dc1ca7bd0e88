"""Reference data as arrays, with R's weights, and seeded tables of counted rows."""

from dataclasses import astuple, is_dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
import pytest
from scipy.special import expit

from tests.reference import columns_of, expected


class Case(NamedTuple):
    features: np.ndarray
    is_event: np.ndarray
    risks: np.ndarray
    people: np.ndarray | None
    weights: np.ndarray

    def expanded(self):
        """One row per person."""
        rows = np.repeat(np.arange(len(self.risks)), self.people.astype(int))
        return Case(self.features[rows], self.is_event[rows], self.risks[rows], None, self.weights)


def features_of(columns, terms):
    def values(term):
        name, _, level = term.partition("=")
        return np.array(columns[name]) == level if level else np.array(columns[name], float)

    return np.column_stack([values(term) for term in terms]).astype(float)


@cache
def reference(name, data=None):
    answers, columns = expected(name), columns_of(data or name)
    features = features_of(columns, [row["term"] for row in answers["coefficients"][1:]])
    weights = np.array([row["estimate"] for row in answers["coefficients"]])
    return Case(
        features,
        np.array(columns[answers["outcome"]]) == answers["event"],
        expit(weights[0] + (features * weights[1:]).sum(axis=1)),
        np.array(columns[answers["weights"]], float) if answers["weights"] else None,
        weights,
    )


def counted(seed=0, rows=300, intercept=-0.5):
    """Rows with tied risks, each of 0 to 3 people."""
    random = np.random.default_rng(seed)
    features = random.normal(size=(rows, 3)).round(1)
    weights = np.array([intercept, 1.0, -0.5, 0.0])
    risks = expit((weights[0] + features @ weights[1:]).round(6))
    people = random.integers(0, 4, rows).astype(float)
    return Case(features, random.random(rows) < risks, risks, people, weights)


def assert_same(one, other):
    def flat(value):
        if is_dataclass(value):
            return flat(astuple(value))
        if isinstance(value, tuple | list | np.ndarray):
            return [number for part in value for number in flat(part)]
        return [value]

    assert one is not None
    assert flat(one) == pytest.approx(flat(other), rel=1e-7, abs=1e-10)
