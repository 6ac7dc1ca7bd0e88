"""The report as one web page, and the templates that it and the Word tables are filled from."""

from base64 import b64encode

from jinja2 import Environment, PackageLoader, StrictUndefined

from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import DISCLAIMER
from logit_desktop.report.document.content import Figure, Report
from logit_desktop.report.document.panels import panels
from logit_desktop.report.drawing import Drawings

TEMPLATES = Environment(
    loader=PackageLoader("logit_desktop.report.document"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def as_html(report: Report, drawings: Drawings) -> Job[bytes]:
    pictures = dict[Figure, str]()
    for figure, drawing in drawings.items():
        yield Progress("Writing the report", len(pictures) / len(drawings))
        pictures[figure] = b64encode(drawing.png).decode()
    page = TEMPLATES.get_template("report.html").render(
        report=report,
        blocks=[(type(each).__name__, each) for each in report.blocks],
        drawings=drawings,
        pictures=pictures,
        panels=panels,
        disclaimer=DISCLAIMER,
    )
    return page.encode()
