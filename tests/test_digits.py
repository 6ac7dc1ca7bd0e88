import pytest

from logit_desktop import digits


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.012345, "0.0123"),
        (-2.5, "−2.50"),
        (9.996, "10.0"),
        (12345.6, "12,346"),
        (2e-9, "2.00e−9"),
    ],
)
def test_rounding_keeps_three_digits(value, text):
    assert digits.rounded(value) == text


def test_a_probability_is_never_shown_as_certain():
    assert (digits.chance(1.0), digits.chance(0.0)) == ("> 99.9 %", "< 0.1 %")


def test_a_probability_just_short_of_the_cut_off_is_not_shown_as_the_cut_off():
    assert digits.chance(0.49996, 0.5) == "49.996 %"
    assert digits.chance(0.5, 0.5) == "50.0 %"


@pytest.mark.parametrize(
    ("limits", "text"),
    [
        ((0.273, 0.613), "27.3 % to 61.3 %"),
        ((0.67012, 0.67038), "67.01 % to 67.04 %"),
        ((0.0004, 0.02), "< 0.1 % to 2.0 %"),
        ((0.0001, 0.0004), "< 0.1 %"),
        ((), "–"),
    ],
)
def test_the_ends_of_an_interval_of_chances_differ(limits, text):
    assert digits.chances(limits) == text


def test_an_interval_gets_more_decimals_only_where_they_tell_its_ends_apart():
    assert digits.decimals_apart((0.85, 0.95), 2) == 2
    assert digits.decimals_apart((0.8991, 0.9012), 2) == 3
    assert digits.decimals_apart((1.0, 1.0), 2) == digits.decimals_apart(None, 2) == 2
