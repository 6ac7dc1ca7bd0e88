"""The manual's commands and code run, and its links lead somewhere."""

import re
import shlex
from itertools import pairwise
from pathlib import Path

import pytest

import logit_desktop
from logit_desktop.analysis.glossary import GLOSSARY
from logit_desktop.cli import main
from logit_desktop.manual_pages import anchor_of

ROOT = Path(__file__).parent.parent
WRITING = ("--out", "--save", "--save-recalibrated", "--report")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TEXTS = {page: page.read_text(encoding="utf-8") for page in PAGES}


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", TEXTS[page], re.DOTALL)


def commands(page):
    lines = "".join(blocks(page, "sh")).splitlines()
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("logit ")]


def pages_with(content):
    return pytest.mark.parametrize("page", list(filter(content, PAGES)), ids=lambda page: page.name)


@pytest.fixture
def folder(tmp_path, monkeypatch, qapp):
    """The files that the manual's examples name."""
    header, *rows = (ROOT / "logit_desktop" / "samples" / "kidney.csv").read_text().splitlines()
    monkeypatch.chdir(tmp_path)
    Path("patients.csv").write_text("\n".join([header, *rows]))
    others = (f"{row},{'north' if n % 2 else 'south'}" for n, row in enumerate(rows[:200]))
    Path("other.csv").write_text("\n".join([f"{header},hospital", *others]))
    logit_desktop.fit("patients.csv", "died").model.save("risk.logit")


@pages_with(commands)
def test_the_commands_run(folder, page):
    for arguments in commands(page):
        assert main(arguments) == 0, arguments
        written = [name for flag, name in pairwise(arguments) if flag in WRITING]
        assert all(Path(name).stat().st_size > 1000 for name in written)


@pages_with(lambda page: blocks(page, "python"))
def test_the_python_runs(folder, page):
    for block in blocks(page, "python"):
        exec(block, {})
        assert all(Path(name).exists() for name in re.findall(r'"(\w+\.[a-z]{3,5})"', block))


def test_every_flag_that_the_manual_names_exists(capsys):
    for command in ("fit", "predict", "evaluate", "sql"):
        with pytest.raises(SystemExit):
            main([command, "--help"])
    known = set(re.findall(r"--[a-z-]+", capsys.readouterr().out))
    for page in filter(commands, PAGES):
        assert set(re.findall(r"--[a-z][a-z-]+", TEXTS[page])) <= known, page.name


@pages_with(None)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", TEXTS[page]):
        target = (page.parent / file).resolve() if file else page
        assert target.exists(), file
        if anchor:
            assert anchor in map(anchor_of, re.findall(r"^#+ (.*)", TEXTS[target], re.MULTILINE))


def test_the_contents_list_every_page():
    contents = TEXTS[ROOT / "docs" / "README.md"]
    assert [page.name for page in PAGES if f"({page.name})" not in contents] == ["README.md"] * 2


def test_the_glossary_says_what_the_window_says():
    glossary = TEXTS[ROOT / "docs" / "glossary.md"]
    assert [word for word, text in GLOSSARY.items() if f"| {word} | {text} |" not in glossary] == []
