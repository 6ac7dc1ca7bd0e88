"""Results laid out for a terminal."""

import textwrap

from logit_desktop.analysis import wording
from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.equation import equation_lines
from logit_desktop.analysis.performance_tables import confusion_tables, performance_table
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.analysis.validation.external import Evaluation
from logit_desktop.analysis.validation.findings import Findings
from logit_desktop.analysis.weight_tables import odds_ratio_table, weight_table
from logit_desktop.cli.reading_flags import as_flags
from logit_desktop.data.unreadable import WHY_LIMITS_COUNT
from logit_desktop.messages import DISCLAIMER, Notice

WIDTH = 100


def result_tables(analysis: Analysis) -> list[ResultTable]:
    return [
        performance_table(analysis),
        *confusion_tables(analysis),
        odds_ratio_table(analysis),
        weight_table(analysis),
    ]


def summary_text(analysis: Analysis, more_tables: list[ResultTable]) -> str:
    found = analysis.validation and Findings.of_training(analysis, analysis.validation)
    paragraphs = [
        wording.headline(analysis),
        *([found.verdict] if found else []),
        f"{wording.basis(analysis)} Training: {wording.ending(analysis.attempt)}.",
        *(f"Note: {notice_text(notice)}" for notice in analysis.notices),
    ]
    parts = [
        *map(_wrapped, paragraphs),
        *map(_table_text, result_tables(analysis)),
        *map(_table_text, [*found.figure_tables, *found.answer_tables] if found else []),
        *map(_table_text, more_tables),
        "\n".join(["Equation", *equation_lines(analysis.model)]),
        DISCLAIMER,
    ]
    return "\n\n".join(parts)


def evaluation_text(evaluation: Evaluation) -> str:
    found = Findings.of_evaluation(evaluation)
    paragraphs = [
        found.verdict,
        wording.rule(evaluation.model),
        *(f"Note: {notice_text(notice)}" for notice in evaluation.notices),
    ]
    tables = map(_table_text, [*found.figure_tables, *found.answer_tables, found.confusion])
    return "\n\n".join([*map(_wrapped, paragraphs), *tables, DISCLAIMER])


def notice_text(notice: Notice) -> str:
    hints = [
        f" [{remedy.label}: {flags}]"
        for remedy in notice.remedies
        if remedy.target == "reading" and (flags := as_flags(remedy))
    ]
    if notice.message.endswith(WHY_LIMITS_COUNT):
        hints.insert(0, " [Use the limit: --limits limit] [Use half for <: --limits half]")
    return notice.message + "".join(hints)


def _wrapped(text: str) -> str:
    return textwrap.fill(text, WIDTH, break_on_hyphens=False, break_long_words=False)


def _table_text(table: ResultTable) -> str:
    rows = [table.headers, *table.rows] if table.rows else []
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  "
        + "  ".join(
            cell.ljust(width) if place < table.word_columns else cell.rjust(width)
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in rows
    ]
    return "\n".join(filter(None, [table.title, *lines, _wrapped(table.note)]))
