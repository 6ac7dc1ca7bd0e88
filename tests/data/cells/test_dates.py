import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.data.helpers import codes, column_of, read, refusal, remedied, texts

FORMS = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%d/%m/%Y",
    "%m/%d/%Y",
    "%d.%m.%Y",
    "%d %b %Y",
    "%B %d, %Y",
    "%d%b%Y",
]


@given(
    st.lists(st.dates(datetime.date(1900, 1, 1), datetime.date(2100, 1, 1)), max_size=5),
    st.sampled_from(FORMS),
)
def test_dates_in_any_usual_form(dates, form):
    dates.append(datetime.date(2024, 1, 31))
    reading = column_of(*(date.strftime(form) for date in dates), delimiter="\t")
    assert texts(reading.table["x"]) == [date.isoformat() for date in dates]


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        ("1/31/2024 1:05 PM", "2024-01-31 13:05:00"),
        ("1/31/2024 12:05 AM", "2024-01-31 00:05:00"),
        ("2024-01-31T10:00:07.25Z", "2024-01-31 10:00:07"),
        ("01.02.2024", "2024-02-01"),
        ("03/03/2024", "2024-03-03"),
    ],
)
def test_single_dates(cell, moment):
    assert texts(column_of(cell, delimiter="\t").table["x"]) == [moment]


def test_an_open_order_is_asked_about_unless_another_column_settles_it():
    text = "seen,y\n01/02/2024,1\n03/04/2024,0\n"
    answers = [
        read(text, **remedy.changes).table["seen"].text(0) for remedy in refusal(text).remedies
    ]
    assert answers == ["2024-02-01", "2024-01-02"]
    assert read("seen,left\n01/02/2024,01/20/2024\n").table["seen"].text(0) == "2024-01-02"


def test_an_impossible_date_is_listed():
    assert column_of("2024-01-31", "2024-02-30", "soon").table["x"].unreadable == {
        1: "2024-02-30",
        2: "soon",
    }


def test_a_guessed_century_is_said():
    reading = column_of("24-01-31", "21-02-15")
    assert codes(reading) == ["short-years"]
    assert texts(remedied(reading, "short-years").table["x"]) == ["2024-01-31", "2021-02-15"]
    assert texts(column_of("31-Jan-24", "03-Feb-85").table["x"]) == ["2024-01-31", "1985-02-03"]
