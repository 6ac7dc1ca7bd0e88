import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from logit_desktop.stats.dropping import least_deviances


def fitted(features, is_event, people):
    model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
    risks = model.fit(features, is_event, people).predict_proba(features)[:, 1]
    return risks, 2 * log_loss(is_event, risks, sample_weight=people, normalize=False)


@pytest.mark.parametrize("seed", range(4))
def test_the_bound_is_never_above_the_refitted_deviance_and_is_close_for_weak_columns(seed):
    random = np.random.default_rng(seed)
    features = random.normal(size=(120, 5))
    is_event = random.logistic(size=120) < features @ [2.0, 0.7, 0, 0, 0]
    people = random.integers(1, 4, 120).astype(float) if seed % 2 else None
    groups = [[0], [1], [2, 3], [4]]
    risks, full = fitted(features, is_event, people)
    bounds = np.array(list(least_deviances(features, is_event, risks, groups, people)))
    refits = [fitted(np.delete(features, group, 1), is_event, people)[1] for group in groups]
    assert (bounds <= np.array(refits) + 1e-7).all() and (bounds > full).all()
    assert bounds[3] - full > 0.8 * (refits[3] - full)
