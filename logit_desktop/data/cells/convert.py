"""A surveyed column into a typed one, with a notice for whatever had to be interpreted."""

from dataclasses import replace

import numpy as np

from logit_desktop.data.cells.dates import from_day_numbers, no_moments
from logit_desktop.data.cells.levels import check_level_count, read_levels
from logit_desktop.data.cells.missing import USUAL, without_codes
from logit_desktop.data.cells.notation import Notation
from logit_desktop.data.cells.spellings import CELLS_PER_STEP
from logit_desktop.data.cells.survey import Survey
from logit_desktop.data.columns import (
    Column,
    DateColumn,
    Kind,
    NumberColumn,
    ScaleColumn,
    TextColumn,
)
from logit_desktop.data.grid import RawColumn, column_texts
from logit_desktop.data.options import ReadOptions, reread
from logit_desktop.data.table import Table
from logit_desktop.data.units import stated_unit
from logit_desktop.data.unreadable import as_kind, excerpt
from logit_desktop.messages import Notice, counted, quoted

Converted = tuple[Column, list[Notice]]


def convert(survey: Survey, notation: Notation) -> Converted:
    read = {"number": _numbers, "date": _dates, "category": _category, "text": _text}[survey.kind]
    column, notices = read(survey, notation)
    raw = survey.raw
    if not survey.asked_kind and survey.is_numeric and survey.is_digit_code:
        notices += _digit_code_notices(survey)
    if raw.name in survey.options.unreadable_as_missing and isinstance(column, ScaleColumn):
        column = replace(column, unreadable={})
    return replace(column, label=raw.label, unit=column.unit or raw.unit), notices


def converted(table: Table, column: Column, kind: Kind) -> Column:
    """A column of a table as another kind, by the rules that read a file."""
    read_with = table.read_with
    options = ReadOptions(
        kinds={column.name: kind},
        decimal_mark="." if column.kind == "number" else read_with.decimal_mark,
        date_order=read_with.date_order,
        delimiter=",",  # where nothing else tells, a point is a decimal point, as it is on screen
        # Whatever reading kept as a value stays one.
        real_values=tuple(USUAL),
        merge_case={column.name: False},
    )
    raw = RawColumn(column.name, column_texts(column), label=column.label, unit=column.unit)
    survey = Survey(raw, options)
    return convert(survey, Notation.of([survey], options, table))[0]


def _numbers(survey: Survey, notation: Notation) -> tuple[NumberColumn, list[Notice]]:
    name, numerals = survey.raw.name, survey.numerals
    mark, notices = notation.mark_for(survey)
    values, unreadable, unit = numerals.values(mark, survey.row_count)
    values = without_codes(values, survey.missing_codes)
    if unit == "%":
        message = f"{quoted(name)} holds percentages: 12% was read as 12, and not as 0.12."
        notices.append(Notice("percent", message, severity="info"))
    if measures := survey.measures:
        message = (
            f"In {quoted(name)}, {quoted(measures.unit)} is written after the number in "
            f"{counted(measures.count, 'cell')}. The whole column is taken to be in that unit."
        )
        notices.append(Notice("units-in-cells", message, severity="info"))
        unit = unit if stated_unit(name, survey.raw.unit) else measures.unit
    cells = numerals.rest.cells(unreadable) if unreadable.any() else {}
    return NumberColumn(name=name, unit=unit, values=values, unreadable=cells), notices


def _dates(survey: Survey, notation: Notation) -> Converted:
    name, dates, row_count = survey.raw.name, survey.dates, survey.row_count
    if survey.is_numeric:
        numbers, notices = _numbers(survey, notation)
        values = from_day_numbers(numbers.values)
        unreadable = {
            row: text
            for row in np.flatnonzero(np.isnat(values)).tolist()
            if (text := numbers.text(row))
        }
        return DateColumn(name=name, values=values, unreadable=unreadable), notices
    moments = dates.moments(notation.order_for(survey)) if dates.dated.any() else None
    values = no_moments(row_count)
    if moments is not None:
        dates.spellings.spread(moments, values)
    spellings = survey.spellings
    is_undated = np.zeros(len(spellings.texts), bool)
    is_undated[spellings.index[np.isnat(values[spellings.rows])]] = True
    unreadable = spellings.cells(is_undated)
    column = DateColumn(name=name, values=values, unreadable=unreadable)
    if moments is None or not dates.has_short_years or column.missing.all():
        return column, []
    row = int(column.missing.argmin())
    text = spellings.texts[int(spellings.index[np.searchsorted(spellings.rows, row)])]
    message = (
        f"{quoted(name)} has years of two digits, so their century is a guess: "
        f"{excerpt(text)} was read as {column.text(row)}."
    )
    undo = reread("The year comes first", date_order="ymd")
    remedies = () if survey.options.date_order == "ymd" else (undo,)
    return column, [Notice("short-years", message, remedies, "info")]


def _category(survey: Survey, notation: Notation) -> Converted:
    raw = survey.raw
    if survey.is_numeric and not survey.is_digit_code and not raw.value_labels:
        # 1, 1.0 and 1,0 are one level, and the same one as in a column that was left as numbers.
        numbers, notices = _numbers(survey, notation)
        if not numbers.unreadable and not survey.has_twins:
            check_level_count(raw.name, len(np.unique(numbers.values)))
            return numbers.categories, notices
    order = list(raw.value_labels.values())
    return read_levels(raw.name, survey.spellings, survey.row_count, order, survey.options)


def _text(survey: Survey, notation: Notation) -> Converted:
    spellings, row_count = survey.spellings, survey.row_count
    texts = np.empty(len(spellings.texts), object)
    for start in range(0, len(texts), CELLS_PER_STEP):
        texts[start : start + CELLS_PER_STEP] = spellings.texts.slice(
            start, CELLS_PER_STEP
        ).to_list()
    values = spellings.spread(texts, np.full(row_count, "", object))
    return TextColumn(name=survey.raw.name, values=values), []


def _digit_code_notices(survey: Survey) -> list[Notice]:
    if survey.is_named_as_identifier:
        return []
    message = (
        f"{quoted(survey.raw.name)} was read as codes, because its zeros or its many "
        "digits would be lost in a number."
    )
    remedy = as_kind(survey.options, survey.raw.name, "number")
    return [Notice("digit-codes", message, (remedy,), "info")]
