import numpy as np
import pytest

from logit_desktop.stats.weighted import mean_and_sd, quantiles
from tests.stats.cases import counted


def test_summaries_are_those_of_one_row_per_person():
    case = counted(rows=40)
    everybody = case.expanded().risks
    shares = np.linspace(0, 1, 41)
    for values, people in ((case.risks, case.people), (everybody, None)):
        assert mean_and_sd(values, people) == pytest.approx((everybody.mean(), everybody.std()))
        assert quantiles(values, shares, people) == pytest.approx(np.quantile(everybody, shares))


@pytest.mark.parametrize(("offset", "unit"), [(1e9, 1), (0, 1e300), (0, 1e-300)])
def test_the_sd_survives_any_offset_and_unit(offset, unit):
    _, sd = mean_and_sd(np.array([25.0, 36, 40, 23]) * unit + offset)
    assert sd / unit == pytest.approx(np.sqrt(51.5))


def test_a_constant_has_no_spread_at_all():
    assert mean_and_sd(np.array([9.0, 0.1, 0.1, 0.1]), np.array([0.0, 1, 1, 1])) == (0.1, 0)


def test_nobody_has_no_summary():
    for values, people in ((np.zeros(0), None), (np.ones(2), np.zeros(2))):
        assert mean_and_sd(values, people) is None
        assert quantiles(values, [0.5], people) is None
