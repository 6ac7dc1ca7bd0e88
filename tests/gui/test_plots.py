import gc
import weakref

import numpy as np
import pytest
from PySide6.QtGui import QColor

from logit_desktop.gui import theme
from logit_desktop.gui.widgets.manual_text import ManualText
from logit_desktop.plots import style
from logit_desktop.plots.figure import Figure
from logit_desktop.plots.ink import Line, bars
from tests.gui.user import pixels_of


@pytest.fixture
def figure(app, qtbot):
    theme.choose("light")
    qtbot.addWidget(made := Figure("Plot"))
    made.resize(400, 240)
    made.set_ranges((0, 1), (0, 1))
    made.show()
    yield made
    theme.choose("system")


def test_what_a_plot_has_drawn_takes_the_colours_of_a_new_theme(figure):
    figure.ink.draw([Line(np.array([0.0, 1.0]), np.full(2, 0.5), style.ink(), 10)])
    figure.set_heading("Plot", [("●", style.muted(), "rows")])
    assert pixels_of(figure.canvas, QColor(theme.LIGHT.ink), 3) > 2000
    theme.choose("dark")
    assert pixels_of(figure.canvas, QColor(theme.DARK.ink), 3) > 2000
    assert theme.DARK.muted in figure.heading.text()


def test_a_line_is_as_thick_on_a_screen_with_twice_the_dots(figure):
    figure.ink.draw([Line(np.array([0.0, 1.0]), np.full(2, 0.5), style.colour(0), 4)])
    image = figure.picture().toImage()
    down = [image.pixelColor(image.width() // 2, y) for y in range(image.height())]
    assert down.count(style.colour(0)) in (7, 8)


def test_the_manuals_links_take_the_colour_of_a_new_theme(figure, user):
    theme.choose("light")
    user.press("F1")
    text = user.window.findChild(ManualText)
    theme.choose("dark")
    assert theme.DARK.link in text.toHtml() and theme.LIGHT.link not in text.toHtml()


def test_bars_cover_their_share_of_the_plot(figure):
    left = np.array([0.0, 0.5])
    figure.ink.draw([bars(left, left + 0.25, 0, np.array([0.4, 0.8]), style.colour(0))])
    covered = pixels_of(figure.canvas, style.colour(0))
    assert covered / (figure.view.width() * figure.view.height()) == pytest.approx(0.3, abs=0.02)


def test_a_long_axis_title_stays_in_the_picture_and_returns_with_room(figure, qtbot):
    title = "Serum creatinine on the day of admission to hospital (mg/dL)"
    figure.set_axis_titles("", title)
    axis = figure.plot.getAxis("left")
    qtbot.waitUntil(lambda: axis.labelText.endswith("(mg/dL)"))
    assert "…" in axis.labelText and axis.label.boundingRect().width() < figure.canvas.height()
    figure.resize(400, 700)
    qtbot.waitUntil(lambda: axis.labelText == title)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("creatine", "creatine"),
        ("creatinine", "creatin…"),
        ("空腹血糖", "空腹血糖"),
        ("空腹血糖值", "空腹血…"),
        ("ضغط", "\N{LRM}\N{RLI}ضغط\N{PDI}"),
    ],
)
def test_a_name_is_shortened_by_the_room_that_it_takes(name, shown):
    assert style.shortened(name, 8) == shown


def test_the_training_and_classes_pages_let_go_of_a_closed_study(user):
    user.click("Iris flowers")
    user.train()
    for tab in ("Cost surface", "Sigmoid", "Classes", "Data"):
        user.tab(tab)
    attempt = user.session.latest.attempt
    held = [weakref.ref(each) for each in (attempt.problem, attempt.class_runs[0].run)]
    del attempt
    user.menu("File", "Open a Sample", "Kidney patients")
    gc.collect()
    assert [each() for each in held] == [None, None]
