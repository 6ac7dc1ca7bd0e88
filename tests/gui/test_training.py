import numpy as np
import pytest
from PySide6.QtCore import QThread
from PySide6.QtWidgets import QApplication

from logit_desktop.engine import OPTIMIZERS
from logit_desktop.gui.widgets.playback import PlaybackBar
from logit_desktop.model.spec import Kind, Normalization, Penalty, Split
from logit_desktop.plots import style
from logit_desktop.samples.catalog import LESSONS
from tests.gui.user import pixels_of
from tests.reference import data_file


def start_a_long_run(user):
    user.click("Pima diabetes")
    user.choose("Optimizer", "Gradient descent")
    user.type("Learning rate", "0.000001")
    user.type("Step limit", "100000000")
    user.press("F5", wait=False)
    user.wait_until(lambda: user.session.attempts and user.session.attempts[0].steps > 500)


def test_a_long_run_draws_live_and_stop_keeps_what_it_has(user):
    start_a_long_run(user)
    (playback,) = user.all(PlaybackBar)
    seen = playback.caption.text()
    user.wait_until(lambda: playback.caption.text() != seen)
    assert pixels_of(user.find("Cost history").canvas, style.colour(0), 90) > 100
    assert not user.find("Train").isEnabled()
    user.click("Stop")
    assert "was stopped" in user.notices and "above the optimum" in user.notices
    user.click("Finish it exactly")
    assert "converged" in user.text and "stopped" not in user.notices


def test_closing_during_training_ends_the_thread(user):
    start_a_long_run(user)
    threads = [each for each in user.window.findChildren(QThread) if each.isRunning()]
    user.window.close()
    user.discard()
    assert threads and not user.window.isVisible()
    assert not any(each.isRunning() for each in threads)


def test_opening_something_else_during_training_leaves_no_result_behind(user):
    start_a_long_run(user)
    # The run goes on behind the question, so there is no waiting for it to settle.
    user.menu("File", "Open a Sample", "Iris flowers", wait=False)
    user.wait_until(lambda: user.dialog)
    user.discard()
    user.tab("Results")
    assert "Press Train" in user.text


def test_a_set_up_changed_during_training_makes_its_result_out_of_date(user):
    start_a_long_run(user)
    user.session.change(seed=5)
    user.press("Esc")
    assert "out of date" in user.notices and user.session.model is None


def test_a_fast_run_has_its_results_at_once_and_is_then_replayed(user):
    user.click("Kidney patients")
    user.click("Train", wait=False)
    user.wait_until(lambda: "Right for" in user.text)
    (playback,) = user.all(PlaybackBar)
    assert playback.is_playing and playback.frame < playback.slider.maximum()
    user.watch_to_the_end()
    assert playback.frame == playback.slider.maximum()


def test_every_plot_follows_the_playback_bar(user):
    user.menu("Lessons", "Thirty kidney patients")
    user.click("Start")
    user.choose("Plots", "All plots")
    for view, name in [
        ("Weights",) * 2,
        ("Cost surface",) * 2,
        ("Sigmoid",) * 2,
        ("Weights", "Training rows"),
        ("Weights", "Cost history"),
    ]:
        user.tab(view)
        user.click("Last step")
        last = user.find(name).grab().toImage()
        user.click("First step")
        assert "step 0 of" in user.text
        assert user.find(name).grab().toImage() != last
    user.click("Step forward")
    user.click("Step forward")
    user.click("Step back")
    assert "step 1 of" in user.text
    user.tab("Cost surface")
    moves = ("expanded", "reflected", "contracted", "random", "shrunk")
    assert any(move in user.find("Cost surface").heading.text() for move in moves)
    user.choose("Speed", "10 ×")
    user.click("Play or pause")
    user.watch_to_the_end()
    assert f"step {user.session.analysis.attempt.steps} of" in user.text


def test_each_optimizer_shows_its_own_settings_and_trains(user):
    user.click("Kidney patients")
    for optimizer in list(OPTIMIZERS.values())[1:]:
        user.choose("Optimizer", optimizer.label)
        assert optimizer.summary in user.text
        assert ("Learning rate" in user.text) == any(s.name == "rate" for s in optimizer.settings)
        user.type("Step limit", "3")
        user.press("F5")
        user.tab("Cost surface")
        assert "step limit after 3 steps" in user.text


def test_a_wrong_setting_is_named_and_nothing_trains(user):
    user.click("Kidney patients")
    user.choose("Optimizer", "Gradient descent")
    user.type("Learning rate", "fast")
    user.press("F5")
    assert user.notices.startswith("Learning rate: Type a number")
    assert user.session.attempts == ()


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.title)
def test_a_lesson_says_what_to_watch_and_runs(user, lesson):
    user.menu("Lessons", lesson.title)
    assert lesson.watch in user.notices
    user.click("Start")
    assert "Right for" in user.text
    assert lesson.watch in user.text


