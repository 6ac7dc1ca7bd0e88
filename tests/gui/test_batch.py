import csv
import shutil

import pytest

import logit_desktop
from logit_desktop.analysis.batch import job
from logit_desktop.gui.batch import ask_to_score_file
from logit_desktop.jobs import Progress
from tests.messy import FILES

HEADER = "id,age,creatinine,ward\n"


@pytest.fixture(scope="module")
def model_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "risk.logit"
    predictors = ["age", "creatinine", "ward"]
    analysis = logit_desktop.fit(
        FILES / "clean.csv", "died", predictors=predictors, test_fraction=0
    )
    analysis.model.save(path)
    return path


@pytest.fixture
def score(user, model_file, tmp_path):
    """With a model that was opened without its table."""
    user.open(model_file)

    def score_text(text, out="scored.csv"):
        (tmp_path / "new.csv").write_text(text, encoding="utf-8")
        ask_to_score_file(user.window.hand_on)
        user.give_path(tmp_path / "new.csv")
        user.give_path(tmp_path / out)
        return tmp_path / out

    return score_text


def rows_of(path, **dialect):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines(), **dialect))


def test_a_file_is_scored_and_summed_up(user, score, model_file):
    out = score(
        HEADER + "007,61,1.4,Surgery\n008,,1.1,Surgery\n009,97,1.2,surgery\n010,5,1,<b>x</b>\n"
    )
    assert "2 of 4 rows were scored." in user.text
    assert user.table("Not scored: 2 rows") == [
        ["age", "Missing", "line 3", "1"],
        ["ward", "Not seen in training", "“<b>x</b>” on line 5", "1"],
    ]
    (outside,) = user.table("Scored, but outside the training range")
    assert (outside[0], *outside[2:]) == ("age", "“97” on line 4", "1")
    rows = rows_of(out)
    assert [row["id"] for row in rows] == ["007", "008", "009", "010"]
    alone = logit_desktop.load_model(model_file).predict(rows[0])
    assert float(rows[0]["probability"]) == alone.probability


def test_a_question_is_asked_in_the_preview_and_a_missing_column_is_named(user, score):
    out = score("age\tcreatinine\tward\n61\t1,400\tSurgery\n")
    assert "decimals or thousands" in user.notices and not out.exists()
    user.click("It means 1.4")
    user.click("Score")
    assert "The row was scored." in user.text
    assert rows_of(out, delimiter="\t")[0]["creatinine"] == "1,400"
    user.click("Close")
    assert not score("age,ward\n61,Surgery\n", "other.csv").exists()
    assert "needs the column “creatinine”" in user.notices


def test_the_file_that_is_scored_is_never_replaced(user, model_file, tmp_path):
    source = shutil.copy(FILES / "clean.csv", tmp_path)
    user.open(model_file)
    ask_to_score_file(user.window.hand_on)
    user.give_path(source)
    user.dialog.setOption(user.dialog.Option.DontConfirmOverwrite)
    user.give_path(source)
    assert "would replace" in user.notices
    assert (tmp_path / "clean.csv").read_bytes() == (FILES / "clean.csv").read_bytes()


def test_stop_writes_nothing(user, score, tmp_path, monkeypatch):
    def endless(*arguments, real=job.score_file):
        for progress in real(*arguments):
            while progress.fraction:
                yield Progress("Half way", 0.5)

    monkeypatch.setattr(job, "score_file", endless)
    with monkeypatch.context() as patch:
        patch.setattr(user, "settle", lambda: None)
        score(HEADER + "007,61,1.4,Surgery\n")
    user.wait_until(lambda: "Half way" in user.text)
    user.click("Stop")
    assert "Stopped." in user.text
    user.wait_until(lambda: [each.name for each in tmp_path.iterdir()] == ["new.csv"])
