"""From a key pressed in the Predict form to the painted answer. The target is 16 ms.

It needs a display.
"""

import statistics
import time
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.desk import open_table, open_window, pause, settle, write_study
from logit_desktop.analysis.form import typical_case
from logit_desktop.gui.tabs import Tab
from logit_desktop.model.spec import Kind, Shape

KEYS = 12
# A digit after it changes little. One before it brings up a warning, which moves the other fields.
TYPED = "50."
# Rows, amounts, categories, and what the set-up adds to the proposed one.
MODELS = {
    "8 predictors": (500, 6, 2, {}),
    "20, with a spline and an interaction": (
        20_000,
        15,
        5,
        {"shapes": {"x0": Shape.SPLINE}, "interactions": (("x1", "group0"),)},
    ),
    "8, multinomial with 5 classes": (2_000, 7, 1, {"outcome": "group0", "kind": Kind.MULTINOMIAL}),
    "200 predictors": (10_000, 200, 0, {}),
}


def milliseconds_until_painted(act) -> float:
    began = time.perf_counter()
    act()
    # Twice, as the layout asks for the painting.
    for _ in range(2):
        QApplication.processEvents()
    return 1000 * (time.perf_counter() - began)


def time_typing(page, place: int = len(TYPED)) -> tuple[list[float], list[float]]:
    """For each key at this place in the field: the answer, and then the picture that follows it."""
    answers, pictures, field = [], [], page.form.fields["x0"]
    field.setCursorPosition(place)
    for turn in range(KEYS):
        key = Qt.Key.Key_Backspace if turn % 2 else Qt.Key.Key_7
        answers.append(milliseconds_until_painted(partial(QTest.keyClick, field, key)))
        assert page.session.case["x0"] == field.text()
        pictures.append(milliseconds_until_painted(page._present_view))
        pause(0.06)
    return answers, pictures


def main() -> None:
    with open_window() as (window, folder):
        page, session = window.workspace.page(Tab.PREDICT), window.session
        titles = [page.tabs.tabText(place) for place in range(page.tabs.count())]
        print("Medians in ms: the answer (and its 95th percentile), then each picture beneath it")
        print(f"| Model | Answer | With a warning | {' | '.join(titles)} |")
        for name, (rows, numbers, categories, changes) in MODELS.items():
            open_table(window, write_study(folder / "study.csv", rows, numbers, categories))
            predictors = tuple(
                n for n in session.work.table.names if n != changes.get("outcome", "died")
            )
            session.change(**changes, predictors=predictors, classes=())
            session.train(is_watched=False)
            settle(window)
            assert len(session.model.encoder.predictors) >= numbers
            window.show_page(Tab.PREDICT)
            session.type_case(typical_case(session.model) | {"x0": TYPED})
            answers, cells = [], []
            for place in range(len(titles)):
                page.tabs.setCurrentIndex(place)
                pause(0.3)
                taken, pictures = time_typing(page)
                answers += taken
                cells.append(f"{statistics.median(pictures):.0f}")
            slow = statistics.quantiles(answers, n=20)[-1]
            answer = f"{statistics.median(answers):.1f} ({slow:.1f})"
            warned = statistics.median(time_typing(page, 0)[0])
            print(f"| {name} | {answer} | {warned:.1f} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
