"""A messy file must get the answers of its twin, which is written out clean here."""

import csv

import numpy as np
import pytest

from logit_desktop.analysis import table_edits as edits
from logit_desktop.analysis.analysis import train
from logit_desktop.analysis.batch.job import score_file
from logit_desktop.analysis.correcting import RepeatCorrections
from logit_desktop.analysis.corrections import Correction, Corrections
from logit_desktop.analysis.labelled import labelled_rows
from logit_desktop.data.censored import HALF, WHOLE, limit_in
from logit_desktop.data.options import AUTOMATIC, ReadOptions
from logit_desktop.data.reading import read_table
from logit_desktop.jobs import finish
from logit_desktop.model.spec import Spec
from logit_desktop.report.document.cleaning import cleaning_notices

HEADER = "age,CRP (mg/l),ward,smoker,result\n"
EDITS = (
    edits.RenameLevels("CRP (mg/l)", {"<5": "2.5", ">90": "90"}),
    edits.UnreadableAsMissing("CRP (mg/l)"),
    edits.RenameColumn("CRP (mg/l)", "crp"),
    edits.CodesAsMissing("age", ("999",)),
    edits.RenameLevels("ward", {"ITU": "HDU", "lost": ""}),
    edits.RenameLevels("ward", {"HDU": "Critical"}),
    edits.RenameLevels("smoker", {"": "no", "x": "yes"}),
    edits.RenameLevels("result", {"0": "alive", "1": "dead"}),
)
# As written, and as it must be read. None is a row that gets no answer.
ROWS = [
    ("60,<5,ITU,x,1", {"age": 60, "crp": 2.5, "ward": "Critical", "smoker": "yes"}),
    ("61,>90,hdu,,0", {"age": 61, "crp": 90, "ward": "Critical", "smoker": "no"}),
    ("62,7,General,NA,0", {"age": 62, "crp": 7, "ward": "General", "smoker": "no"}),
    ("999.0,7,General,x,1", None),
    ("63,haemolysed,General,x,1", None),
    ("64,7,lost,x,1", None),
    ("65,7,General,pipe,1", None),
    ("66,<10,General,x,1", None),
]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    random, path = np.random.default_rng(0), tmp_path_factory.mktemp("messy") / "old.csv"
    choices = (
        [*range(40, 80), 999],
        [*range(5, 90, 2), "<5", ">90", "clotted"],
        ["General", "ITU", "HDU", "lost"],
        ["x", ""],
        [0, 1],
    )
    rows = zip(*(random.choice(each, 400).astype(str) for each in choices), strict=True)
    path.write_text(HEADER + "\n".join(map(",".join, rows)))
    table = finish(read_table(path, AUTOMATIC)).table
    for edit in EDITS:
        table = edit.apply(table)
    spec = Spec(outcome="result", event="dead", predictors=("age", "crp", "ward", "smoker"))
    return finish(train(table, spec)).model, Corrections.of(EDITS, AUTOMATIC, table.names), table


@pytest.fixture
def new_file(tmp_path):
    (path := tmp_path / "new.csv").write_text(HEADER + "\n".join(text for text, _ in ROWS))
    return path


def scored(model, path, corrections):
    out = path.with_name("out.csv")
    tally = finish(score_file(model, path, out, corrections=corrections))
    return tally, list(csv.DictReader(out.read_text(encoding="utf-8-sig").splitlines()))


def test_scoring_repeats_the_corrections_and_keeps_the_cells_as_written(trained, new_file):
    model, corrections, _ = trained
    tally, rows = scored(model, new_file, corrections)
    expected = [case and pytest.approx(model.predict(case).probability) for _, case in ROWS]
    assert [float(row["probability"]) if row["probability"] else None for row in rows] == expected
    assert rows[0]["CRP (mg/l)"] == "<5" and rows[3]["problem"] == "age is missing"
    assert tally.journal["smoker"] == {("x", "yes"): 5, ("", "no"): 2}
    assert tally.limits == {"<10": 1}


