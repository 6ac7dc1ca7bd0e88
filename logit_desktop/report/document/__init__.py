"""The report: made once as plain data, and written as Word, PDF or HTML.

Importing this loads neither Qt nor the libraries that write, so that a name is checked at once.
"""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from logit_desktop.files import replacing
from logit_desktop.jobs import finish
from logit_desktop.messages import UserError, quoted

if TYPE_CHECKING:
    from logit_desktop.analysis.analysis import Analysis

FORMATS = {".docx": "Word document", ".pdf": "PDF document", ".html": "Web page"}


def check_report_name(path: str | PathLike[str]) -> None:
    if Path(path).suffix.lower() not in FORMATS:
        raise UserError(
            f"A report is written as Word, PDF or HTML, so the name {quoted(Path(path).name)} "
            "must end in .docx, .pdf or .html.",
            code="cannot-write",
        )


def write_report(analysis: "Analysis", path: str | PathLike[str]) -> None:
    """In the format that the name ends in. It needs no display, but must be on the main thread."""
    check_report_name(path)
    from logit_desktop.report.document.making import make_report
    from logit_desktop.report.drawing import ensure_application

    ensure_application()
    content = finish(make_report(analysis, Path(path).suffix))
    with replacing(Path(path)) as file:
        file.write(content)
