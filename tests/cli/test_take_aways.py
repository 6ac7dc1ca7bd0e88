import sqlite3
import subprocess
import sys

import pytest

from logit_desktop.cli import main
from tests.reference import data_file, fit_as_r


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    analysis, r = fit_as_r("birthwt")
    path = tmp_path_factory.mktemp("model") / "risk.logit"
    analysis.model.save(path)
    return str(path), r


def test_the_printed_sql_gives_r_s_probability(saved, capfd):
    model, r = saved
    assert main(["sql", model]) == 0
    case = r["new_cases"][2]
    row = ", ".join(f"{case[name]!r} AS {name}" for name in r["predictors"])
    query = capfd.readouterr().out.replace("FROM your_table", f"FROM (SELECT {row})")
    (scored,) = sqlite3.connect(":memory:").execute(query)
    assert scored[-2] == pytest.approx(case["probability"], abs=1e-7)


def test_pictures_and_reports_need_no_display(saved, tmp_path, monkeypatch):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    fit = ["fit", data_file("birthwt"), "--outcome", "low", "--predictors", "age", "--report"]
    for command, name, start in (
        (["nomogram", saved[0], "--out"], "risk.png", b"\x89PNG"),
        (fit, "risk.pdf", b"%PDF"),
    ):
        arguments = [sys.executable, "-m", "logit_desktop.cli", *command, tmp_path / name]
        done = subprocess.run(arguments, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize("command", ["calculator", "nomogram", "sql"])
def test_the_model_file_is_never_written_over(saved, command, capfd):
    assert main([command, saved[0], "--out", saved[0]]) == 2
    assert "would replace the file that was read" in capfd.readouterr().err


def test_a_report_s_name_is_checked_before_the_table_is_read(capfd):
    assert main(["fit", "absent.csv", "--outcome", "low", "--report", "risk.doc"]) == 2
    assert "must end in .docx, .pdf or .html" in capfd.readouterr().err
