import numpy as np
import pytest

from logit_desktop.data.columns import (
    DateColumn,
    NumberColumn,
    TextColumn,
    level_key,
    natural_key,
)


def test_natural_order_ignores_case_and_accents_and_counts():
    ordered = ["-5", "0.25", "0.5", "2", "10", "apple", "Éclair", "Fig", "ward 2", "Ward 10"]
    assert sorted(ordered[5:] + ordered[:5], key=natural_key) == ordered


def test_bands_are_ordered_by_what_they_hold():
    ordered = ["<5", "5", "<=20 mm", "20-50 mm", "50", "> 50 mm", "≥90", ">normal", "other"]
    assert sorted(ordered[4:] + ordered[:4], key=natural_key) == ordered


def test_level_key_ignores_spacing_case_and_unicode_form():
    assert level_key("  RE\u0301A\u00a0 1") == level_key("réa 1") != level_key("rea 1")


@pytest.mark.parametrize(
    ("column", "levels"),
    [
        (NumberColumn(name="x", values=np.array([10, np.nan, 2.5, 10])), ("2.5", "10")),
        (TextColumn(name="x", values=np.array(["P10", "", "P9", "P10"], object)), ("P9", "P10")),
        (
            DateColumn(
                name="x", values=np.array(["2024-02", "NaT", "2023-01", "2024-02"], "M8[s]")
            ),
            ("2023-01-01", "2024-02-01"),
        ),
    ],
)
def test_every_kind_sorts_and_turns_into_a_category(column, levels):
    assert column.categories.levels == levels
    assert column.categories.codes.tolist() == [1, -1, 0, 1]
    assert column.order().tolist() == [2, 0, 3, 1]
    assert column.text(1) == ""
