"""Long names, and names that run from right to left."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextLayout
from PySide6.QtWidgets import QApplication, QListWidget

from logit_desktop.gui.widgets.basic import label
from logit_desktop.gui.widgets.clipboard import clipping_of
from logit_desktop.gui.widgets.table_card import ResultView
from logit_desktop.plots.style import told_apart

SHARED = "Window glass of buildings,"
CLASSES = [f"{SHARED} {how} by the float process" for how in ("made", "not made", "remade")]
CLASSES += ["Стекло автомобильных фар и фонарей", "زجاج نوافذ السيارات", "餐具玻璃（碗、盘、杯子）"]


@pytest.fixture
def opened(user, tmp_path):
    random = np.random.default_rng(0)
    rows = [f'{random.normal(at % 6, 2):.2f},"{CLASSES[at % 6]}"' for at in range(240)]
    path = tmp_path / "glass.csv"
    path.write_text("\n".join(["sodium,type of glass found at the scene", *rows]), encoding="utf-8")
    user.open(path)
    return user


def test_names_and_values_stay_in_their_order_among_arabic_and_hebrew(app):
    shown = label("العمر = 58, גיל האם = 31 and sex = ذكر")
    layout = QTextLayout(text := shown.text(), shown.font())
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()

    def across(part):
        return line.cursorToX(text.index(part) + 1)[0]

    places = [across(part) for part in ("العمر", "58", "האם", "גיל", "31", "sex", "ذكر")]
    assert places == sorted(places)


def test_a_copied_name_has_no_marks_of_direction(app):
    clipping = clipping_of([["العمر"]])
    assert clipping.text == "العمر\n" and "<th>العمر</th>" in clipping.html


def test_long_names_lose_only_the_first_words_that_they_share():
    assert told_apart([*CLASSES[:2], CLASSES[3]]) == [
        "…made by the float process",
        "…not made by the float process",
        CLASSES[3],
    ]
    assert told_apart([f"z({name})" for name in CLASSES[:2]])[0] == "z(…made by the float process)"
    short = ["gene_expression_1", "gene_expression_2"]
    crossed = [f"{who} blood pressure, {when}" for who in ("Upper", "Lower") for when in "AB"]
    assert (told_apart(short), told_apart(crossed)) == (short, crossed)


def test_every_count_of_a_confusion_matrix_is_in_view(opened):
    opened.train()
    opened.tab("Results")
    view = opened.find("Confusion matrix, training rows", ResultView)
    assert view.horizontalHeader().length() <= view.viewport().width()
    view.copy()
    assert CLASSES[1] in QApplication.clipboard().text().splitlines()[0]


def test_a_heading_takes_two_lines_before_it_loses_a_word(user):
    user.click("Iris flowers")
    user.train()
    user.tab("Predict")
    user.click("Typical")
    user.click("Keep")
    model = user.find("Kept cases", ResultView).model()
    headings = [model.headerData(at, Qt.Orientation.Horizontal) for at in (4, 5)]
    assert [" ".join(each.split()) for each in headings] == [
        "Sepal length (cm)",
        "Sepal width (cm)",
    ]


def test_a_choice_that_does_not_fit_says_so(opened):
    assert "…" in opened.find("Outcome").shown_text
    assert opened.find("Normalization").shown_text == "Gaussian"


def test_classes_are_put_in_order_with_the_keyboard(opened):
    opened.choose("Event", "Ordered (ordinal)")
    view = opened.find("Classes in order", QListWidget)
    first, second, third, *others = (view.item(at).text() for at in range(view.count()))
    for keys in ("Ctrl+Up", "Ctrl+Down", "Ctrl+Down", "Return"):
        opened.press(keys)
    assert opened.session.work.spec.classes == (second, third, first, *others)
