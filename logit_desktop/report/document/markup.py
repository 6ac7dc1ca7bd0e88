"""The report as one web page, and the templates that it and the Word tables are filled from."""

from base64 import b64encode

from jinja2 import Environment, PackageLoader, StrictUndefined

from logit_desktop.messages import DISCLAIMER
from logit_desktop.report.document.content import Report
from logit_desktop.report.document.panels import panels

TEMPLATES = Environment(
    loader=PackageLoader("logit_desktop.report.document"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def as_html(report: Report) -> bytes:
    page = TEMPLATES.get_template("report.html").render(
        report=report,
        blocks=[(type(each).__name__, each) for each in report.blocks],
        pictures={figure: b64encode(each.png).decode() for figure, each in report.drawings.items()},
        panels=panels,
        disclaimer=DISCLAIMER,
    )
    return page.encode()
