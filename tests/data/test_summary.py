import statistics

import numpy as np
import pytest

from logit_desktop.data.columns import NumberColumn
from logit_desktop.data.summary import summarize
from tests.data.helpers import column_of


def numbers(*values):
    return summarize(NumberColumn(name="x", values=np.array(values, float)))


def test_numbers():
    values = [1.5, 9.25, 3.0, 4.75, 2.0]
    summary = numbers(*values, np.nan)
    described = summary.numbers
    assert (summary.count, summary.missing) == (5, 1)
    assert (described.minimum, described.median, described.maximum) == (1.5, 3.0, 9.25)
    assert described.mean == pytest.approx(statistics.mean(values))
    assert described.sd == pytest.approx(statistics.stdev(values))


def test_whole_numbers_get_a_bar_each():
    described = numbers(0, 0, 2).numbers
    assert described.bin_edges.tolist() == [-0.5, 0.5, 1.5, 2.5]
    assert described.bin_counts.tolist() == [2, 0, 1]


@pytest.mark.parametrize(
    "values", [[0.1], [0, 0], [1e300, -1e300], [1e-300, 3e-300], [0.1, 0.7, 0.3]]
)
def test_the_histogram_holds_every_value(values):
    assert numbers(*values).numbers.bin_counts.sum() == len(values)


def test_other_kinds():
    assert numbers(np.nan).numbers is None
    assert summarize(column_of("b", "a", "b").table["x"]).level_counts == (("a", 1), ("b", 2))
    dates = column_of("2024-03-01", "", "2023-01-31").table["x"]
    assert summarize(dates).first_and_last_date == ("2023-01-31", "2024-03-01")
