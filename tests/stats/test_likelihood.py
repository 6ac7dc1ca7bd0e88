import pytest
from scipy.special import chdtrc

from logit_desktop.stats.likelihood import FitStatistics, chi_square_p, null_log_likelihood
from tests.reference import expected


@pytest.mark.parametrize("df", [1, 2, 3, 8, 9, 50, 301, 2000])
def test_the_chi_square_tail_keeps_its_digits(df):
    for statistic in (0, 1e-9, 0.5, df, 2 * df + 30, df + 1200):
        assert chi_square_p(statistic, df) == pytest.approx(chdtrc(df, statistic), 1e-10, abs=0)


def test_the_edges_of_the_chi_square_tail():
    assert [chi_square_p(x, 3) for x in (-1e-12, 1e9, float("inf"))] == [1, 0, 0]
    assert chi_square_p(1.0, 0) is None


@pytest.mark.parametrize("copies", [1, 1_000_000])
def test_fit_statistics_match_r_at_any_size(copies):
    r = expected("titanic_weighted")
    people, events = r["total_weight"] * copies, r["events"] * copies
    null = null_log_likelihood([events, 0, people - events])
    assert null == pytest.approx(r["null_log_likelihood"] * copies)
    found = FitStatistics.of(r["log_likelihood"] * copies, null, 6, people)
    assert {name: getattr(found, name) for name in r["r2"]} == pytest.approx(r["r2"])
    if copies == 1:
        assert (found.aic, found.bic) == pytest.approx((r["aic"], r["bic"]))


def test_one_class_has_no_r_squared():
    assert FitStatistics.of(0.0, null_log_likelihood([5, 0]), 1, 5).nagelkerke is None
