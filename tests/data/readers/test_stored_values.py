"""Values that a library hands over otherwise than the file means them."""

import numpy as np
import pandas as pd
import polars as pl
import pyreadstat
import pytest
import xlsxwriter

from tests.data.helpers import codes, read, shown


def spss_column(tmp_path, values, form, missing=()):
    path, frame = tmp_path / "study.sav", pl.DataFrame({"v": values, "id": range(len(values))})
    ranges = {"v": list(missing)} if missing else None
    pyreadstat.write_sav(frame, path, variable_format={"v": form}, missing_ranges=ranges)
    column = read(path).table["v"]
    return [column.text(row) for row in range(len(values))]


def test_a_duration_keeps_its_whole_days(tmp_path):
    stays = [3600.0, 100_000.0, None, -1.0]
    assert spss_column(tmp_path, stays, "TIME8", [-1.0]) == ["3600", "100000", "", ""]
    assert spss_column(tmp_path, [3600.0, 99.0], "TIME8", [99.0]) == ["01:00:00", ""]


def test_a_code_for_a_missing_date_is_no_date(tmp_path):
    # SPSS counts seconds from 14 October 1582.
    new_year = (np.datetime64("2020-01-01") - np.datetime64("1582-10-14")).astype(float) * 86_400
    for form in ("DATE11", "DATETIME20"):
        assert spss_column(tmp_path, [new_year, 99.0], form, [99.0]) == ["2020-01-01", ""]


def test_a_duration_from_sas_keeps_its_whole_days(tmp_path):
    frame = pl.DataFrame({"stay": [3600.0, 200_000.0], "id": [1, 2]})
    pyreadstat.write_xport(frame, tmp_path / "study.xpt", variable_format={"stay": "TIME8"})
    assert read(tmp_path / "study.xpt").table["stay"].values.tolist() == [3600, 200_000]


@pytest.mark.parametrize(
    ("suffix", "form", "origin", "unit", "shows"),
    [
        ("sav", "DATE11", "1582-10-14", "s", "D"),
        ("sav", "DATETIME20", "1582-10-14", "s", "s"),
        ("dta", "%td", "1960-01-01", "D", "D"),
        ("dta", "%tc", "1960-01-01", "ms", "s"),
        ("xport", "DATE9", "1960-01-01", "D", "D"),
        ("xport", "DATETIME20", "1960-01-01", "s", "s"),
    ],
)
def test_a_date_off_the_calendar_costs_only_its_cell(tmp_path, suffix, form, origin, unit, shows):
    moments = np.array(["1941-05-06T07:08:09", "2020-02-29T23:30:01", "2031-12-01T10:00:05"])
    moments = moments.astype(f"datetime64[{shows}]")
    stored = ((moments - np.datetime64(origin)) / np.timedelta64(1, unit)).tolist()
    frame = pl.DataFrame(
        {"age": [50, 60, 70, 80, 90], "slip": [1e15, *stored, None], "seen": [None, *stored, None]}
    )
    path = tmp_path / f"study.{suffix.replace('xport', 'xpt')}"
    write = getattr(pyreadstat, f"write_{suffix}")
    write(frame, path, variable_format={"slip": form, "seen": form})
    reading = read(path)
    texts = [str(each).replace("T", " ") for each in moments]
    assert list(shown(reading.table).items()) == [
        ("age", ["50", "60", "70", "80", "90"]),
        ("slip", ["1000000000000000 (off the calendar)", *texts, ""]),
        ("seen", ["", *texts, ""]),
    ]
    assert (reading.table["slip"].kind, codes(reading)) == ("date", ["unreadable"])


def test_a_code_for_a_missing_date_may_be_off_the_calendar(tmp_path):
    assert spss_column(tmp_path, [86_400.0 * 160_000, 1e15], "DATE11", [1e15]) == [
        str(np.datetime64("1582-10-14") + 160_000),
        "",
    ]


def test_statas_single_precision_reads_as_it_was_typed(tmp_path):
    frame = pd.DataFrame({"bmi": np.array([27.3, 0.1], np.float32), "id": [1, 2]})
    frame.to_stata(tmp_path / "study.dta", write_index=False)
    assert read(tmp_path / "study.dta").table["bmi"].values.tolist() == [27.3, 0.1]


def test_a_workbooks_duration_is_a_number_of_seconds(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "stays.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["stay", "id"])
        sheet.write_column(1, 0, np.arange(1, 21) / 4, book.add_format({"num_format": "[h]:mm"}))
        sheet.write_column(1, 1, range(20))
    stay = read(tmp_path / "stays.xlsx").table["stay"]
    assert (stay.values.tolist(), stay.unit) == ([6 * 3600 * n for n in range(1, 21)], "s")
