"""The three formats, read back by programs other than the one that wrote them."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace

import docx
import lxml.html
import numpy as np
import pytest

import logit_desktop
from logit_desktop.analysis.analysis import train
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.jobs import finish
from logit_desktop.messages import DISCLAIMER, UserError
from logit_desktop.report.document import FORMATS, check_report_name, write_report
from logit_desktop.report.document.content import Heading, Paragraph, Report, Table, printable
from logit_desktop.report.document.panels import panels
from logit_desktop.report.document.pdf import as_pdf
from tests.reference import data_file, fit_as_r

NAMES = ["<b>x</b>", "</script>", 'O\'Brien "A"', "=1+1"]

pytestmark = pytest.mark.usefixtures("qapp")


def pdf_text(path, *options):
    if not (shutil.which("pdftotext") or os.environ.get("CI")):
        pytest.skip("pdftotext (poppler-utils) is not installed")
    return subprocess.check_output(["pdftotext", *options, path, "-"], encoding="utf-8")


def text_of(path):
    if path.suffix == ".pdf":
        text = pdf_text(path, "-layout")
    elif path.suffix == ".html":
        text = " ".join(lxml.html.parse(path).getroot().body.itertext())
    else:
        paragraphs = docx.Document(path).element.xpath(".//w:p")
        text = " ".join("".join(each.xpath(".//w:t/text()")) for each in paragraphs)
    return " ".join(text.split())


@pytest.fixture(scope="module")
def births(tmp_path_factory, qapp):
    analysis, r = fit_as_r("birthwt")
    paths = {suffix: tmp_path_factory.mktemp("report") / f"report{suffix}" for suffix in FORMATS}
    for path in paths.values():
        write_report(analysis, path)
    return paths, r


@pytest.mark.parametrize("suffix", FORMATS)
def test_each_format_holds_rs_odds_ratios(births, suffix):
    paths, r = births
    text = text_of(paths[suffix])
    smoke = next(each for each in r["coefficients"] if each["term"] == "smoke=yes")
    assert "{odds_ratio:.2f} ({or_lower:.2f} to {or_upper:.2f}) {p:.3f}".format(**smoke) in text
    assert DISCLAIMER in text and "Figure 5. Decision curve" in text


def test_word_has_styles_numbers_and_alt_text(births):
    document = docx.Document(births[0][".docx"])
    body = document.element
    assert [p.text for p in document.paragraphs if p.style.name == "Heading 1"][:2] == [
        "Methods",
        "Results",
    ]
    fields = body.xpath(".//w:fldSimple/@w:instr")
    assert sum(each.startswith("SEQ Table") for each in fields) == len(document.tables)
    assert len(body.xpath(".//w:tr[1]/w:trPr/w:tblHeader")) == len(document.tables) > 8
    referred = {each.split()[1] for each in fields if each.startswith("REF")}
    assert referred and referred <= set(body.xpath(".//w:bookmarkStart/@w:name"))
    assert len(body.xpath(".//wp:docPr[string-length(@descr) > 20]")) == 5
    for shape in document.inline_shapes:
        image = document.part.related_parts[shape._inline.xpath(".//@r:embed")[0]].image
        assert image.px_width / shape.width.inches > 290
    assert "PAGE" in document.sections[0].footer._element.xpath(".//@w:instr")


def test_the_web_page_needs_nothing_else(births):
    page = lxml.html.parse(births[0][".html"])
    assert len(page.xpath("//img[@alt != '']")) == 5
    assert all(each.startswith("data:image/png") for each in page.xpath("//@src"))
    assert {each[1:] for each in page.xpath("//@href")} <= set(page.xpath("//@id"))


@pytest.mark.parametrize("suffix", FORMATS)
def test_names_stay_text(write_csv, tmp_path, suffix):
    random = np.random.default_rng(0)
    columns = {name: random.normal(size=80).round(2) for name in (*NAMES[1:], "Возраст")}
    columns[NAMES[0]] = random.choice(NAMES[1:3], 80)
    columns["ward"] = random.choice([f"in {name}" for name in NAMES], 80)
    fitted = logit_desktop.fit(write_csv(columns), NAMES[0], test_fraction=0)
    # Reading a file strips control characters from its names, but not from a label.
    labelled = [replace(each, label="bell\x07\0rung") for each in fitted.table.columns[3:4]]
    table = replace(
        fitted.table, columns=(*fitted.table.columns[:3], *labelled, *fitted.table.columns[4:])
    )
    write_report(finish(train(table, fitted.spec)), path := tmp_path / f"odd{suffix}")
    text = text_of(path)
    for name in NAMES:
        assert f"“{name}”" in text and f"in {name} " in text
    assert "“Возраст”" in text and "bell\ufffd\ufffdrung" in text
    if suffix == ".html":
        assert not lxml.html.parse(path).xpath("//script | //b[text() = 'x']")


def test_right_to_left_names_keep_their_places():
    assert printable("1 × גיל + 2 × מין") == "1 × \u200eגיל\u200e + 2 × \u200eמין\u200e"


def test_a_long_table_repeats_its_header_and_stays_within_the_margins(tmp_path):
    rows = tuple((f"row{at} {'W' * (at % 7) * 30}", f"{at}.5") for at in range(150))
    table = Table(ResultTable("Long", ("Name", "Amount"), rows, "The note."))
    report = Report("Title", "", [Paragraph("Words. " * 500), Heading("Next"), table])
    (path := tmp_path / "long.pdf").write_bytes(finish(as_pdf(report, {})))
    pages = pdf_text(path, "-layout").split("\f")[:-1]
    assert len(pages) > 4
    for number, page in enumerate(pages, 1):
        assert f"Page {number} of {len(pages)}" in page
        assert ("Amount" in page) == ("Table 1" in page) == ("row" in page)
        assert re.findall(r"row(\d+)", page) == re.findall(r"(\d+)\.5", page)
    assert re.findall(r"row(\d+)", "".join(pages)) == [str(at) for at in range(150)]
    rights = map(float, re.findall(r'xMax="([\d.]+)"', pdf_text(path, "-bbox")))
    assert max(rights) <= 190 / 25.4 * 72 + 1


def test_a_wide_table_is_divided_and_loses_nothing():
    headers = ("", *(f"class {at}" for at in range(30)))
    row = ("age", *(f"{at}.25 (10.5 to 99.5)" for at in range(30)))
    parts = panels(ResultTable("Wide", headers, (row,), emphasized=frozenset({(0, 30)})))
    assert all(part.rows[0][0] == "age" and len(part.headers) < 9 for part in parts)
    assert tuple(cell for part in parts for cell in part.rows[0][1:]) == row[1:]
    assert parts[-1].emphasized == {(0, len(parts[-1].headers) - 1)}


def test_a_wrong_name_or_place_is_refused(tmp_path):
    check_report_name("REPORT.PDF")
    with pytest.raises(UserError, match=r"must end in \.docx, \.pdf or \.html"):
        check_report_name("report.doc")
    with pytest.raises(UserError, match="could not be written"):
        write_report(fit_as_r("two_clouds")[0], tmp_path / "absent" / "report.html")


def test_it_needs_no_display_and_loads_qt_only_to_write(tmp_path):
    program = (
        "import sys, logit_desktop\n"
        "from logit_desktop.report.document import write_report\n"
        "analysis = logit_desktop.fit(sys.argv[1], 'low', predictors=['age'], test_fraction=0)\n"
        "assert 'PySide6' not in sys.modules\n"
        "write_report(analysis, sys.argv[2])\n"
    )
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    ended = subprocess.run(
        [sys.executable, "-c", program, data_file("birthwt"), tmp_path / "report.pdf"],
        env={name: value for name, value in os.environ.items() if name not in unset},
        capture_output=True,
    )
    assert (ended.returncode, ended.stderr) == (0, b"")
    assert "The predictor was “age”" in text_of(tmp_path / "report.pdf")
