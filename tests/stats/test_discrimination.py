import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, roc_auc_score

from logit_desktop.stats.discrimination import auc, brier, confusion
from tests.reference import expected
from tests.stats.cases import reference


@pytest.mark.parametrize("seed", range(3))
def test_auc_counts_ties_as_scikit_learn_does(seed):
    random = np.random.default_rng(seed)
    is_event = random.random(300) < 0.3
    scores = (random.normal(size=300) + is_event).round()
    assert auc(scores, is_event).estimate == pytest.approx(roc_auc_score(is_event, scores))


def test_auc_needs_both_kinds_of_row():
    assert auc(np.array([0.1, 0.2]), np.array([True, True])) is None


def test_a_perfect_ranking_is_not_called_certain():
    perfect = auc(np.arange(4.0), np.array([False, False, True, True]))
    assert (perfect.estimate, perfect.interval) == (1, None)


def test_confusion_has_a_column_for_no_answer():
    random = np.random.default_rng(0)
    actual, answered = random.integers(0, 3, 100), random.integers(0, 4, 100)
    assert (confusion(actual, answered, 3) == confusion_matrix(actual, answered)[:3]).all()


@pytest.mark.parametrize(
    ("name", "data"), [("birthwt", "birthwt"), ("titanic_weighted", "titanic")]
)
def test_auc_and_brier_match_r(name, data):
    case, r = reference(name, data), expected(name)
    area = auc(case.risks, case.is_event, case.people)
    assert [area.estimate, *area.interval] == pytest.approx([r["auc"], *r["auc_ci"]], abs=1e-12)
    assert brier(case.risks, case.is_event, case.people) == pytest.approx(r["brier"])


def test_rows_of_nobody_do_not_count():
    risks, is_event = np.array([0.1, 0.2]), np.array([False, True])
    assert auc(risks, is_event, np.array([3.0, 0.0])) is None
    assert brier(risks, is_event, np.zeros(2)) is None


def test_confusion_counts_people():
    random = np.random.default_rng(0)
    actual, answered, people = random.integers(0, [[3], [4], [5]], (3, 100))
    counts = confusion(actual, answered, 3, people.astype(float))
    assert counts.dtype == np.intp
    assert (counts == confusion_matrix(actual, answered, sample_weight=people)[:3]).all()
