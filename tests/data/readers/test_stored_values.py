"""Values that a library hands over otherwise than the file means them."""

import numpy as np
import pandas as pd
import polars as pl
import pyreadstat
import xlsxwriter

from tests.data.helpers import read


def spss_column(tmp_path, values, form, codes=()):
    path, frame = tmp_path / "study.sav", pl.DataFrame({"v": values, "id": range(len(values))})
    ranges = {"v": list(codes)} if codes else None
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
