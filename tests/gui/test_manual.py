import pytest
from PySide6.QtCore import QPoint, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QListWidget

from logit_desktop.gui.dialogs.manual import ManualWindow
from tests.reference import data_file


def manual_for(user):
    user.press("F1")
    return user.window.findChild(ManualWindow)


def title_of(manual):
    return manual.text.toPlainText().partition("\n")[0]


def test_f1_opens_the_page_that_fits(user):
    assert title_of(manual_for(user)) == "Getting started"
    user.open(data_file("iris"))
    for tab, title in {
        "Data": "Looking at and correcting your data",
        "Training": "Seeing how it learns",
        "Results": "Reading the Results page",
        "Validation": "Validation",
        "Classes": "Outcomes with three or more classes",
        "Predict": "Predicting for a new patient",
    }.items():
        user.tab(tab)
        assert title_of(manual_for(user)) == title
    user.find("Outcome").setFocus()
    assert title_of(manual_for(user)) == "Setting up the model"


@pytest.mark.parametrize("link", ["methods.md#validation", "https://example.org/methods.md"])
def test_links_lead_to_headings_and_never_out(user, link):
    manual = manual_for(user)
    manual.text.anchorClicked.emit(QUrl(link))
    top = manual.text.cursorForPosition(manual.text.viewport().rect().topLeft() + QPoint(40, 30))
    assert top.block().text() == ("Getting started" if "https" in link else "Validation")


def test_searching_narrows_the_pages_and_marks_the_words(user):
    manual = manual_for(user)
    QTest.keyClicks(manual.findChild(QLineEdit), "sketch pad")
    pages = manual.findChild(QListWidget)
    shown = [pages.item(n).text() for n in range(pages.count()) if not pages.isRowHidden(n)]
    assert "Seeing how it learns" in shown and "Validation" not in shown
    assert manual.text.textCursor().selectedText().lower() == "sketch pad"
