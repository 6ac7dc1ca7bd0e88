import math

import pytest
from scipy.integrate import quad
from scipy.special import entr, ndtri

from logit_desktop.stats.sample_size import (
    cox_snell_from_auc,
    highest_cox_snell,
    minimum_sample_size,
)
from tests.reference import expected
from tests.stats.cases import assert_same

SETTINGS = expected("sample_size")["settings"]


@pytest.mark.parametrize("r", SETTINGS)
def test_sample_size_matches_pmsampsize(r):
    parameters, prevalence = r["input"]["parameters"], r["input"]["prevalence"]
    assert highest_cox_snell(prevalence) == pytest.approx(r["max_cox_snell"])
    theirs = [r[name] for name in ("n_shrinkage", "n_optimism", "n_overall_risk", "n", "events")]
    assert_same(minimum_sample_size(parameters, prevalence, r["cox_snell_used"]), theirs)


def test_r_squared_from_an_auc_is_near_the_simulation_of_pmsampsize():
    assert cox_snell_from_auc(0.8, 0.05) == pytest.approx(SETTINGS[3]["cox_snell_used"], abs=0.002)


@pytest.mark.parametrize(("auc", "prevalence"), [(0.55, 0.5), (0.8, 0.05), (0.999, 0.3)])
def test_r_squared_from_an_auc_follows_from_the_mutual_information(auc, prevalence):
    def mixture(x):
        gap = math.sqrt(2) * ndtri(auc)
        curves = prevalence * math.exp(-((x - gap) ** 2) / 2) + (1 - prevalence) * math.exp(
            -x * x / 2
        )
        return curves / math.sqrt(math.tau)

    information = quad(lambda x: entr(mixture(x)), -12, 16)[0] - math.log(math.tau * math.e) / 2
    assert cox_snell_from_auc(auc, prevalence) == pytest.approx(1 - math.exp(-2 * information))


def test_impossible_assumptions_have_no_answer():
    assert minimum_sample_size(5, 0.05, 0.5) is None
    assert minimum_sample_size(5, 0.3, 0.0) is None
    assert minimum_sample_size(5, 0.0, 0.1) is None
    assert cox_snell_from_auc(0.5, 0.3) is None
