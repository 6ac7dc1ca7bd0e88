from contextlib import contextmanager

import pytest

from tests.installed.desktop import new_desktop, running
from tests.installed.installation import FILES, PATIENCE_SECONDS
from tests.reference import data_file

PATIENT = {"npreg": 2, "glu": 168, "bp": 74, "skin": 31, "bmi": 36.5, "ped": 0.6, "age": 45}
FLOWER = {"sepal_length": 6.9, "sepal_width": 3.1, "petal_length": 6.0, "petal_width": 2.3}


@pytest.fixture
def desktop(tmp_path):
    with new_desktop(tmp_path) as desktop:
        yield desktop


@contextmanager
def window(installed, desktop, *arguments):
    """One visit, which must end with Ctrl+Q, status 0 and no complaint."""
    environment = installed.environment | desktop.for_programs
    output = installed.home / "output.txt"
    command = [installed.window, *arguments]
    with (
        output.open("w") as file,
        running(command, cwd=installed.home, env=environment, stdout=file, stderr=file) as program,
    ):
        try:
            desktop.wait_for(
                "the window", lambda: program.poll() is not None or "Logit" in desktop.title()
            )
            assert program.poll() is None
            yield
            desktop.press("ctrl+q")
            assert program.wait(PATIENCE_SECONDS) == 0
        finally:
            reports = (path for path in (output, installed.error_log) if path.exists())
            complaints = "".join(path.read_text(encoding="utf-8") for path in reports)
            assert not complaints, complaints


def choose_file(desktop, keys, dialog, name):
    desktop.press(keys)
    desktop.wait_for_title(dialog)
    desktop.press("ctrl+a")
    desktop.type(name)
    desktop.press("Return")


def train(desktop):
    desktop.press("F5")
    # The status bar gives the AUC only when training and validation have both finished.
    desktop.wait_for_text("always answering", "AUC")


def predict(desktop, case):
    desktop.press("ctrl+6")
    desktop.type("\t".join(map(str, case.values())))


def test_a_table_becomes_a_model_that_predicts_the_same_when_reopened(installed, desktop):
    data = installed.copy_in(data_file("pima_train"))
    installed.fit(data, "--outcome", "diabetes", "--save", "typed.logit")
    patient = installed.write_table("patient.csv", [PATIENT])
    (probability,) = installed.probabilities("typed.logit", patient)
    answer = (f"{probability:.1%}", "Answer: yes")

    with window(installed, desktop):
        choose_file(desktop, "ctrl+o", "Open", data)
        desktop.wait_for_title("pima_train")
        train(desktop)
        predict(desktop, PATIENT)
        desktop.wait_for_text(*answer)
        choose_file(desktop, "ctrl+m", "Save Model", "clicked.logit")
        desktop.wait_for("the model file", (installed.home / "clicked.logit").exists)
        desktop.wait_for_title("pima_train")
    assert installed.read_model("clicked.logit") == installed.read_model("typed.logit")

    with window(installed, desktop, "clicked.logit"):
        desktop.wait_for_title("clicked")
        predict(desktop, PATIENT)
        desktop.wait_for_text(*answer)


@pytest.mark.parametrize("name", ["plain.xlsx", "value_labels.sav"])
def test_a_file_that_is_read_in_a_child_process_opens(installed, desktop, name):
    with window(installed, desktop, installed.copy_in(FILES / name)):
        desktop.wait_for_text("creatinine", "Cardiology")


def test_a_sample_from_the_file_menu_classifies_a_flower(installed, desktop):
    with window(installed, desktop):
        desktop.press("alt+f", "m", "Down", "Return")
        desktop.wait_for_title("Iris")
        train(desktop)
        predict(desktop, FLOWER)
        desktop.wait_for_text("Answer: virginica")
