import numpy as np
import pytest

from logit_desktop.engine import Dependency, dependent_columns
from tests.engine.cases import normalized, simulated


@pytest.mark.parametrize("height", [50, 60_000])
@pytest.mark.parametrize("unit", [1, 1e-12, 1e12])
def test_each_kind_of_dependence_is_named(height, unit):
    kilograms, other, last = (70 + 10 * simulated(height, 3)[0]).T
    level = np.arange(height) % 3
    columns = [
        kilograms,
        np.full(height, 0.1),
        other,
        kilograms / 0.45359237,
        level == 0,
        level == 1,
        level == 2,
        3 * kilograms - other + 5,
        np.zeros(height),
        last,
    ]
    assert dependent_columns(np.column_stack(columns) * unit) == [
        Dependency(1, ()),
        Dependency(3, (0,)),
        Dependency(6, (4, 5)),
        Dependency(7, (0, 2)),
        Dependency(8, ()),
    ]


def test_close_columns_are_not_dependent():
    year = 2018.0 + np.arange(60) % 5
    kilograms = 70 + 10 * simulated(60, 1)[0][:, 0]
    close = np.column_stack([year, year**2, kilograms, (kilograms / 0.45359237).round(2)])
    assert dependent_columns(close) == dependent_columns(normalized(close)) == []
    assert dependent_columns(1e9 + simulated(60, 2)[0] / 100) == []


def test_a_shifted_copy_is_dependent_despite_its_rounding():
    values = simulated(60, 1)[0]
    assert dependent_columns(np.hstack([values, values + 1e11])) == [Dependency(1, (0,))]


def test_one_row_in_a_large_file_makes_a_column_independent():
    features = simulated(60_000, 2)[0][:, [0, 1, 0]]
    features[1001, 2] += 1
    assert dependent_columns(features) == []


def test_there_are_no_more_independent_columns_than_rows_less_one():
    assert [found.column for found in dependent_columns(simulated(4, 6)[0])] == [3, 4, 5]
    assert dependent_columns(np.empty((4, 0))) == []


@pytest.mark.parametrize("offset", [0, 1e11])
def test_a_few_dependent_columns_among_many_are_found_in_a_large_file(offset):
    features = simulated(60_000, 14)[0]
    features[:, 5] = 100 * features[:, 2] + features[:, 3] + offset
    features[:, 9] = 0
    features[:, 11] = features[:, 10]
    features[7, 11] += 1
    assert dependent_columns(features) == [Dependency(5, (2, 3)), Dependency(9, ())]
