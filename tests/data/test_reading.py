import csv
import io
import json
import subprocess
import sys
import threading

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logit_desktop.data import limits
from logit_desktop.data.options import ReadOptions
from logit_desktop.data.reading import PastedText, preview, read_table
from logit_desktop.jobs import Stopped, finish
from logit_desktop.messages import Cell, UserError
from tests.data.helpers import FILES, codes, notice, read, refusal, remedied, shown, texts

SPEC = json.loads((FILES / "spec.json").read_text(encoding="utf-8"))
SAME = sorted(
    path
    for path in [*FILES.glob("*.*"), *FILES.glob("missing/*")]
    if path.suffix not in (".md", ".json")
)
REFERENCE_DATA = sorted((FILES.parents[1] / "reference" / "data").glob("*.csv"))


def records(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def assert_holds(table, expected):
    assert {column.name for column in table.columns} == set(expected[0])
    for name in expected[0]:
        cells = [record[name] for record in expected]
        if name in SPEC["numeric"]:
            np.testing.assert_array_equal(table[name].values, [float(c or "nan") for c in cells])
        else:
            assert [text.lower() for text in texts(table[name])] == [c.lower() for c in cells]
    kinds = [table[name].kind for name in ("patient_id", "admitted", "ward")]
    assert kinds == ["text", "date", "category"]


@pytest.mark.parametrize("path", SAME, ids=lambda path: str(path.relative_to(FILES)))
def test_every_way_of_saving_gives_the_clean_table_without_a_warning(path):
    reading = read(path)
    assert_holds(reading.table, records(path.parent / "clean.csv"))
    assert all(found.severity == "info" for found in reading.notices)


@pytest.mark.parametrize(
    ("name", "fit"), [("thousands_point.csv", "fit"), ("missing/declared_9999.sav", "fit_missing")]
)
def test_the_values_give_the_reference_likelihood(name, fit):
    table, expected = read(FILES / name).table, SPEC[fit]
    used = ~np.any([table[column].missing for column in [*SPEC["predictors"], "died"]], axis=0)
    z = np.zeros(table.row_count)
    for term, weight in expected["coefficients"].items():
        column, _, level = term.partition("=")
        if level:
            z += weight * (np.array(texts(table[column])) == level)
        else:
            z += weight * (1 if term == "intercept" else table[column].values)
    died = np.array(texts(table["died"])) == "yes"
    assert used.sum() == expected["rows_used"]
    likelihood = (died[used] * z[used] - np.logaddexp(0, z[used])).sum()
    assert likelihood == pytest.approx(expected["log_likelihood"], abs=1e-9)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("title_lines.csv", "Lines 1 and 2"),
        ("title_lines_filled.csv", "Lines 1 and 2"),
        ("title_rows.xlsx", "Rows 1 and 2"),
        ("footnote.csv", "Line 63"),
        ("footnote_filled.csv", "Line 63"),
        ("mixed_case.csv", "merged"),
        ("second_sheet.xlsx", "sheet “Data”"),
    ],
)
def test_what_was_skipped_or_merged_is_said_and_can_be_undone(name, words):
    said = read(FILES / name).notices[0]
    assert words in said.message
    assert said.remedies


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("duplicate_header.csv", "ambiguous", "“age”"),
        ("ragged_long.csv", "uneven-lines", "Line 26 has 10 cells, but the header has 9"),
        ("ragged_short.csv", "uneven-lines", "Line 26 has 8 cells, but the header has 9"),
        ("unclosed_quote.csv", "unclosed-quote", "line 31"),
        ("header_only.csv", "no-rows", "no data rows"),
        ("empty.csv", "empty", "is empty"),
        ("pdf_renamed.csv", "not-a-table", "PDF"),
        ("png_renamed.csv", "not-a-table", "picture"),
        ("truncated.xlsx", "damaged", "damaged or incomplete"),
        ("comma_either_way.tsv", "ambiguous", "decimals or thousands"),
        ("not_there.csv", "cannot-read", "not_there.csv"),
    ],
)
def test_a_refusal_names_its_cause(name, code, words):
    refused = refusal(FILES / "ask" / name)
    assert refused.code == code
    assert words in refused.message


def test_each_answer_to_a_question_is_a_remedy():
    path = FILES / "ask" / "comma_either_way.tsv"
    doses = [
        read(path, **remedy.changes).table["dose"].values[0] for remedy in refusal(path).remedies
    ]
    assert doses == [9507, 9.507]
    path = FILES / "ask" / "duplicate_header.csv"
    assert "age (2)" in read(path, **refusal(path).remedies[0].changes).table


def test_a_value_below_the_detection_limit_is_neither_a_category_nor_a_silent_gap():
    reading = read(FILES / "ask" / "below_limit.csv")
    said = notice(reading, "unreadable")
    assert reading.table["creatinine"].unreadable == {16: "<0.5"}
    assert "“creatinine”" in said.message
    assert "“<0.5” on line 18" in said.message
    assert (said.severity, said.cells) == ("warning", (Cell("creatinine", 16),))
    settled = remedied(reading, "unreadable")
    assert not settled.notices
    assert settled.table["creatinine"].missing.sum() == 1


def test_settling_one_column_keeps_what_was_settled_for_another():
    reading = read("a,b\n1,2\n<1,3\n4,>9\n5,6\n")
    assert not remedied(remedied(reading, "unreadable"), "unreadable").notices


@pytest.mark.parametrize("path", REFERENCE_DATA, ids=lambda path: path.name)
def test_ordinary_data_opens_without_a_warning(path):
    reading = read(path)
    assert reading.table.row_count == len(records(path))
    assert all(found.code == "missing-spellings" for found in reading.notices)


QUIRKS = ["title", "note", "total", "blank", "spaces", "case", "comma", "group", "days", "edge"]


