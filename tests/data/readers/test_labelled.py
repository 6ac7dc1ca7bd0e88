import datetime
from functools import partial

import polars as pl
import pyreadstat
import pytest

from tests.data.helpers import FILES, read, refusal, remedied, shown, texts


@pytest.fixture
def survey(tmp_path):
    frame = pl.DataFrame(
        {
            "grade": [3.0, 1.0, 2.0, 9.0, 4.0],
            "pain": [0.0, 3.0, 5.0, 7.0, 10.0],
            "dose": [1.234, 2.345, 997.0, 999.0, 3.456],
            "sex": ["m", "f", "f", "m", ""],
        }
    )
    pyreadstat.write_sav(
        frame,
        str(tmp_path / "survey.sav"),
        column_labels={"pain": "Pain at rest"},
        variable_value_labels={
            "grade": {1: "mild", 2: "moderate", 3: "grave", 9: "not graded"},
            "pain": {0: "none", 10: "worst"},
            "sex": {"m": "male", "f": "female"},
        },
        missing_ranges={"grade": [9], "dose": [{"lo": 990, "hi": 999}]},
    )
    return tmp_path / "survey.sav"


def test_labels_are_levels_in_the_order_of_their_codes(survey):
    table = read(survey).table
    assert table["grade"].levels == ("mild", "moderate", "grave", "4")
    assert texts(table["grade"]) == ["grave", "mild", "moderate", "", "4"]
    assert texts(table["sex"]) == ["male", "female", "female", "male", ""]


def test_a_scale_with_labelled_ends_stays_a_number(survey):
    pain = read(survey).table["pain"]
    assert (pain.values.tolist(), pain.label) == ([0, 3, 5, 7, 10], "Pain at rest")


def test_declared_codes_are_missing_until_that_is_undone(survey):
    reading = read(survey)
    assert texts(reading.table["dose"]) == ["1.234", "2.345", "", "", "3.456"]
    assert remedied(reading, "declared-missing").table["grade"].values.tolist() == [3, 1, 2, 9, 4]


def test_a_labelled_column_can_be_read_as_its_codes_or_lose_one(survey):
    assert texts(read(survey, kinds={"grade": "number"}).table["grade"]) == ["3", "1", "2", "", "4"]
    assert read(survey, missing_codes=("4",)).table["grade"].levels == ("mild", "moderate", "grave")


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("trial.xpt", pyreadstat.write_xport),
        ("trial.zsav", partial(pyreadstat.write_sav, compress=True)),
    ],
)
def test_transport_and_compressed_files_open(tmp_path, name, write):
    seen = [None, datetime.date(1950, 2, 1)]
    frame = pl.DataFrame({"AGE": [61.0, None], "SEX": ["male", "female"], "SEEN": seen})
    write(frame, str(tmp_path / name), column_labels={"AGE": "Age"})
    table = read(tmp_path / name).table
    assert shown(table) == {
        "AGE": ["61", ""],
        "SEX": ["male", "female"],
        "SEEN": ["", "1950-02-01"],
    }
    assert table["AGE"].label == "Age"


def test_a_file_that_is_not_sas_is_refused_as_damaged(tmp_path):
    (tmp_path / "trial.sas7bdat").write_bytes(bytes(range(256)) * 8)
    assert refusal(tmp_path / "trial.sas7bdat").code == "damaged"


def test_a_file_that_crashes_the_native_reader_is_refused_as_damaged(tmp_path):
    data = bytearray((FILES / "value_labels.sav").read_bytes())
    data[340], data[475], data[609], data[943] = 173, 167, 49, 109
    (tmp_path / "trial.sav").write_bytes(data)
    assert refusal(tmp_path / "trial.sav").code == "damaged"
