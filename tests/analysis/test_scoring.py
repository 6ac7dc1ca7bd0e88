import csv
import io
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

import logit_desktop
from logit_desktop.analysis.batch.job import score_file
from logit_desktop.data import limits, sheet_writer
from logit_desktop.data.options import ReadOptions
from logit_desktop.jobs import Stopped, finish
from logit_desktop.messages import UserError
from tests.data.helpers import cut_small, read, write_workbook
from tests.messy import ANSWERS, FILES, SAME, SAME_WITH_GAPS
from tests.reference import data_file

HEADER = "id,age,creatinine,income,ward"
PREDICTORS = ["age", "sex", "creatinine", "smoker", "ward", "income"]


def fit(path, outcome="died", **choices):
    return logit_desktop.fit(path, outcome, test_fraction=0, **choices).model


@pytest.fixture(scope="module")
def model():
    return fit(FILES / "clean.csv", predictors=HEADER.split(",")[1:])


@pytest.fixture(scope="module")
def full_model():
    return fit(FILES / "clean.csv", predictors=PREDICTORS)


@pytest.fixture(scope="module")
def score(model, tmp_path_factory):
    """The scored rows of some lines, and the tally."""
    folder = tmp_path_factory.mktemp("scoring")

    def score_lines(*lines, model=model, encoding="utf-8", **options):
        source, out = folder / "new.csv", folder / "scored.csv"
        source.write_bytes("\n".join(lines).encode(encoding))
        tally = finish(score_file(model, source, out, ReadOptions(**options)))
        return rows_of(out.read_text("utf-8-sig")), tally

    return score_lines


def rows_of(text):
    delimiter = max(",;\t|", key=text.partition("\n")[0].count)
    return list(csv.DictReader(io.StringIO(text), delimiter=delimiter))


def probabilities(rows):
    return [float(row["probability"].replace(",", ".") or "nan") for row in rows]


def many_lines(count=150):
    wards = ("Surgery", "Cardiology")
    return [f"P{n:03},{50 + n % 20},1,{30_000 + n},{wards[n % 2]}" for n in range(count)]


