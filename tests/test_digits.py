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
