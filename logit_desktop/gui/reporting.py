"""Writing a report from the window: the worker does all of it but draw the figures."""

import time
from dataclasses import replace
from functools import partial
from pathlib import Path

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.files import replacing
from logit_desktop.gui.dialogs.asking import file_kind
from logit_desktop.gui.editing import corrections_of
from logit_desktop.gui.errands import FRAME_SECONDS
from logit_desktop.gui.hand_on import HandOn
from logit_desktop.gui.session import Session
from logit_desktop.gui.work import Work
from logit_desktop.jobs import Job
from logit_desktop.messages import Notice, UserError
from logit_desktop.report.document import FORMATS, check_report_name
from logit_desktop.report.document.cleaning import cleaning_notices

NOT_TRAINED = Notice(
    "no-results",
    "A report needs results that match the table and the set-up. Press Train, and then ask for "
    "the report again.",
    severity="error",
)


def ask_to_write_report(hand_on: HandOn) -> None:
    if hand_on.session.analysis is None:
        hand_on.session.refuse(NOT_TRAINED)
        return
    kinds = [file_kind(name, [suffix]) for suffix, name in FORMATS.items()]
    hand_on.ask_where("Write Report", " report.docx", kinds, partial(start_report, hand_on))


def start_report(hand_on: HandOn, path: Path) -> None:
    check_report_name(path)
    # Late, as it loads the plots, and here, as only this thread may.
    from logit_desktop.report.document.making import make_report

    session, errands = hand_on.session, hand_on.errands
    asked = session.analysis
    if asked is None:
        session.refuse(NOT_TRAINED)
        return

    def writing() -> Job[None]:
        settled = partial(_settled, session, asked)
        while (analysis := (yield from errands.run("Waiting for validation", settled))) is None:
            time.sleep(FRAME_SECONDS)
        content = yield from make_report(analysis, path.suffix, errands.run)
        yield from errands.run("Writing the report", settled)
        with replacing(path) as file:
            file.write(content)

    session.export(writing(), lambda _: hand_on.announce(f"Wrote the report to {path.name}"))


def _settled(session: Session, asked: Analysis) -> Analysis | None:
    """The results that were asked about, once no validation is under way for them."""
    analysis, work = session.analysis, session.work
    if not (work and analysis and analysis.table is asked.table and analysis.spec == asked.spec):
        raise UserError(
            "No report was written, because the table or the set-up changed meanwhile.",
            code="out-of-date",
        )
    if session.validator.is_busy or session.is_training:
        return None
    return replace(analysis, earlier_notices=_about_the_table(work))


def _about_the_table(work: Work) -> tuple[Notice, ...]:
    used = work.spec.outcome, *work.spec.predictors
    return *work.notices, *cleaning_notices(work.table, work.edits, corrections_of(work), used)
