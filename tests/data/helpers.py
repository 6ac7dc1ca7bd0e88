"""Short ways to read a table and to look at the result."""

from dataclasses import replace
from pathlib import Path

import pytest
import xlsxwriter

from logit_desktop.data.options import ReadOptions
from logit_desktop.data.reading import PastedText, read_table
from logit_desktop.jobs import finish
from logit_desktop.messages import UserError

FILES = Path(__file__).parent / "files"


def source_of(text_or_path):
    return PastedText(text_or_path) if isinstance(text_or_path, str) else text_or_path


def read(source, **options):
    return finish(read_table(source_of(source), ReadOptions(**options)))


def refusal(source, **options):
    with pytest.raises(UserError) as caught:
        read(source, **options)
    return caught.value.notice


def remedied(reading, code, choice=0):
    """Read again as a remedy of the notice with this code says."""
    remedy = notice(reading, code).remedies[choice]
    assert remedy.target == "reading"
    return finish(read_table(reading.source, replace(reading.options, **remedy.changes)))


def notice(reading, code):
    return next(found for found in reading.notices if found.code == code)


def codes(reading):
    return [found.code for found in reading.notices]


def texts(column):
    return [column.text(row) for row in range(len(column))]


def shown(table):
    return {column.name: texts(column) for column in table.columns}


def column_of(*cells, **options):
    """The reading of a tab-separated table whose column "x" has these cells."""
    return read("x\tgroup\n" + "".join(f"{cell}\ta\n" for cell in cells), **options)


def write_workbook(path, **sheets):
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return path


def cut_small(patch, first, block, irregular):
    """Make a short text fall into as many blocks as a long one does."""
    readers = "logit_desktop.data.readers"
    patch.setattr(f"{readers}.splitting.FIRST_BLOCK_BYTES", first)
    patch.setattr(f"{readers}.splitting.IRREGULAR_BLOCK_BYTES", irregular)
    for name in ("STEP_BYTES", "BLOCK_BYTES"):
        patch.setattr(f"{readers}.text.{name}", block)
