"""From an analysis to the bytes of its report. Import this on the window's thread: it loads Qt."""

from functools import partial

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.jobs import Job, calling
from logit_desktop.report.document.composing import compose
from logit_desktop.report.document.pdf import as_pdf
from logit_desktop.report.drawing import OnWindow, draw


def make_report(analysis: Analysis, suffix: str, on_window: OnWindow = calling) -> Job[bytes]:
    report = yield from compose(analysis)
    drawings = {}
    for number, figure in enumerate(figures := report.figures):
        drawings[figure] = yield from on_window(
            "Drawing the report's figures", partial(draw, figure.chart), number / len(figures)
        )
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
