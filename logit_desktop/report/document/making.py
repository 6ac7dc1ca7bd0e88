"""From an analysis to the bytes of its report. Import this on the window's thread: it loads Qt."""

from collections.abc import Callable
from functools import partial
from typing import Protocol, TypeVar

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.jobs import Job, Progress
from logit_desktop.report.document.composing import compose
from logit_desktop.report.document.pdf import as_pdf
from logit_desktop.report.drawing import draw

T = TypeVar("T")


class OnWindow(Protocol):
    """Has the window's thread call a function, and yields the progress until it has."""

    def __call__(self, function: Callable[[], T], progress: Progress) -> Job[T]: ...


def _here(function: Callable[[], T], progress: Progress) -> Job[T]:
    yield progress
    return function()


def make_report(analysis: Analysis, suffix: str, on_window: OnWindow = _here) -> Job[bytes]:
    report = yield from compose(analysis)
    drawings = {}
    for number, figure in enumerate(figures := report.figures):
        progress = Progress("Drawing the report's figures", number / len(figures))
        drawings[figure] = yield from on_window(partial(draw, figure.chart), progress)
    # Each of the other two loads a library that the rest have no use for.
    match suffix.lower():
        case ".pdf":
            return (yield from as_pdf(report, drawings))
        case ".docx":
            from logit_desktop.report.document.word import as_word

            return (yield from as_word(report, drawings))
        case _:
            from logit_desktop.report.document.markup import as_html

            return (yield from as_html(report, drawings))