def in_small_pieces(patch, block=300):
    cut_small(patch, first=50, block=block, irregular=block // 3)
    patch.setattr("logit_desktop.data.readers.text.SAMPLE_BYTES", 1_000)
    patch.setattr("logit_desktop.data.layout.locate.HEAD_ROWS", 40)
    patch.setattr("logit_desktop.data.streaming.SAMPLE_CELLS", 20)
    patch.setattr("logit_desktop.data.layout.asides.MOST_CLOSING_ROWS", 5)


@pytest.mark.parametrize("name", [*SAME, *SAME_WITH_GAPS])
def test_a_file_as_people_save_it_gets_the_reference_fits_probabilities(full_model, name):
    weights, out = ANSWERS["clean.csv"]["coefficients"], io.BytesIO()
    logit_desktop.predict_file(full_model, FILES / name, out)
    rows = [row for row in rows_of(out.getvalue().decode()) if row["patient_id"]]
    clean = rows_of((FILES / name).with_name("clean.csv").read_text("utf-8"))

    def wanted(row):
        if not all(row[each] for each in PREDICTORS):
            return np.nan
        amounts = sum(weights[each] * float(row[each]) for each in PREDICTORS if each in weights)
        levels = sum(weights.get(f"{each}={row[each]}", 0) for each in PREDICTORS)
        return 1 / (1 + np.exp(-weights["intercept"] - amounts - levels))

    assert [row["patient_id"].strip() for row in rows] == [row["patient_id"] for row in clean]
    np.testing.assert_allclose(probabilities(rows), list(map(wanted, clean)), atol=1e-6)


@pytest.mark.parametrize("kind", ["one-vs-all", "multinomial", "ordinal"])
def test_a_row_in_a_batch_scores_exactly_as_it_does_in_the_form(score, kind):
    iris = data_file("iris")
    levels = ["setosa", "versicolor", "virginica"]
    model = fit(iris, "species", kind=kind, levels=levels, penalty="ridge", strength=0.1)
    for row in score(iris.read_text(), model=model)[0][::7]:
        alone = model.predict(row)
        assert {name: float(row[f"probability_{name}"]) for name in model.classes} == (
            alone.probabilities
        )
        assert row["prediction"] == alone.prediction


@pytest.mark.parametrize(
    ("cells", "outcome"),
    [
        ('61,"1,5",45300,surgery', {"creatinine": 1.5}),
        ('61,1.5,"45,300",Surgery', {}),
        ("61,1.500,$45 300,Surgery", {}),
        ("61,1.5,45.300,Surgery", 'income: "45.300" could have decimals or thousands'),
        ('61,"1,500",45300.5,Surgery', 'creatinine: "1,500" could have decimals or thousands'),
        ("61,150%,45300,Surgery", 'creatinine: "150%" could be a percentage or a share'),
        ("NA,<0.5,45300,Surgery", 'age is missing; creatinine: "<0.5" is not a number'),
        ("61,1.5,inf,Surgery", 'income: "inf" is not a number'),
        ("61,1.5,45300,Medicine", 'ward: "Medicine" is not a value seen in training'),
        ("61,1.5,45300,n/a", "ward is missing"),
    ],
)
def test_an_entry_is_read_or_refused_alike_alone_and_among_others(score, model, cells, outcome):
    (alone,), _ = score(HEADER, f"x,{cells}")
    assert score(HEADER, *many_lines(), f"x,{cells}", *many_lines(3))[0][150] == alone
    if isinstance(outcome, str):
        assert (alone["probability"], alone["prediction"], alone["problem"]) == ("", "", outcome)
    else:
        case = {"age": 61, "creatinine": 1.5, "income": 45300, "ward": "Surgery"}
        assert probabilities([alone]) == [model.predict(case).probability]


def test_a_comma_that_nothing_settles_is_asked_about(score, model):
    lines = HEADER, *many_lines(3), 'x,61,1,"45,300",Surgery'
    with pytest.raises(UserError, match="“45,300” on line 5 could mean 45300 or 45") as asked:
        score(*lines)
    for remedy, income in zip(asked.value.notice.remedies, (45300, 45.3), strict=True):
        case = {"age": 61, "creatinine": 1, "income": income, "ward": "Surgery"}
        rows, _ = score(*lines, **remedy.changes)
        assert probabilities(rows)[-1] == model.predict(case).probability


def test_a_share_is_not_taken_for_a_percentage_nor_one_currency_for_another(score, write_csv):
    columns = {"fat": ["0%", "50%", "30%", "70%", "20%", "90%"], "y": [0, 0, 1, 1, 0, 1]}
    model = fit(write_csv(columns | {"fee": [f"${n}" for n in (5, 9, 4, 8, 3, 1)]}), "y")
    rows, _ = score("fat,fee", "12%,$5", "12,5", "0.12%,5", "0.12,5", "12,€5", model=model)
    assert [row["problem"][:4] for row in rows] == ["", "", "", "fat:", "fee:"]
    wanted = [model.predict({"fat": fat, "fee": 5}).probability for fat in (12, 12, 0.12)]
    assert probabilities(rows)[:3] == wanted


def test_a_gap_is_filled_only_where_training_had_gaps(score):
    model = fit(data_file("pima_missing"), "diabetes", predictors=["skin", "age"], gaps="fill")
    rows, tally = score("id,skin,age", "a,20,30", "b,,30", "c,20,", model=model)
    assert probabilities(rows)[1] == model.predict({"skin": None, "age": 30}).probability
    assert [row["problem"] for row in rows] == ["", "", "age is missing"]
    assert "“skin” in 1 row" in tally.notices[0].message


def test_a_level_may_be_spelled_like_a_gap_or_like_another_number(score, write_csv):
    columns = {
        "area": ["NA", "EU"] * 4,
        "dose": [1, 1, 2.5, 2.5] * 2,
        "y": [0, 1, 1, 0, 1, 0, 1, 1],
    }
    reading = ReadOptions(real_values=("NA",))
    model = fit(write_csv(columns), "y", categorical=["dose"], reading=reading)
    rows, _ = score("area;dose", "NA;2,50", "EU;1.0", model=model)
    cases = {"area": "NA", "dose": "2.5"}, {"area": "EU", "dose": "1"}
    assert probabilities(rows) == [model.predict(case).probability for case in cases]


def test_cells_stay_as_written_and_answers_follow_the_files_notation(model, tmp_path):
    source, out = tmp_path / "new.csv", io.BytesIO()
    header = "id;age;creatinine;income;ward;prediction"
    source.write_text(f"Title\n\n{header}\n 007;61;1,50;45300;SURGERY ;x\n\n008;NA;-1;1;Surgery;\n")
    notices = logit_desktop.predict_file(model, source, out)
    case = {"age": 61, "creatinine": 1.5, "income": 45300, "ward": "Surgery"}
    answer = model.predict(case)
    probability = str(answer.probability).replace(".", ",")
    assert out.getvalue().decode().splitlines() == [
        f"{header};probability;prediction (2);problem",
        f" 007;61;1,50;45300;SURGERY ;x;{probability};{answer.prediction};",
        "008;NA;-1;1;Surgery;;;;age is missing",
    ]
    assert {"titles", "names-taken", "rows-left-out"} <= {notice.code for notice in notices}


def test_no_cell_becomes_a_formula_and_negative_numbers_stay_numbers(write_csv, tmp_path):
    model = fit(
        write_csv({"=x": [-1, 2, -3, 4, 0, 1], "y": ["=a", "=a", "@b", "@b", "=a", "@b"]}), "y"
    )
    notes = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "<r>&</r>", "007"]
    source = write_csv({"note": notes, "=x": [-1.5] * 5 + ["=2"]}, "new.csv")
    for name in ("out.csv", "out.xlsx"):
        logit_desktop.predict_file(model, source, tmp_path / name)
    rows = list(csv.reader((tmp_path / "out.csv").read_text().splitlines()))
    assert {cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))} == {"-1.5"}
    sheet = CalamineWorkbook.from_path(tmp_path / "out.xlsx").get_sheet_by_index(
        0, load_merged_cells=False
    )
    cells = sheet.to_python()
    assert [row[0] for row in cells[1:]] == notes
    answer = model.predict({"=x": -1.5})
    assert cells[1][1:4] == [-1.5, pytest.approx(answer.probability, abs=1e-15), answer.prediction]
    with zipfile.ZipFile(tmp_path / "out.xlsx") as archive:
        assert b"<f>" not in archive.read("xl/worksheets/sheet1.xml")


