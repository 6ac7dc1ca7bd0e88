import datetime

import polars as pl

from tests.data.helpers import codes, read, shown


def test_every_type_arrives_unharmed(tmp_path):
    frame = pl.DataFrame(
        {
            "record": [9007199254740993, 9007199254740995],
            "single": pl.Series([0.1, float("nan")], dtype=pl.Float32),
            "half": pl.Series([36.6, None], dtype=pl.Float16),
            "ratio": [1.5, float("inf")],
            "grade": pl.Series(["high", "low"], dtype=pl.Enum(["low", "high"])),
            "smoker": [True, None],
            "seen": [datetime.datetime(2024, 1, 31, 8, 30), None],
            "nothing": [None, None],
            "visits": [[1], [2, 3]],
        }
    )
    frame.write_parquet(tmp_path / "data [1].parquet")
    reading = read(tmp_path / "data [1].parquet")
    assert shown(reading.table) == {
        "record": ["9007199254740993", "9007199254740995"],
        "single": ["0.1", ""],
        "half": ["36.6", ""],
        "ratio": ["1.5", "inf"],
        "grade": ["high", "low"],
        "smoker": ["true", ""],
        "seen": ["2024-01-31 08:30:00", ""],
        "nothing": ["", ""],
    }
    assert reading.table["grade"].levels == ("low", "high")
    assert {"unreadable", "skipped-columns"} <= set(codes(reading))
