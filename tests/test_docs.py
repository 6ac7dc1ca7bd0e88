"""The manual's commands and code run, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from logit_desktop.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMAND_LINE = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")


def blocks(language):
    found = re.findall(f"```{language}\n(.*?)```", COMMAND_LINE, re.DOTALL)
    assert found
    return found


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copy(ROOT / "logit_desktop" / "samples" / "kidney.csv", tmp_path / "patients.csv")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_commands_run(folder, qapp):
    for line in "".join(blocks("sh")).splitlines():
        assert main(shlex.split(line)[1:]) == 0, line
    assert (folder / "scored.csv").read_text(encoding="utf-8").count("\n") == 301


def test_the_python_runs(folder, qapp):
    for block in blocks("python"):
        exec(block, {})
    assert (folder / "scored.csv").exists()


def test_every_flag_that_the_manual_names_exists(capsys):
    for command in ("fit", "predict", "evaluate", "sql"):
        with pytest.raises(SystemExit):
            main([command, "--help"])
    known = set(re.findall(r"--[a-z-]+", capsys.readouterr().out))
    assert set(re.findall(r"--[a-z][a-z-]+", COMMAND_LINE)) <= known


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [each for each in targets if not (page.parent / each).exists()] == []