def test_a_number_that_a_workbook_stores_has_no_thousands(model, tmp_path):
    rows = [HEADER.split(","), ["a", 61, "1,5", 45.125, "Surgery"]]
    out = io.BytesIO()
    logit_desktop.predict_file(model, write_workbook(tmp_path / "new.xlsx", one=rows), out)
    case = {"age": 61, "creatinine": 1.5, "income": 45.125, "ward": "Surgery"}
    assert probabilities(rows_of(out.getvalue().decode())) == [model.predict(case).probability]


LATE_LINES = [
    'x,61,"1,5",45300,Surgery',
    "x,61,1.5,45300,Surgery",
    'x,61,1,"45,300",Surgery',
    "x,61,1,45.300,Surgery",
    '"two\nlines",61,1,45300,Surgery',
    '"a,b", 61,1,45300,""',
    " x, 61, 1, 45300, Réanimation",
    'x, "61",1,45300,Surgery',
    '5" x,61,1,45300,Surgery',
    "x,,1,45300,Surgery",
    "x,61,1,5,45300,Surgery",
    "x,61,1,45300",
    "Total,900,,,",
    "total,61,1,45300,Surgery",
    HEADER,
    "",
    ",,,,",
]
ENDINGS = ["", "\nSource: ward records, 2024, all beds, all days, all staff, final", "Total,9,,,"]


@settings(max_examples=25)
@given(
    st.lists(st.tuples(st.integers(45, 150), st.sampled_from(LATE_LINES)), max_size=4),
    st.sampled_from(ENDINGS),
    st.sampled_from(["utf-8", "cp1252", "utf-16"]),
    st.integers(60, 900),
)
def test_the_result_never_depends_on_where_the_pieces_fall(score, late, ending, encoding, block):
    lines = many_lines()
    for place, line in late:
        lines.insert(place, line)

    def result(block):
        with pytest.MonkeyPatch.context() as patch:
            in_small_pieces(patch, block)
            try:
                rows, tally = score(HEADER, *lines, ending, encoding=encoding)
            except UserError as error:
                return error.notice
        return rows, tally.all_notices, tally.tables

    assert result(block) == result(100_000)


