import pytest
from hypothesis import given
from hypothesis import strategies as st

from logit_desktop.data.typed_number import read_typed_number
from logit_desktop.messages import UserError


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("7.5", 7.5),
        (" 7,5 ", 7.5),
        ("−3", -3),
        ("0,125", 0.125),
        ("1.234", 1.234),
        ("45 300", 45300),
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1,234,567", 1234567),
        ("７．５", 7.5),
    ],
)
def test_accepted(text, value):
    assert read_typed_number(text) == value


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("45,300", "45300 or 45.3"),
        ("12%", "12 or 0.12"),
        ("1e999", "smaller"),
        *(
            (text, "Type a number")
            for text in ("", "old", "nan", "inf", "1_0", "1.2.3", "7 5", "%")
        ),
    ],
)
def test_refused_with_what_to_type(text, advice):
    with pytest.raises(UserError, match=advice):
        read_typed_number(text)


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_any_number_reads_back(value):
    assert read_typed_number(repr(value)) == value
