import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from logit_desktop.data.opening import read_grid
from logit_desktop.data.options import ReadOptions
from logit_desktop.data.source import PastedText
from logit_desktop.jobs import finish
from tests.data.helpers import codes, cut_small, read, refusal, shown, texts


@pytest.fixture
def long_lines():
    """Enough lines that most of them take the fast way."""
    return ["id,dose,ward", *(f"{number},{number % 7}.5,Surgery" for number in range(1, 5_001))]


@given(
    st.lists(
        st.lists(
            st.sampled_from(["", "a", "1.5", "x,y", 'say "no"', "two\nlines", "é", " b"]),
            max_size=4,
        ),
        min_size=1,
        max_size=30,
    )
    | st.lists(
        st.lists(st.sampled_from(["", " a", "x^", "x,y", '5"']), min_size=3, max_size=3), min_size=9
    )
)
def test_blocks_of_any_size_give_back_the_rows_that_were_written(rows):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    with pytest.MonkeyPatch.context() as patch:
        cut_small(patch, first=1, block=40, irregular=10)
        source = PastedText(text.getvalue() + "end")
        grid = finish(read_grid(source, ReadOptions(delimiter=",")))
    rows = [*rows, ["end"]]
    line = 1
    assert len(grid.lines) == len(rows)
    for at, row in enumerate(rows):
        cells = [column.cells[at] or "" for column in grid.columns]
        assert cells == row + [""] * (len(cells) - len(row))
        assert grid.lines[at] == line
        assert max(grid.widths[at], 1) == max(len(row), 1)
        line += 1 + "".join(row).count("\n")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("4000,Surgery", "Line 4001 has 2 cells"),
        ("4000,1,5,Surgery", "Line 4001 has 4 cells"),
        ('4000,1.5,"Surgery', "opens on line 4001"),
    ],
)
def test_a_bad_line_far_down_is_named(long_lines, line, words):
    long_lines[4000] = line
    assert words in refusal("\n".join(long_lines)).message


def test_a_short_line_and_a_long_one_do_not_cancel_out(long_lines):
    long_lines[4000:4002] = ["4000,Surgery", "4001,1,5,Surgery"]
    assert "Line 4001 has 2 cells" in refusal("\n".join(long_lines)).message


def test_one_accent_far_down_decides_the_encoding(tmp_path, long_lines):
    path = tmp_path / "late.csv"
    path.write_bytes("\n".join([*long_lines, "5001,1.5,Réanimation"]).encode("cp1252"))
    assert read(path).table["ward"].levels == ("Réanimation", "Surgery")


def test_a_chosen_encoding_is_used_or_refused(tmp_path):
    path = tmp_path / "russian.csv"
    path.write_bytes("пол,возраст\nм,61\n".encode("cp1251"))
    assert shown(read(path, encoding="cp1251").table) == {"пол": ["м"], "возраст": ["61"]}
    assert "encoding" in codes(read(path))
    assert refusal(path, encoding="utf-8").code == refusal(path, encoding="none").code == "encoding"


def test_stray_quotes_that_swallow_rows_are_pointed_out():
    reading = read('ward,age\n"Surgery,61\nMedicine,52\nSurgery",40\nMedicine,33\n')
    assert codes(reading) == ["joined-lines"]
    assert "Lines 2 to 4" in reading.notices[0].message


def test_a_line_break_in_a_cell_keeps_the_line_numbers_right():
    table = read('note,age\n"one\ntwo",61\nthree,52\n').table
    assert texts(table["note"]) == ["one two", "three"]
    assert table.place(1) == "line 4"


def test_aligned_text_may_have_spaces_within_cells():
    table = read(
        "id  ward             age\n 1  General surgery   61\n 2  Medicine          52\n"
    ).table
    assert texts(table["ward"]) == ["General surgery", "Medicine"]


@pytest.mark.parametrize(
    "text", ["<html><table><tr>", '[{"age": 61}]', '{"a":1,"b":2}\n{"a":2,"b":3}']
)
def test_markup_is_not_taken_for_a_table(text):
    assert refusal(text).code == "not-a-table"