@settings(max_examples=40)
@given(
    quirks=st.sets(st.sampled_from(QUIRKS)),
    delimiter=st.sampled_from(",;\t|"),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    gap=st.sampled_from(["", "NA", ".", "#N/A"]),
)
def test_several_quirks_in_one_file(
    tmp_path_factory, quirks, delimiter, line_end, encoding, quoting, gap
):
    expected = records(FILES / "missing" / "clean.csv")
    rows = [list(expected[0])]
    for number, record in enumerate(map(dict, expected)):
        if "group" in quirks and record["income"]:
            record["income"] = f"{int(record['income']):,}"
        if "comma" in quirks:
            for name in ("income", "creatinine"):
                record[name] = record[name].translate(str.maketrans(",.", ".,"))
        if "days" in quirks:
            record["admitted"] = "/".join(reversed(record["admitted"].split("-")))
        if "case" in quirks and number % 3 == 0:
            record["died"] = record["died"].upper()
        rows.append(
            [f" {cell or gap} " if "spaces" in quirks else cell or gap for cell in record.values()]
        )
    if "total" in quirks:
        rows.append(["Total", "3746", *[""] * 7])
    if "edge" in quirks:
        rows = [["", *row, ""] for row in rows]
    if "blank" in quirks:
        rows.insert(7, [])
    if "title" in quirks:
        rows = [["Ward audit, spring 2024"], [], *rows]
    if "note" in quirks:
        rows += [[], ["Source: invented records"]]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=line_end, quoting=quoting).writerows(rows)
    path = tmp_path_factory.mktemp("quirks") / "audit.csv"
    path.write_bytes(text.getvalue().encode(encoding))
    assert_holds(read(path).table, expected)


@settings(max_examples=150)
@given(st.lists(st.sampled_from([*',,;\t"\n\n\n .-%é', "a", "1", "2,5", "NA", "Total", "1/2/24"])))
def test_any_text_is_read_or_refused_but_never_crashes(pieces):
    source = PastedText("".join(pieces))
    assert len(preview(source).rows) == len(preview(source).lines)
    try:
        table = finish(read_table(source)).table
    except UserError:
        return
    assert {len(column) for column in table.columns} == {len(table.lines)}


@pytest.mark.parametrize(
    "name",
    [
        "plain.xlsx",
        "plain.xls",
        "plain.ods",
        "plain.parquet",
        "value_labels.sav",
        "value_labels.dta",
    ],
)
@pytest.mark.parametrize("share", [0.02, 0.6])
def test_a_file_that_was_cut_short_is_called_damaged(tmp_path, name, share):
    whole = (FILES / name).read_bytes()
    (tmp_path / name).write_bytes(whole[: int(share * len(whole))])
    assert refusal(tmp_path / name).code == "damaged"


@pytest.mark.parametrize(("real", "called"), [("plain.xlsx", "a.csv"), ("tab.tsv", "a.xls")])
def test_the_content_outranks_the_suffix(tmp_path, real, called):
    (tmp_path / called).write_bytes((FILES / real).read_bytes())
    assert_holds(read(tmp_path / called).table, records(FILES / "clean.csv"))


def test_found_options_say_how_the_file_was_read_and_read_it_the_same_again():
    path = FILES / "thousands_point.csv"
    first = read(path)
    found = first.found
    assert (found.delimiter, found.decimal_mark, found.header_row) == (";", ",", 1)
    assert first.options == ReadOptions()
    assert shown(finish(read_table(path, found)).table) == shown(first.table)


def test_a_preview_shows_raw_cells_even_of_a_refused_file():
    seen = preview(FILES / "ask" / "unclosed_quote.csv")
    assert seen.rows[1][:2] == ("00123", "61")
    assert seen.lines == tuple(range(1, 51))
    assert preview(FILES / "second_sheet.xlsx").sheets == ("About", "Data")
    assert preview(FILES / "value_labels.sav").rows[0][0] == "patient_id"
    assert preview(FILES / "ask" / "png_renamed.csv").rows == ()


@pytest.mark.parametrize(
    ("limit", "name"),
    [
        ("MOST_FILE_BYTES", "clean.csv"),
        ("MOST_UNPACKED_BYTES", "plain.xlsx"),
        *(
            (limit, name)
            for limit in ("MOST_ROWS", "MOST_COLUMNS")
            for name in ("clean.csv", "plain.ods", "plain.parquet", "value_labels.sav")
        ),
    ],
)
def test_input_past_a_limit_is_refused(monkeypatch, limit, name):
    monkeypatch.setattr(limits, limit, 5)
    assert refusal(FILES / name).code == "too-large"


def test_a_table_too_large_for_the_memory_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "installed_memory", lambda: 10_000)
    assert "memory" in refusal(FILES / "clean.csv").message


def test_stopping_leaves_no_thread_behind():
    before = threading.active_count()
    job = read_table(FILES / "clean.csv")
    while not next(job).activity.startswith("Checking"):
        pass
    with pytest.raises(Stopped):
        job.throw(Stopped())
    assert threading.active_count() == before


def test_a_column_without_values_is_kept_and_mentioned():
    reading = read("a,b\n1,\n2,\n")
    assert codes(reading) == ["empty-columns"]
    assert reading.table["b"].missing.all()


def test_what_the_window_needs_at_start_imports_no_reader_library():
    light = "columns table options typed_number formats summary edits finding unreadable source"
    code = "".join(f"import logit_desktop.data.{module}\n" for module in light.split())
    heavy = {"polars", "chardet", "clevercsv", "pyreadstat", "python_calamine", "xlsxwriter"}
    code += f"import sys; sys.exit(bool({heavy} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], cwd=FILES.parents[2]).returncode == 0
