import numpy as np
import pytest

from logit_desktop.data.columns import NumberColumn
from logit_desktop.data.suspects import likely_missing_codes
from logit_desktop.messages import Cell
from tests.data.helpers import column_of, notice, read, remedied, texts

AGES = [18, 35, 47, 52, 61, 74, 88]


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([*AGES, 999], [999]),
        ([*AGES, 99, 998, 999], [998, 999]),
        ([*AGES, -1], [-1]),
        ([*AGES, -99, 9999], [-99, 9999]),
        ([0, 1, 0, 1, 1, 0, 9], [9]),
        ([0, 3, 5, 7, 9, 10, 99], [99]),
        ([0, 3, 5, 7, 8, 9, 99], [99]),
        ([18.5, 22, 25.1, 31, 40.2, 99.9], [99.9]),
        ([*AGES, 99], []),
        ([*AGES, 97, 98, 99], []),
        ([88, 92, 95, 96, 97, 98, 99, 99], []),
        ([0, 1, 2, 3, 4, 6, 9], []),
        ([-1, 1, 1, -1, 1, 1, 1, 1], []),
        ([-1, 0, 1, 2, 3, 1, 0], []),
        ([-9, -6, -3, 0, 2, 5, 8], []),
        ([120, 340, 560, 780, 910, 999], []),
        ([999] * 6, []),
    ],
)
def test_likely_missing_codes(values, expected):
    assert likely_missing_codes(NumberColumn(name="x", values=np.array(values, float))) == expected


def test_a_likely_code_is_pointed_out_and_changed_only_on_request():
    reading = column_of(*AGES, 999)
    assert reading.table["x"].values[-1] == 999
    assert notice(reading, "missing-code").cells == (Cell("x", 7),)
    settled = remedied(reading, "missing-code")
    assert (settled.table["x"].text(7), settled.notices) == ("", ())


def test_day_numbers_can_become_dates():
    reading = read("visit_date,income\n45322,45322\n45323,45323\n")
    assert len(reading.notices) == 1
    assert texts(remedied(reading, "day-numbers").table["visit_date"]) == [
        "2024-01-31",
        "2024-02-01",
    ]


def test_a_stray_full_stop_is_pointed_out():
    assert notice(column_of("male", "male.", "male", "female"), "similar-levels").cells == (
        Cell("x", 1),
    )