@pytest.mark.parametrize("is_total", [True, False])
def test_a_last_row_is_left_out_only_if_it_sums_all_the_pieces(score, monkeypatch, is_total):
    in_small_pieces(monkeypatch)
    lines = many_lines()
    age, creatinine, income = np.array([line.split(",")[1:4] for line in lines], int).sum(axis=0)
    rows, _ = score(HEADER, *lines, f",{age},{creatinine},{income + 500 * (not is_total)},")
    assert len(rows) == 151 - is_total


def test_an_unnamed_column_that_is_first_filled_late_is_kept(score, monkeypatch, tmp_path):
    in_small_pieces(monkeypatch)
    lines = [f"{line}," for line in (HEADER, *many_lines())]
    lines[140] += "see notes"
    rows, _ = score(*lines)
    assert [row["column 6"] for row in rows] == [""] * 139 + ["see notes"] + [""] * 10


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_a_refusal_or_stop_in_mid_file_leaves_the_previous_file(model, tmp_path, monkeypatch, name):
    in_small_pieces(monkeypatch)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    source, out = tmp_path / "new.csv", tmp_path / name
    out.write_text("previous")
    source.write_text("\n".join([HEADER, *many_lines()]))
    job = score_file(model, source, out)
    next(each for each in job if each.activity.startswith("Scoring") and each.fraction > 0.5)
    with pytest.raises(Stopped):
        job.throw(Stopped())
    source.write_text("\n".join([HEADER, *many_lines(), "x,61,1,5,45300,Surgery", *many_lines(9)]))
    with pytest.raises(UserError, match="Line 152 has 6 cells"):
        logit_desktop.predict_file(model, source, out)
    assert out.read_text() == "previous" and set(tmp_path.iterdir()) == {source, out}
    printed = io.BytesIO()
    with pytest.raises(UserError):
        logit_desktop.predict_file(model, source, printed)
    assert printed.getvalue() == b""


def test_only_a_workbook_limits_the_rows(model, tmp_path, monkeypatch):
    for limit in ("MOST_ROWS", "MOST_FILE_BYTES"):
        monkeypatch.setattr(limits, limit, 100)
    monkeypatch.setattr(sheet_writer, "EXCEL_ROWS", 100)
    in_small_pieces(monkeypatch)
    source = tmp_path / "new.csv"
    source.write_text("\n".join([HEADER, *many_lines()]))
    with pytest.raises(UserError):
        read(source)
    assert finish(score_file(model, source, tmp_path / "out.csv")).scored_count == 150
    with pytest.raises(UserError, match="Save it as CSV"):
        for progress in score_file(model, source, tmp_path / "out.xlsx"):
            assert not progress.activity.startswith("Scoring")


def test_cells_are_scored_as_they_were_read_for_training(score, write_csv):
    columns = {"weight (kg)": [60, 72, 81, 66, 90, 58, 77, 69], "smokes": ["Yes", "No"] * 4}
    model = fit(write_csv(columns | {"died": [0, 0, 1, 1, 0, 1, 1, 0]}))
    rows, _ = score("weight (kg),smokes", "70,Yes", "70 kg,y", "70 lb,Yes", model=model)
    wanted = model.predict({"weight (kg)": 70, "smokes": "Yes"}).probability
    assert probabilities(rows)[:2] == [wanted] * 2 and rows[2]["problem"]


def test_a_code_for_missing_can_be_named_as_such_at_once(score):
    lines = "id,AGE,creatinine,income,ward", "a,999,1.1,40000,Surgery", "b,60,1.1,40000,Surgery"
    (remedy,) = score(*lines, column_missing_codes={"income": ("0",)})[1].notices[0].remedies
    assert remedy.changes == {"column_missing_codes": {"income": ("0",), "AGE": ("999",)}}
    rows, _ = score(*lines, **remedy.changes)
    assert [row["problem"].lower() for row in rows] == ["age is missing", ""]
