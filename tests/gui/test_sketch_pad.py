import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.gui.user import LEFT


@pytest.fixture
def pad(user):
    user.click("Sketch pad")
    return user.dialog.plot


def place(user, pad, *points, keys=Qt.KeyboardModifier.NoModifier):
    for point in points:
        QTest.mouseClick(pad.canvas.viewport(), LEFT, keys, pad.pixel_of(*point).toPoint())
    user.settle()


def test_the_boundary_follows_clicks_and_drags(user, pad):
    place(user, pad, (1, 2), (2, 8), (3, 5), (2, 4))
    assert "two classes" in user.text
    user.click("Class B")
    place(user, pad, (8, 1), (9, 9), (7, 5), (8, 6))
    assert "Right for 8 of 8" in user.text

    viewport = pad.canvas.viewport()
    QTest.mousePress(viewport, LEFT, pos=pad.pixel_of(2, 4).toPoint())
    QTest.mouseMove(viewport, pad.pixel_of(8, 4).toPoint())
    user.settle()
    assert "Right for 7 of 8" in user.text
    QTest.mouseRelease(viewport, LEFT, pos=pad.pixel_of(8, 4).toPoint())
    place(user, pad, (8, 4), keys=Qt.KeyboardModifier.ShiftModifier)
    assert "Right for 7 of 7" in user.text


def test_a_ring_needs_the_squares(user, pad):
    def right():
        return int(user.dialog.summary.text().split()[2])

    user.click("A ring")
    assert right() < 0.75 * len(pad.dots)
    user.click("Add squares")
    assert right() > 0.9 * len(pad.dots)


def test_points_can_be_placed_by_keyboard(user, pad):
    for keys in ("Space", "Right", "B", "Right", "Right", "Right", "Space", "Shift+Up"):
        user.press(keys)
    assert [(dot.x, dot.y, dot.group) for dot in pad.dots] == [(5, 5, 0), (6, 5.25, 1)]
