import pytest

from logit_desktop.data.levels import LevelFinder
from logit_desktop.messages import UserError


@pytest.mark.parametrize(
    ("levels", "text", "level"),
    [
        (("no", "yes"), " YES", "yes"),
        (("Yes", "yes"), "yes ", "yes"),
        (("Yes", "yes"), "YES", None),
        (("1", "2"), "2.0", "2"),
        (("250.1",), "250.10", None),
        (("AA", "Aa", "aa"), " Aa", "Aa"),
        (("AA", "Aa", "aa"), "aA", None),
        (("AA",), "aa", None),
    ],
)
def test_a_level_is_found_by_any_spelling_that_cannot_mean_another(levels, text, level):
    assert LevelFinder(levels).find(text) == level


def test_a_required_level_is_found_or_the_known_ones_are_listed():
    finder = LevelFinder(["0", "1"])
    assert finder.require(1.0, "died") == "1"
    with pytest.raises(UserError, match=r"“2” is not a value of “died”.*“0” and “1”"):
        finder.require(2, "died")
