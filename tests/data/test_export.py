import csv
import datetime
import zipfile

import polars as pl
import pytest
from python_calamine import CalamineWorkbook

from logit_desktop.data import sheet_writer
from logit_desktop.data.export import Rows, export_table, writing
from logit_desktop.data.written import Style
from logit_desktop.messages import UserError
from tests.data.helpers import FILES, read, shown

RISKY = "=name\tchange\tid\n=1+1\t-1.5\t007\n@SUM(A1)\t2\t008\n-2+3\t<1\t009\n+\t\t010\n"


def sheet_rows(path):
    return (
        CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False).to_python()
    )


@pytest.mark.parametrize("name", ["out.csv", "out.tsv", "out.xlsx"])
@pytest.mark.parametrize("source", [FILES / "missing" / "clean.csv", RISKY])
def test_an_exported_table_reads_back_the_same(tmp_path, source, name):
    table = read(source).table
    export_table(table, tmp_path / name)
    assert shown(read(tmp_path / name).table) == shown(table)


def test_csv_cells_cannot_run_as_formulas_and_numbers_stay_numbers(tmp_path):
    export_table(read(RISKY).table, tmp_path / "out.csv")
    assert list(csv.reader((tmp_path / "out.csv").read_text().splitlines())) == [
        ["'=name", "change", "id"],
        ["'=1+1", "-1.5", "007"],
        ["'@SUM(A1)", "2", "008"],
        ["'-2+3", "<1", "009"],
        ["+", "", "010"],
    ]


def test_a_workbook_has_typed_cells_and_no_formula(tmp_path):
    path = tmp_path / "out.xlsx"
    export_table(read(RISKY).table, path)
    assert sheet_rows(path)[1] == ["=1+1", -1.5, "007"]
    with zipfile.ZipFile(path) as archive:
        assert b"<f>" not in archive.read("xl/worksheets/sheet1.xml")
    export_table(read("seen,age\n2024-01-31,61\n").table, path)
    assert sheet_rows(path)[1] == [datetime.date(2024, 1, 31), 61]


def test_what_cannot_be_written_leaves_the_previous_file_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(sheet_writer, "EXCEL_ROWS", 2)
    for name in ("out.xlsx", "out.sav"):
        (tmp_path / name).write_text("previous")
        with pytest.raises(UserError):
            export_table(read(RISKY).table, tmp_path / name)
        assert (tmp_path / name).read_text() == "previous"


def test_a_passed_on_number_keeps_its_last_zeros_in_a_workbook(tmp_path):
    with writing(tmp_path / "a.xlsx", ["icd"], Style()) as add:
        list(add(Rows([pl.Series(["250.10", "250.1", "100"])], ())))
    assert sheet_rows(tmp_path / "a.xlsx")[1:] == [[250.1], [250.1], [100]]
    with zipfile.ZipFile(tmp_path / "a.xlsx") as archive:
        cells, styles = map(archive.read, ("xl/worksheets/sheet1.xml", "xl/styles.xml"))
    assert b'<c r="A2" s=' in cells and b'<c r="A3"><v>' in cells
    assert b'numFmtId="2"' in styles or b'formatCode="0.00"' in styles
