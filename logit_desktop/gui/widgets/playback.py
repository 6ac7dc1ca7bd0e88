"""Play, pause, step and scrub through the frames of a recording."""

from collections.abc import Callable

from PySide6.QtCore import QElapsedTimer, QPointF, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QSlider, QToolButton, QWidget

from logit_desktop.gui.widgets.basic import label, row
from logit_desktop.gui.widgets.fields import Choice, describe

FRAME_MS = 30
REPLAY_SECONDS = 1.0
PLAY_SECONDS = 6.0
SLOWEST_FRAMES_A_SECOND = 2.0
SPEEDS = {0.1: "0.1 ×", 0.3: "0.3 ×", 1.0: "1 ×", 3.0: "3 ×", 10.0: "10 ×"}

# Outlines in a square from −1 to 1. Fonts draw these signs unevenly, or as emoji.
Sign = list[list[tuple[float, float]]]


def _bar(left: float, right: float) -> list[tuple[float, float]]:
    return [(left, -0.8), (right, -0.8), (right, 0.8), (left, 0.8)]


def _mirrored(sign: Sign) -> Sign:
    return [[(-across, up) for across, up in outline] for outline in sign]


_PLAY: Sign = [[(-0.7, -1), (1, 0), (-0.7, 1)]]
_PAUSE: Sign = [_bar(-0.75, -0.2), _bar(0.2, 0.75)]
_LAST: Sign = [[(-0.8, -0.8), (0.4, 0), (-0.8, 0.8)], _bar(0.45, 0.8)]
_NEXT: Sign = [[(-0.5, -0.8), (0.6, 0), (-0.5, 0.8), (-0.5, 0.4), (0.05, 0), (-0.5, -0.4)]]


class _SignButton(QToolButton):
    def __init__(self, name: str, sign: Sign, action: Callable[[], object]) -> None:
        super().__init__(autoRaise=True)
        describe(self, name, name)
        self.sign = sign
        self.setFixedSize(26, 24)
        self.clicked.connect(lambda: action())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(self.width() / 2, self.height() / 2)
            painter.scale(6.5, 6.5)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self.palette().buttonText())
            for outline in self.sign:
                painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in outline]))


class PlaybackBar(QWidget):
    moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(0)
        self.slider.setAccessibleName("Moment of training")
        self.slider.valueChanged.connect(self._scrub)
        self.caption = label(role="muted")
        # Fixed, or each new text would have the whole page laid out again.
        self.caption.setFixedSize(self.fontMetrics().size(0, "step 1,000,000 of 1,000,000"))
        self._play = _SignButton("Play or pause", _PLAY, self.toggle)
        self._speed = Choice("Speed", lambda _: self._change_speed(), "How fast it plays.")
        self._speed.setMinimumContentsLength(3)
        self._speed.present(SPEEDS, 1.0)
        previous = _SignButton("Step back", _mirrored(_NEXT), lambda: self._go(self.frame - 1))
        following = _SignButton("Step forward", _NEXT, lambda: self._go(self.frame + 1))
        previous.setAutoRepeat(True)
        following.setAutoRepeat(True)
        first = _SignButton("First step", _mirrored(_LAST), lambda: self._go(0))
        last = _SignButton("Last step", _LAST, lambda: self._go(self.slider.maximum()))
        buttons = row(first, previous, self._play, following, last, spacing=0)
        self.setLayout(row(buttons, (self.slider, 1), self.caption, self._speed))
        self._timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._advance)
        self._clock = QElapsedTimer()
        self._first_frame, self._frames_a_second, self._is_replay = 0, 0.0, False

    @property
    def frame(self) -> int:
        return self.slider.value()

    @property
    def is_playing(self) -> bool:
        return self._timer.isActive()

    def show_last_of(self, frames: int) -> None:
        self.pause()
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(frames - 1)
            self.slider.setValue(frames - 1)

    def replay(self) -> None:
        """All of it in about a second, for a run that was too fast to see."""
        self._run(0, self.slider.maximum() / REPLAY_SECONDS, is_replay=True)

    def toggle(self) -> None:
        if self.is_playing:
            self.pause()
        else:
            self._run(self.frame if self.frame < self.slider.maximum() else 0, self._pace())

    def pause(self) -> None:
        self._timer.stop()
        self._play.sign = _PLAY
        self._play.update()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.is_playing:
            self._go(self.slider.maximum() if self._is_replay else self.frame)

    def _pace(self) -> float:
        usual = max(self.slider.maximum() / PLAY_SECONDS, SLOWEST_FRAMES_A_SECOND)
        return usual * float(self._speed.value)

    def _change_speed(self) -> None:
        if self.is_playing:
            self._run(self.frame, self._pace())

    def _run(self, first_frame: int, frames_a_second: float, is_replay: bool = False) -> None:
        self._first_frame, self._frames_a_second = first_frame, frames_a_second
        self._is_replay = is_replay
        self._play.sign = _PAUSE
        self._play.update()
        self._clock.start()
        self._timer.start()
        self._advance()

    def _advance(self) -> None:
        frame = self._first_frame + int(self._frames_a_second * self._clock.elapsed() / 1000)
        if frame >= self.slider.maximum():
            self.pause()
        if frame != self.frame:
            with QSignalBlocker(self.slider):
                self.slider.setValue(frame)
            self.moved.emit()

    def _go(self, frame: int) -> None:
        self.pause()
        self.slider.setValue(frame)

    def _scrub(self) -> None:
        self.pause()
        self.moved.emit()
