"""How many people a yes/no model needs, by the criteria of Riley and others (2019, 2020)."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from logit_desktop.stats.likelihood import cox_snell, null_log_likelihood

# The most by which Nagelkerke's R² may be optimistic, and the overall risk may be off.
R2_OPTIMISM = 0.05
RISK_MARGIN = 0.05
# The published criterion rounds z, and so does pmsampsize.
ROUNDED_Z = 1.96


@dataclass(frozen=True)
class SampleSize:
    """The people that each criterion needs, the largest of those, and the events among them."""

    for_shrinkage: int
    for_optimism: int
    for_overall_risk: int
    people: int
    events: float


def highest_cox_snell(prevalence: float) -> float:
    return cox_snell(0.0, null_log_likelihood([prevalence, 1 - prevalence]), 1)


def minimum_sample_size(
    parameters: int, prevalence: float, cox_snell_r2: float, shrinkage: float = 0.9
) -> SampleSize | None:
    """`parameters` leaves out the intercept. None for an R² that no such model could have."""
    if parameters < 1 or not 0 < prevalence < 1:
        return None
    highest = highest_cox_snell(prevalence)
    if not 0 < cox_snell_r2 <= highest or not cox_snell_r2 < shrinkage < 1:
        return None

    def people_for(factor: float) -> int:
        return math.ceil(parameters / ((factor - 1) * math.log1p(-cox_snell_r2 / factor)))

    needs = (
        people_for(shrinkage),
        people_for(cox_snell_r2 / (cox_snell_r2 + R2_OPTIMISM * highest)),
        math.ceil((ROUNDED_Z / RISK_MARGIN) ** 2 * prevalence * (1 - prevalence)),
    )
    return SampleSize(*needs, people=max(needs), events=max(needs) * prevalence)


def cox_snell_from_auc(auc: float, prevalence: float) -> float | None:
    """The R² of log odds that are normal in each class, with equal variances.

    pmsampsize simulates this model; here it is integrated.
    """
    if not 0.5 < auc < 1 or not 0 < prevalence < 1:
        return None
    gap = math.sqrt(2) * NormalDist().inv_cdf(auc)
    # Evenly spaced points integrate a smooth function against the normal curve to full precision.
    normal = np.linspace(-9, 9, 721)
    density = np.exp(-np.square(normal) / 2)
    logits = math.log(prevalence / (1 - prevalence)) + gap * normal
    costs = prevalence * np.logaddexp(0, -logits - gap**2 / 2)
    costs += (1 - prevalence) * np.logaddexp(0, logits - gap**2 / 2)
    log_likelihood = -float(np.average(costs, weights=density))
    return cox_snell(log_likelihood, null_log_likelihood([prevalence, 1 - prevalence]), 1)
