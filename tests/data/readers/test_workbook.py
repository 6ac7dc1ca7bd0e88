import datetime
import zipfile

import xlsxwriter

from logit_desktop.data import limits
from tests.data.helpers import FILES, codes, read, refusal, remedied, shown, texts, write_workbook


def test_a_stored_number_is_never_read_with_the_decimal_mark_of_text(tmp_path):
    rows = [["dose", "weight"], [1.234, "70,5"], [2.345, "81,25"], ["3,5", 66.125]]
    table = read(write_workbook(tmp_path / "a.xlsx", data=rows)).table
    assert table["dose"].values.tolist() == [1.234, 2.345, 3.5]
    assert table["weight"].values.tolist() == [70.5, 81.25, 66.125]


def test_cells_keep_their_kinds(tmp_path):
    rows = [
        ["seen", "smoker", "stage"],
        [datetime.datetime(2024, 1, 31, 8, 30), True, 1],
        [datetime.date(2024, 2, 1), False, "II"],
        [None, False, "II"],
    ]
    table = read(write_workbook(tmp_path / "a.xlsx", data=rows)).table
    assert [column.kind for column in table.columns] == ["date", "category", "category"]
    assert shown(table) == {
        "seen": ["2024-01-31 08:30:00", "2024-02-01", ""],
        "smoker": ["TRUE", "FALSE", "FALSE"],
        "stage": ["1", "II", "II"],
    }


def test_places_are_the_rows_of_the_sheet_wherever_the_table_starts(tmp_path):
    rows = [[], [], [None, None, "age", "sex"], [None, None, 61, "male"], [None, None, 52, "male"]]
    table = read(write_workbook(tmp_path / "a.xlsx", data=rows)).table
    assert shown(table) == {"age": ["61", "52"], "sex": ["male", "male"]}
    assert table.place(1) == "row 5"


def test_another_sheet_can_be_chosen(tmp_path):
    sheets = {"first": [["a", "b"], [1, 2]], "second": [["c", "d"], [3, 4]], "blank": []}
    path = write_workbook(tmp_path / "a.xlsx", **sheets)
    reading = read(path)
    assert "a" in reading.table
    assert "c" in remedied(reading, "sheet").table
    assert "“first”, “second” and “blank”" in refusal(path, sheet="third").message
    assert refusal(path, sheet="blank").code == "no-rows"


def test_a_cell_merged_over_rows_counts_for_each(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row("B2", ["ward", "age"])
        sheet.merge_range("B3:B4", "Surgery")
        sheet.write("B5", "Medicine")
        sheet.write_column("C3", [61, 52, 40])
    reading = read(tmp_path / "a.xlsx")
    assert texts(reading.table["ward"]) == ["Surgery", "Surgery", "Medicine"]
    assert codes(reading) == ["merged-cells"]


def test_a_stray_cell_in_the_far_corner_is_refused_before_it_fills_the_memory(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(limits, "installed_memory", lambda: 16 * limits.GB)
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "age")
        sheet.write("XFD1048576", "x")
    assert refusal(tmp_path / "a.xlsx").code == "too-large"


def test_an_empty_workbook_and_an_archive_are_told_apart(tmp_path):
    assert refusal(write_workbook(tmp_path / "a.xlsx", data=[])).code == "empty"
    with zipfile.ZipFile(tmp_path / "b.xlsx", "w") as archive:
        archive.writestr("word/document.xml", "<document/>")
    assert refusal(tmp_path / "b.xlsx").code == "not-a-table"


def test_an_empty_cell_in_the_far_corner_does_not_count_for_being_bold(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["age", 61, 47])
        sheet.write_blank("XFD1048576", None, book.add_format({"bold": True}))
    assert shown(read(tmp_path / "a.xlsx").table) == {"age": ["61", "47"]}


def test_a_project_is_not_taken_for_a_workbook():
    found = refusal(FILES.parents[1] / "storage" / "version_1.logitproj")
    assert "is a project" in found.message and "File > Export Table" in found.message
