import base64
from threading import Event, current_thread, main_thread

import lxml.html
import numpy as np
import pytest
from PySide6.QtGui import QImage

from logit_desktop.analysis import table_edits
from logit_desktop.analysis.validation.validate import validate
from logit_desktop.gui import theme
from logit_desktop.gui.hand_on import HandOn
from logit_desktop.gui.reporting import ask_to_write_report, start_report
from logit_desktop.jobs import Progress
from logit_desktop.plots import style
from logit_desktop.report.document import composing
from logit_desktop.report.drawing import Drawing
from tests.messy import FILES
from tests.reference import data_file


@pytest.fixture
def hand_on(user):
    user.open(data_file("two_clouds"))
    return user.window.findChild(HandOn)


@pytest.fixture
def gate(monkeypatch):
    """Validation goes on only once this is set."""
    gate = Event()

    def held_up(analysis):
        while not gate.wait(0.005):
            yield Progress("Validating")
        return (yield from validate(analysis))

    # The report keeps the real one, whenever it is first imported.
    monkeypatch.setattr(composing, "validate", validate)
    monkeypatch.setattr(f"{validate.__module__}.validate", held_up)
    return gate


def ask_during_validation(user, hand_on, path):
    user.click("Train", wait=False)
    user.wait_until(lambda: user.session.validator.is_busy)
    start_report(hand_on, path)
    worker = user.session.exporter
    user.wait_until(lambda: worker.progress == Progress("Waiting for validation"))


def test_a_dark_window_writes_light_figures(user, hand_on, tmp_path):
    column = user.session.work.spec.predictors[0]
    user.session.edit(table_edits.SetCell(column, 0, "1.2345"))
    user.train()
    theme.choose("dark")
    try:
        user.menu("File", "Write Report…")
        user.give_path(path := tmp_path / "report.html")
        assert style.paper().lightness() < 128
    finally:
        theme.choose("system")
    page = lxml.html.parse(path)
    assert page.xpath("//li[contains(., 'by 1 edit')]")
    sources = page.xpath("//img/@src")
    assert len(sources) == 5
    for source in sources:
        image = QImage.fromData(base64.b64decode(source.partition(",")[2]))
        image = image.convertToFormat(QImage.Format.Format_RGBX8888)
        pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)
        assert (pixels.min(axis=2) == 255).mean() > 0.85
        # The title, which is a label with a palette of its own.
        assert (pixels[:90, :, :3].max(axis=2) == 0).sum() > 500


def test_it_waits_for_validation(user, hand_on, gate, tmp_path):
    ask_during_validation(user, hand_on, path := tmp_path / "report.pdf")
    assert not path.exists()
    gate.set()
    user.settle()
    assert path.read_bytes().startswith(b"%PDF")


def test_stop_leaves_the_former_file(user, hand_on, gate, tmp_path):
    (path := tmp_path / "report.docx").write_text("former")
    ask_during_validation(user, hand_on, path)
    user.session.stop()
    user.wait_until(lambda: not user.session.exporter.is_busy)
    gate.set()
    user.settle()
    assert path.read_text() == "former" and "Stopped" in user.notices


def test_results_that_are_out_of_date_are_never_written(user, hand_on, tmp_path):
    user.train()
    start_report(hand_on, path := tmp_path / "report.html")
    user.wait_until(lambda: "Drawing" in str(user.session.exporter.progress))
    user.session.change(seed=5)
    user.settle()
    assert not path.exists() and "set-up changed meanwhile" in user.notices
    ask_to_write_report(hand_on)
    assert user.dialog is None and "Press Train" in user.notices


def test_the_nomogram_is_encoded_off_the_windows_thread(user, tmp_path, monkeypatch):
    threads, png = [], Drawing.png.fget
    noting = property(lambda self: threads.append(current_thread()) or png(self))
    monkeypatch.setattr(Drawing, "png", noting)
    user.open(FILES / "clean.csv")
    user.train()
    user.menu("File", "Save Nomogram…")
    user.give_path(tmp_path / "nomogram.png")
    assert len(threads) == 1 and threads[0] is not main_thread()
    assert (tmp_path / "nomogram.png").read_bytes().startswith(b"\x89PNG")
