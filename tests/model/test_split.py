import numpy as np
import pytest

from logit_desktop.messages import UserError
from logit_desktop.model.rows import Rows
from logit_desktop.model.spec import Spec, Split
from logit_desktop.model.split import deal_folds, split_rows


def held_out(actual, classes=("a", "b"), **choices):
    rows = np.arange(len(actual))
    _, test = split_rows(Rows(rows), np.array(actual, np.int32), classes, Spec(**choices))
    return np.isin(rows, test.indices)


def test_a_fifth_of_each_class_is_held_out_by_default():
    actual = np.repeat([0, 1], [247, 53])
    assert np.bincount(actual[held_out(actual)]).tolist() == [49, 11]


def test_rows_per_class():
    actual = np.repeat([0, 1, 2], [50, 20, 9])
    test = held_out(actual, ("a", "b", "c"), split=Split.PER_CLASS, test_per_class=5)
    assert np.bincount(actual[test]).tolist() == [5, 5, 5]


def test_too_many_rows_per_class_names_the_class():
    with pytest.raises(UserError, match=r"“b” has 6.*between 0 and 4"):
        held_out([0] * 50 + [1] * 6, split=Split.PER_CLASS, test_per_class=5)


def test_the_seed_alone_decides_the_rows():
    actual = np.arange(100) % 2
    assert (held_out(actual, seed=3) == held_out(actual, seed=3)).all()
    assert (held_out(actual, seed=3) != held_out(actual, seed=4)).any()


def test_swapping_the_event_keeps_the_test_rows():
    actual = np.repeat([0, 1], [33, 33])
    assert (held_out(actual) == held_out(1 - actual, ("b", "a"))).all()


def test_data_simulated_from_the_same_seed_does_not_steer_the_split():
    values = np.random.default_rng(0).random(5000)
    assert values[held_out(np.arange(5000) % 2)].mean() == pytest.approx(0.5, abs=0.04)


PEOPLE, CLASSES = np.array([500.0, 300, 150, 50]), np.array([0, 0, 1, 1], np.int32)


def test_a_split_divides_the_counts():
    training, test = split_rows(Rows(np.arange(4), PEOPLE), CLASSES, ("a", "b"), Spec())
    assert (training.people + test.people == PEOPLE).all()
    assert np.bincount(CLASSES, test.people).tolist() == [160, 40]


@pytest.mark.parametrize("people", [None, PEOPLE])
def test_folds_share_out_everyone_and_each_class_evenly(people):
    actual = CLASSES if people is not None else np.repeat([0, 1], [800, 200])
    rows = Rows(np.arange(len(actual)), people)
    folds = deal_folds(rows, actual, 10, seed=0)
    assert (sum(folds) == rows.headcounts).all()
    assert [np.bincount(actual, fold).tolist() for fold in folds] == [[80, 20]] * 10
