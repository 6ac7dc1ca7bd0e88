"""Results such as <5 and codes such as 999, from the training table to the next file."""

import csv

import numpy as np
import pytest

from logit_desktop.gui.widgets.notice_strip import NoticeStrip


def write_clinic(path, seed, low="<5"):
    random = np.random.default_rng(seed)
    ages, crp = random.integers(40, 80, 150).tolist(), random.integers(5, 90, 150).tolist()
    died = random.choice(["yes", "no"], 150).tolist()
    ages[:3], crp[3:13], crp[13], died[-20:] = [999] * 3, [low] * 10, ">90", [""] * 20
    rows = (",".join(map(str, row)) for row in zip(ages, crp, died, strict=True))
    path.write_text("age,crp,died\n" + "\n".join(rows))
    return path


@pytest.fixture
def corrected(user, tmp_path):
    user.open(write_clinic(tmp_path / "clinic.csv", 0))
    user.click("Use the limit")
    # The rows left out for a missing outcome must not fold this away.
    assert user.all(NoticeStrip)[0].alerts[0].notice.code == "missing-code"
    user.click("Treat 999 as missing")
    return user


def choose_file(user, action, *paths):
    action()
    for path in paths:
        user.give_path(path)


def test_the_limit_is_one_click_and_one_undo(corrected):
    user = corrected
    assert user.session.work.table["crp"].values[3:14].tolist() == [5] * 10 + [90]
    user.press("Ctrl+Z")
    user.press("Ctrl+Z")
    assert user.session.work.table["crp"].text(3) == "<5" and "“<5” on line 5" in user.notices


def test_the_next_file_is_read_alike(corrected, tmp_path):
    user, out = corrected, tmp_path / "scored.csv"
    user.train()
    new = write_clinic(tmp_path / "new.csv", 1, low="<8")
    choose_file(user, user.window.hand_on.score_file, new, out)
    assert "137 of 150 rows were scored." in user.text
    user.click("Use half for <")
    assert user.table("Corrected before scoring") == [
        ["age", "“999”", "missing", "3"],
        ["crp", "“<8”", "4", "10"],
        ["crp", "“>90”", "90", "1"],
    ]
    row = list(csv.DictReader(out.read_text().splitlines()))[3]
    alone = user.session.model.predict({"age": row["age"], "crp": 4})
    assert (row["crp"], float(row["probability"])) == ("<8", alone.probability)
    user.click("Read as written")
    assert "139 of 150 rows were scored." in user.text
    user.click("Close")
    user.tab("Validation")
    user.click("Test on Another File…")
    user.give_path(new)
    assert "“<8”" in user.dialog.text()
    user.click("Use the limit")
    assert "23 new rows. See “died” (20) and “age” (3)." in user.notices
    assert "changed 14 cells" in user.notices


def test_a_model_alone_asks_about_limits_and_codes(corrected, tmp_path):
    user = corrected
    user.train()
    user.session.model.save(saved := tmp_path / "risk.logit")
    assert "<5" not in saved.read_text(encoding="utf-8")
    user.open(saved)
    user.discard()
    user.menu("Model", "Test on Another File…")
    user.give_path(write_clinic(tmp_path / "new.csv", 1))
    user.click("Use the limit")
    assert "20 new rows" in user.notices
    user.click("Treat 999 as missing")
    assert "23 new rows" in user.notices and "999" not in user.notices
    user.click("Close")
    user.menu("Model", "Update with New Rows…")
    user.give_path(tmp_path / "new.csv")
    user.click("Use the limit")
    user.click("Treat 999 as missing")
    assert user.dialog.windowTitle() == "Update with new.csv" and "23 new rows" in user.notices
