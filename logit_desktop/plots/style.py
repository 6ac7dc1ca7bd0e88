"""Colours and shapes for classes and runs, and users' text made safe for places that read HTML."""

import html
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from itertools import accumulate, pairwise
from os.path import commonprefix

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontMetrics, QFontMetricsF, QPalette
from PySide6.QtWidgets import QApplication

# After Okabe and Ito's colour-blind-safe set, adjusted to show on both light and dark.
_COLOURS = ("#2b83d6", "#e68a00", "#0fa37f", "#cc79a7", "#d6452c", "#56b4e9", "#8f6be0", "#a39b1f")
_SHAPES = (("o", "●"), ("t1", "▲"), ("s", "■"), ("d", "◆"), ("t", "▼"), ("star", "★"), ("+", "✚"))
NO_ANSWER = "#8a919c"
_INK, _MUTED = QPalette.ColorRole.Text, QPalette.ColorRole.PlaceholderText
_PAPER = QPalette.ColorRole.Base
PRINT_FONTS = ["Arial", "Helvetica", "Liberation Sans", "Nimbus Sans"]
_ON_PAPER = {_INK: "#000000", _MUTED: "#555555", _PAPER: "#ffffff"}
# The blocks that Unicode keeps for scripts that run from right to left.
_LEFTWARD = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
# Such words with what joins them within one name, but not what parts two names.
_LEFTWARD_NAME = re.compile(rf"[{_LEFTWARD}](?:[-_/'\".…\d \u200c\u200d\u2060]*[{_LEFTWARD}])*…?")
_ISOLATE = "\N{RIGHT-TO-LEFT ISOLATE}\\g<0>\N{POP DIRECTIONAL ISOLATE}"
_RIGHTWARD = "\N{LEFT-TO-RIGHT MARK}"
# In letters: a name that is likely to be cut short, and a beginning that is worth dropping.
LONG_NAME, LONG_BEGINNING = 24, 12
_is_printing = ContextVar("is_printing", default=False)


def _themed(role: QPalette.ColorRole, alpha: int = 255) -> QColor:
    made = QColor(_ON_PAPER[role] if is_printing() else QApplication.palette().color(role))
    made.setAlpha(alpha)
    # For `current`. A subclass would be neater, but PySide does not take one for a QColor.
    vars(made)["role"] = role
    return made


def current(drawn: QColor) -> QColor:
    """What a colour has become in the theme that now holds."""
    return faded(drawn, drawn.alpha()) if "role" in vars(drawn) else drawn


@cache
def colour(position: int, alpha: int = 255) -> QColor:
    return faded(QColor(_COLOURS[position % len(_COLOURS)]), alpha)


def faded(solid: QColor, alpha: int) -> QColor:
    if "role" in vars(solid):
        return _themed(vars(solid)["role"], alpha)
    return QColor(solid.red(), solid.green(), solid.blue(), alpha)


def shape(position: int) -> str:
    """pyqtgraph's name for a class's marker."""
    return _SHAPES[position % len(_SHAPES)][0]


def extra_size(position: int) -> int:
    """In pixels: shapes that fill less of their square are drawn larger, to look as large."""
    return {"o": 0, "s": 0, "star": 4}.get(shape(position), 1)


def glyph(position: int) -> str:
    """The same marker as a character."""
    return _SHAPES[position % len(_SHAPES)][1]


@contextmanager
def printing() -> Iterator[None]:
    """Plots that are made and drawn in here are dark on white, whatever the window's theme."""
    before = _is_printing.set(True)
    try:
        yield
    finally:
        _is_printing.reset(before)


def is_printing() -> bool:
    return _is_printing.get()


def ink() -> QColor:
    return _themed(_INK)


def muted() -> QColor:
    return _themed(_MUTED)


def paper() -> QColor:
    return _themed(_PAPER)


def escape(text: str) -> str:
    """The one way for users' text into a label, tooltip, legend or axis title."""
    return as_html(isolated(text))


def as_html(text: str) -> str:
    """For text that leaves the screen, as to the clipboard."""
    return html.escape(text).replace("\n", "<br>")


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so say that it is."""
    return f"<qt>{escape(text)}</qt>" if text else ""


def is_wide(letter: str) -> bool:
    """Chinese, Japanese and Korean letters take the room of two."""
    return unicodedata.east_asian_width(letter) in "WF"


def shortened(text: str, most: int = 32) -> str:
    """A name, to stand among other words in the room of `most` letters."""
    ends = list(accumulate(1 + is_wide(letter) for letter in text[: most + 1]))
    if ends and ends[-1] > most:
        text = text[: sum(end < most for end in ends)] + "…"
    return isolated(text)


def told_apart(names: Sequence[str]) -> list[str]:
    """Long names without the first words that they share, so that cut short they still differ."""
    shared = dict.fromkeys(names, 0)
    for pair in pairwise(sorted(shared)):
        common = commonprefix(pair)  # noqa: RUF071 (these are names, not paths)
        words = common.replace("_", " ").rfind(" ") + 1
        for name in pair:
            shared[name] = max(shared[name], words)
    short = {
        # A bracket stays open, as in "z(…)".
        name: f"{name[: name.rfind('(', 0, count) + 1]}…{name[count:]}"
        if len(name) > LONG_NAME and count >= LONG_BEGINNING
        else name
        for name, count in shared.items()
    }
    # Names that differ only in what would be dropped stay whole.
    is_distinct = len(set(short.values())) == len(short)
    return [short[name] if is_distinct else name for name in names]


def elided(text: str, metrics: QFontMetrics | QFontMetricsF, room: float) -> str:
    """For painting in `room` pixels. The middle goes, since long names often begin alike."""
    part = Qt.TextElideMode.ElideRight if text.startswith("…") else Qt.TextElideMode.ElideMiddle
    return isolated(metrics.elidedText(text, part, int(room)))


def on_two_lines(text: str, metrics: QFontMetrics, room: int) -> str:
    """If it does not fit on one. It is parted at the space that leaves the lines most even."""
    if metrics.horizontalAdvance(text) <= room:
        return text
    partings = [[text[:at], text[at + 1 :]] for at, letter in enumerate(text) if letter == " "]
    lines = min(partings or [[text]], key=lambda lines: max(map(len, lines)))
    return "\n".join(metrics.elidedText(line, Qt.TextElideMode.ElideRight, room) for line in lines)


def isolated(text: str) -> str:
    """Arabic or Hebrew would otherwise pull the words and numbers beside it into its direction.

    For the screen only: the marks are invisible, and would spoil a name that is copied or saved.
    """
    marked, count = _LEFTWARD_NAME.subn(_ISOLATE, text)
    # Qt takes each line's direction from its first letter, even if that is isolated.
    return _RIGHTWARD + marked.replace("\n", f"\n{_RIGHTWARD}") if count else text
