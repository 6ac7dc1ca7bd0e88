import csv
import sqlite3

import pytest
from PySide6.QtCore import QPoint, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QLabel, QLineEdit

import logit_desktop
from logit_desktop.plots import style
from tests.gui.user import pixels_of
from tests.reference import fit_as_r
from tests.tables import simulated

HOSTILE = ["<b>x</b>", "</script>", 'O\'Brien "A"', "=1+1"]


def catch_up(user):
    """The pictures follow the answer after a moment."""
    timers = user.window.workspace.page("Predict").findChildren(QTimer)
    user.wait_until(lambda: not any(timer.isActive() for timer in timers))


def type_case(user, case):
    for name, value in case.items():
        user.choose(name, value) if isinstance(value, str) else user.type(name, str(value))
    catch_up(user)


@pytest.fixture
def r(user, tmp_path):
    """R's answers, with our model of the same data open in the window."""
    analysis, r = fit_as_r("birthwt")
    analysis.model.save(tmp_path / "risk.logit")
    user.open(tmp_path / "risk.logit")
    r["typed"] = [{name: case[name] for name in r["predictors"]} for case in r["new_cases"]]
    return r


def test_a_case_is_answered_and_explained(user, r):
    assert all(not field.text() for field in user.all(QLineEdit))
    assert "80 to 250 in training" in user.text
    assert not user.find("Keep").isEnabled()
    type_case(user, r["typed"][1])
    case = r["new_cases"][1]
    hundred = round(100 * case["probability"])
    assert f"{100 * case['lower']:.1f} % to {100 * case['upper']:.1f} %" in user.text
    assert user.find("A hundred like this").accessibleDescription().startswith(f"{hundred} yes")
    pushes = user.find("Pushes")
    assert pushes.accessibleDescription().startswith("race = black: odds × 3.57")
    assert pixels_of(pushes, style.colour(1)) > 1000

    user.tab("What if")
    user.choose("If this were different", "age")
    plot = user.find("What if")
    assert pixels_of(plot.canvas, style.colour(0)) > 300
    assert plot.readout(45, 0).startswith("age = 45")
    user.tab("Steps")
    adding = user.table("1. Multiply each value by its weight, and add")
    assert adding[-1][-1] == f"z = {case['logit']:.3f}"
    user.tab("Nomogram")
    nomogram = user.find("Nomogram")
    assert nomogram.readout(QPoint(nomogram.width(), 60)) == "Points\n100: 100 points"


def test_a_doubtful_entry_is_flagged_beside_its_field(user, r):
    type_case(user, r["typed"][0])
    user.type("lwt", "70,5")
    assert "Read as 70.5" in user.text
    assert "Outside the training range, 80 to 250" in user.find("lwt").accessibleDescription()
    assert "Check lwt" in user.text
    user.type("lwt", "120,500")
    assert "120500 or 120.5" in user.text
    assert user.find("Result", QLabel).text() == "–"


def test_cases_are_kept_compared_and_exported(user, r, tmp_path):
    type_case(user, r["typed"][0])
    user.click("Keep")
    type_case(user, r["typed"][1])
    user.type("Name for the kept case", "=Mrs A", then="Return")
    catch_up(user)
    wanted = [case["probability"] for case in r["new_cases"][:2]]
    assert [row[:3] for row in user.table("Kept cases")] == [
        ["Case 1", "no", f"{100 * wanted[0]:.1f} %"],
        ["=Mrs A", "yes", f"{100 * wanted[1]:.1f} %"],
    ]
    user.click("Export…")
    user.give_path(tmp_path / "cases.csv")
    with (tmp_path / "cases.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["name"] for row in rows] == ["Case 1", "'=Mrs A"]
    assert [float(row["probability"]) for row in rows] == pytest.approx(wanted, abs=1e-7)
    assert float(rows[1]["upper_95"]) == pytest.approx(r["new_cases"][1]["upper"], abs=1e-6)

    user.click_cell(user.find("Kept cases"), 0)
    user.press("Return")
    assert user.find("age").text() == "25"
    user.press("Del")
    user.click("Remove")
    user.wait_until(lambda: len(user.table("Kept cases")) == 1)
    assert user.table("Kept cases")[0][0] == "=Mrs A"


def test_the_model_is_handed_on_from_the_menu(user, r, tmp_path):
    user.menu("File", "Save Calculator…")
    user.give_path(tmp_path / "calculator")
    assert "Content-Security-Policy" in (tmp_path / "calculator.html").read_text(encoding="utf-8")
    user.menu("File", "Save Nomogram…")
    user.give_path(tmp_path / "nomogram")
    picture = QImage(str(tmp_path / "nomogram.png"))
    assert picture.width() > 1900 and picture.height() > 1200
    user.menu("File", "Save for a Database (SQL)", "For SQLite or PostgreSQL…")
    user.give_path(tmp_path / "query")
    database, case = sqlite3.connect(":memory:"), r["typed"][1]
    database.execute(f"CREATE TABLE your_table ({', '.join(case)})")
    database.execute(f"INSERT INTO your_table VALUES (?{', ?' * 7})", list(case.values()))
    (row,) = database.execute((tmp_path / "query.sql").read_text(encoding="utf-8"))
    assert row[-2:] == (pytest.approx(r["new_cases"][1]["probability"], abs=1e-7), "yes")


@pytest.mark.parametrize("kind", ["one-vs-all", "multinomial", "ordinal"])
def test_names_stay_text_in_every_view(user, write_csv, tmp_path, kind):
    columns = simulated()
    wards = dict(zip(("east", "north", "west"), HOSTILE[1:], strict=True))
    outcome = [HOSTILE[n % 3] for n in range(200)]
    table = {HOSTILE[0]: columns["age"], HOSTILE[3]: [wards[w] for w in columns["ward"]]}
    file = write_csv(table | {HOSTILE[1]: outcome})
    fit = logit_desktop.fit(file, HOSTILE[1], kind=kind, levels=HOSTILE[:3], test_fraction=0)
    fit.model.save(tmp_path / "odd.logit")
    user.open(tmp_path / "odd.logit")
    type_case(user, {HOSTILE[0]: 61, HOSTILE[3]: HOSTILE[2]})
    assert f"{HOSTILE[0]} = 61" in user.find("Pushes").accessibleDescription()
    for tab in ("What if", "Boundary", "Steps", "Nomogram"):
        user.tab(tab)
        for label in user.all(QLabel):
            is_plain = label.textFormat() == label.textFormat().PlainText
            assert is_plain or not any(each in label.text() for each in HOSTILE[:2])
    user.click("Keep")
    assert user.table("Kept cases")[0][-2:] == ["61", HOSTILE[2]]