@pytest.mark.parametrize(("share", "number"), [(WHOLE, 10), (HALF, 5)])
def test_a_new_limit_gets_a_number_only_when_asked(trained, new_file, share, number):
    model, corrections, _ = trained
    _, rows = scored(model, new_file, Corrections(corrections.columns, share))
    case = {"age": 66, "crp": number, "ward": "General", "smoker": "yes"}
    assert float(rows[-1]["probability"]) == pytest.approx(model.predict(case).probability)
    assert float(rows[0]["probability"]) == pytest.approx(model.predict(ROWS[0][1]).probability)


def test_a_table_with_outcomes_is_corrected_alike(trained, new_file):
    model, corrections, _ = trained
    table = finish(read_table(new_file, ReadOptions(kinds=corrections.kinds(model)))).table
    table = RepeatCorrections(model, Corrections(corrections.columns, WHOLE)).apply(table)
    rows = labelled_rows(model, table)
    assert rows.indices.tolist() == [0, 1, 2, 7] and rows.actual.tolist() == [1, 0, 0, 1]
    assert rows.inputs["crp"].tolist() == [2.5, 90, 7, 10]
    assert [table["smoker"].text(row) for row in range(3)] == ["yes", "no", "no"]


def test_a_file_that_is_clean_already_is_left_alone(trained, tmp_path):
    model, corrections, _ = trained
    (path := tmp_path / "clean.csv").write_text("age,crp,ward,smoker\n60,2.5,Critical,yes\n")
    tally, (row,) = scored(model, path, corrections)
    assert float(row["probability"]) == pytest.approx(model.predict(ROWS[0][1]).probability)
    assert not tally.notices


def test_a_name_that_passed_to_another_column_leads_to_the_right_one():
    done = edits.RenameColumn("age", "age now"), edits.RenameColumn("age then", "age")
    names = ["age now", "age"]
    corrections = Corrections.of(done, AUTOMATIC, names)
    assert corrections.names_in(["age", "age then"], names) == {"age now": "age", "age": "age then"}
    assert corrections.names_in(names, names) == {"age now": "age now", "age": "age"}
    assert corrections.names_in(["age"], names)["age now"] == "age now"


def test_a_recoding_is_done_once_and_the_import_options_count():
    shifted = Correction("grade", {"1": "2", "2": "3"})
    assert shifted.numbers_for(np.array([1.0, 2, 3]), {}, "", None)[0].tolist() == [2, 3, 3]
    assert shifted.levels_for(["1", "2.0"], ["2", "3"]) == {"1": "2", "2.0": "3"}
    options = ReadOptions(missing_codes=("-9",), column_missing_codes={"age": ("999",)})
    assert Corrections.of((), options, ["age"])["age"].new_texts == {"-9": "", "999": ""}


@pytest.mark.parametrize(
    ("text", "whole", "half"),
    [("<5", 5, 2.5), ("≤ 0,5", 0.5, 0.25), (">=90", 90, 90), ("<4 mg/l", 4, 2), ("<-3", -3, -3)],
)
def test_limits(text, whole, half):
    limit = limit_in(text, "mg/l")
    assert (limit.number(WHOLE), limit.number(HALF)) == (whole, half)


@pytest.mark.parametrize("text", [">1.000", ">1,000", "<5 g/l", "<", "<<5", "<b>x</b>", "5", "<5%"])
def test_a_limit_is_never_guessed(text):
    assert limit_in(text, "mg/l") is None


def test_the_methods_say_what_was_done_and_quote_no_cell(trained):
    _, corrections, table = trained
    said = " ".join(n.message for n in cleaning_notices(table, EDITS, corrections, ["crp", "age"]))
    assert "were set to half of it" in said and "treated as missing in “crp” and “age”" in said
    assert not any(cell in said for cell in ("<5", "clotted", "999", "ward"))