def test_a_lesson_does_not_inherit_the_last_ones_plots(user):
    user.menu("Lessons", "Thirty kidney patients")
    user.click("Start")
    user.choose("Up the cost plot", "Log distance from the optimum")
    user.menu("Lessons", "Slow descent")
    user.click("Start")
    assert user.find("Cost history").plot.getAxis("left").labelText == "Cross-entropy"
    assert user.find("Weights") and user.find("Training rows")


def test_fewer_plots_are_larger_and_a_race_keeps_its_table(user):
    user.menu("Lessons", "Thirty kidney patients")
    user.click("Start")
    large = user.find("Cost surface").size()
    user.choose("Plots", "All plots")
    small, narrow = user.find("Cost surface").size(), user.find("Training rows").width()
    assert large.height() > 1.8 * small.height() and large.width() > 1.3 * small.width()
    user.choose("Plots", "Boundary")
    assert user.find("Training rows").width() > 1.5 * narrow
    user.click("Race…")
    user.click("Start the Race")
    for plots in ("Cost and weights", "All plots", "Boundary"):
        user.choose("Plots", plots)
        assert len(user.table("Race")) == 4
    assert max(attempt.steps for attempt in user.session.attempts) == 100


@pytest.mark.parametrize(
    ("title", "cause", "mend"),
    [
        ("Rate too high", "learning rate is too high", "Lower the rate"),
        ("No normalization", "Without normalization", "Normalize"),
        ("Perfect separation", "(separation)", "Use Firth's method"),
    ],
)
def test_a_failing_lesson_explains_itself_and_its_button_mends_it(user, title, cause, mend):
    user.menu("Lessons", "When Training Fails", title)
    user.click("Start")
    assert cause in user.notices
    buttons = user.window.workspace.notices.alerts[0].buttons
    user.click(next(each.text for each in buttons if each.text.startswith(mend)))
    assert {each.severity for each in user.session.analysis.training_notices} <= {"info"}


def test_a_race_shares_one_plot_and_any_finisher_can_become_the_model(user):
    user.click("Pima diabetes")
    user.click("Race…")
    for name in ("Smooth stochastic descent", "Nelder-Mead"):
        user.click(name)
    user.type("Learning rates of gd", "0.05 100")
    user.type("Step limits of gd", "30")
    user.click("Start the Race")
    user.watch_to_the_end()
    rows = user.table("Race")
    assert [row[:2] for row in rows] == [
        ["newton", "converged"],
        ["gd, rate 0.05", "step limit"],
        ["gd, rate 100", "diverged"],
    ]
    for measure in ("passes", "seconds", "steps"):
        user.choose("Along the cost plot", measure)
        user.choose("Up the cost plot", "Log distance from the optimum")
        assert all(
            pixels_of(user.find("Cost history").canvas, style.colour(c)) > 20 for c in range(3)
        )
    user.click_cell(user.find("Race"), 1)
    user.click("Use This Model")
    assert user.find("Learning rate").text() == "0.05"
    user.tab("Results")
    assert f"({round(float(rows[1][3].removesuffix(' %')))} %)" in user.find("Summary").text()


def test_a_race_with_a_bad_rate_says_so_and_waits(user):
    user.click("Pima diabetes")
    user.press("F6")
    user.type("Learning rates of gd", "0.1 -1")
    user.click("Start the Race")
    assert "Learning rate must be" in user.text and user.session.attempts == ()


def test_an_update_moves_the_model_and_withdraws_its_intervals(user, write_csv):
    user.click("Kidney patients")
    user.train()
    user.tab("Predict")
    user.click("Typical")
    assert "95 % interval" in user.text
    before = user.session.model.predict(user.session.case).probability
    case = {name: [value] * 40 for name, value in user.session.case.items()}
    user.menu("Model", "Update with New Rows…")
    user.give_path(write_csv(case | {"died": ["yes"] * 40}))
    user.watch_to_the_end()
    assert "row 40 of 40" in user.text and len(user.table("Accuracy")) == 2
    user.click("Use the Updated Model")
    assert user.session.model.predict(user.session.case).probability > before
    assert "95 % interval" not in user.text and "withdrawn" in user.notices
    user.press("Ctrl+Z")
    assert "95 % interval" in user.text


def test_a_plot_copies_as_a_picture(user):
    user.click("Kidney patients")
    user.train()
    user.watch_to_the_end()
    plot = user.find("Training rows")
    plot.setFocus()
    user.press("Ctrl+C")
    image = QApplication.clipboard().image()
    assert image.width() == 2 * plot.width()
    assert len(np.unique(np.frombuffer(image.constBits(), np.uint32))) > 100


def test_a_run_that_starts_at_an_infinite_cost_is_drawn(user):
    user.open(data_file("birthwt"))
    user.session.change(
        outcome="race",
        kind=Kind.MULTINOMIAL,
        classes=(),
        predictors=("bwt", "age"),
        normalization=Normalization.NONE,
        penalty=Penalty.FIRTH,
        optimizer="newton",
        settings={"start": "ones"},
        folds=0,
        split=Split.NONE,
    )
    user.train()
    user.watch_to_the_end()
    assert user.session.attempts[0].class_runs[0].run.history()[0].step.cost == np.inf
    assert pixels_of(user.find("Cost history").canvas, style.colour(0)) > 50
