import numpy as np
import pytest

from logit_desktop.messages import UserError
from logit_desktop.model.spec import Spec, Split
from logit_desktop.model.split import Role, split_rows


def held_out(actual, classes=("a", "b"), **choices):
    return split_rows(np.array(actual, np.int32), classes, Spec(**choices)) == Role.TEST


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


def test_rows_that_take_no_part_are_left_out():
    roles = split_rows(np.array([0, -1, 0, 1, 1], np.int32), ("a", "b"), Spec())
    assert roles.tolist() == [Role.TRAINING, Role.LEFT_OUT, *[Role.TRAINING] * 3]
