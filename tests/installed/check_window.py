import pytest

from logit_desktop.manual_pages import manual_pages
from tests.installed.documents import calculator_parts, report_text
from tests.installed.installation import FILES
from tests.installed.visits import PATIENT, choose_file, predict, save_as, train, visit
from tests.reference import data_file

FLOWER = {"sepal_length": 6.9, "sepal_width": 3.1, "petal_length": 6.0, "petal_width": 2.3}


def test_a_table_becomes_a_model_that_predicts_the_same_when_reopened(installed, desktop):
    data = installed.copy_in(data_file("pima_train"))
    installed.fit(data, "--outcome", "diabetes", "--save", "typed.logit")
    patient = installed.write_table("patient.csv", [PATIENT])
    (probability,) = installed.probabilities("typed.logit", patient)
    answer = (f"{probability:.1%}", "Answer: yes")

    with visit(installed, desktop):
        desktop.wait_for_text("Iris")
        desktop.photograph("start")
        choose_file(desktop, "ctrl+o", "Open", data)
        desktop.wait_for_title("pima_train")
        train(desktop)
        desktop.photograph("training")
        predict(desktop, PATIENT)
        desktop.wait_for_text(*answer)
        desktop.photograph("predict")
        save_as(installed, desktop, "ctrl+m", "Save Model", "clicked.logit")
        save_as(installed, desktop, "ctrl+p", "Write Report", "clicked.docx")
        save_as(installed, desktop, "ctrl+k", "Save Calculator", "clicked.html")
        save_as(installed, desktop, "ctrl+s", "Save Project", "study.logitproj")
    assert "diabetes" in report_text(installed.folder / "clicked.docx")
    installed.logit("calculator", "typed.logit", "--out", "typed.html")
    typed, clicked = (installed.folder / name for name in ("typed.html", "clicked.html"))
    assert calculator_parts(clicked) == calculator_parts(typed)
    assert installed.read_model("clicked.logit") == installed.read_model("typed.logit")

    with visit(installed, desktop, "clicked.logit"):
        desktop.wait_for_title("clicked")
        predict(desktop, PATIENT)
        desktop.wait_for_text(*answer)

    with visit(installed, desktop, "study.logitproj"):
        desktop.wait_for_title("study")
        desktop.press("ctrl+6")
        desktop.wait_for_text(*answer)


def test_f1_opens_the_manual(installed, desktop):
    with visit(installed, desktop):
        desktop.press("F1")
        desktop.wait_for_title("Manual")
        desktop.wait_for_text("Search the manual", manual_pages()["guide.md"].title)
        desktop.photograph("manual")
        desktop.press("Escape")
        desktop.wait_for("the main window", lambda: desktop.title() == "Logit Desktop")


@pytest.mark.parametrize("name", ["plain.xlsx", "value_labels.sav"])
def test_a_file_that_is_read_in_a_child_process_opens(installed, desktop, name):
    with visit(installed, desktop, installed.copy_in(FILES / name)):
        desktop.wait_for_text("creatinine", "Cardiology")


def test_a_sample_from_the_file_menu_classifies_a_flower(installed, desktop):
    with visit(installed, desktop):
        desktop.press("alt+f", "m", "Down", "Return")
        desktop.wait_for_title("Iris")
        train(desktop)
        predict(desktop, FLOWER)
        desktop.wait_for_text("Answer: virginica")
