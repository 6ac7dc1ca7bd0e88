from statsmodels.stats.proportion import proportion_confint

from logit_desktop.analysis.validation.tables import _rate_text
from logit_desktop.stats.inference import proportion


def test_a_rate_among_a_million_has_an_interval_with_two_ends():
    low, high = proportion_confint(670_000, 1_000_000, method="wilson")
    wanted = f"67.0 % ({100 * low:.1f} to {100 * high:.1f})"
    assert _rate_text(proportion(670_000, 1_000_000)) == wanted == "67.0 % (66.9 to 67.1)"