@pytest.mark.parametrize(
    "late",
    [
        "P7,1,ICU,2.5",
        "7,007,ICU,2.5",
        "7,1,ICU,NaN",
        "7,1,ICU,inf",
        "7,1,ICU,2.5x",
        "7,1,ICU, 2.5 ",
        "7,1,ICU,2.5 1",
        "7,1,ICU, ",
        "7,1,ICU,-",
        "7,1,ICU,.",
        "7,1,ICU,1e",
        '7,1,ICU,"2.5"',
        ",,,",
        "7,many,Theatre,<1",
        "7,NA,icu,",
        '7,1,ICU,"1,5"',
        "id,dose,ward,age",
    ],
)
def test_a_long_file_is_read_alike_in_pieces_and_whole(monkeypatch, late):
    lines = [
        "id,dose,ward,age",
        *(f"{n},{n % 7},{'ICU' if n % 3 else 'NA'},{n}.5" for n in range(99)),
    ]
    text = "\n".join([*lines[:80], late, *lines[80:], "", "Source: ward"])
    cut_small(monkeypatch, first=50, block=100, irregular=40)
    monkeypatch.setattr("logit_desktop.data.readers.text.SAMPLE_BYTES", 200)
    monkeypatch.setattr("logit_desktop.data.layout.locate.HEAD_ROWS", 20)
    monkeypatch.setattr("logit_desktop.data.layout.asides.MOST_CLOSING_ROWS", 3)
    in_pieces = read(text)
    with monkeypatch.context() as patch:
        patch.setattr("logit_desktop.data.readers.text.BLOCK_BYTES", 10**6)
        patch.setattr("logit_desktop.data.readers.splitting.FIRST_BLOCK_BYTES", 10**6)
        whole = read(text)
    assert shown(in_pieces.table) == shown(whole.table)
    assert [each.kind for each in in_pieces.table.columns] == [
        each.kind for each in whole.table.columns
    ]
    assert in_pieces.notices == whole.notices


def test_a_delimiter_is_one_sign():
    assert refusal("a,b\n1,2\n", delimiter="::").code == "delimiter"


def test_every_column_of_a_very_wide_file_keeps_its_name_and_cells():
    expected = {f"gene{n}": [str(n), str(n + 1), str(n + 2)] for n in range(1_010)}
    lines = [expected, *zip(*expected.values(), strict=True)]
    assert shown(read("\n".join(map(",".join, lines)), delimiter=",").table) == expected


def test_a_line_end_is_one_line_end_wherever_a_step_ends(monkeypatch):
    monkeypatch.setattr("logit_desktop.data.readers.text.STEP_BYTES", 4)
    assert read("a,b\r\n1,2\r\n3,44\r\n5,6\r\n").table.lines.tolist() == [2, 3, 4]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("step", [20, 21, 22, 23])
def test_accents_are_read_wherever_the_sample_starts_and_ends(
    tmp_path, monkeypatch, encoding, step
):
    monkeypatch.setattr("logit_desktop.data.readers.text.STEP_BYTES", step)
    monkeypatch.setattr("logit_desktop.data.readers.text.SAMPLE_BYTES", 40)
    path = tmp_path / "wards.csv"
    path.write_text("age,ward\n" + "61,ICU\n" * 8 + "52,Réé\n" * 20, encoding)
    assert read(path).table["ward"].levels == ("ICU", "Réé")


def test_rows_keep_their_order_and_lines_across_regular_and_irregular_blocks(monkeypatch):
    cut_small(monkeypatch, first=30, block=100, irregular=30)
    lines = ["line,ward", *(f"{n},ICU" if n % 90 else "" for n in range(2, 300))]
    table = read("\n".join(lines)).table
    expected = [n for n in range(2, 300) if n % 90]
    assert table["line"].values.tolist() == table.lines.tolist() == expected
    lines[249] = "250"
    assert "Line 250 has 1 cell" in refusal("\n".join(lines)).message
