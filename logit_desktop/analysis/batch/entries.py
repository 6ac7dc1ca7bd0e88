"""A file's cells as a model's inputs. Each cell is judged alone, and none is ever guessed."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum

import numpy as np

from logit_desktop.analysis.corrections import Changes, Correction, Corrections
from logit_desktop.arrays import Indices, Vector
from logit_desktop.data.cells.amounts import Amounts
from logit_desktop.data.cells.missing import is_one_of, without_codes, without_missing
from logit_desktop.data.cells.numbers import is_unit_sign
from logit_desktop.data.cells.spellings import Spellings
from logit_desktop.data.censored import limit_in
from logit_desktop.data.grid import RawColumn
from logit_desktop.data.levels import LevelFinder
from logit_desktop.data.numerals import OTHER_MARK
from logit_desktop.data.options import DecimalMark, ReadOptions
from logit_desktop.data.typed_number import read_typed_number
from logit_desktop.data.units import stated_unit
from logit_desktop.digits import exact
from logit_desktop.messages import UserError
from logit_desktop.model.predictors import UNKNOWN, CategoryPredictor, NumberPredictor

SHARES = {"%": 100, "‰": 1000}


class Fault(Enum):
    """Why a cell keeps its row from being scored. The words follow the cell's text."""

    MISSING = "is missing"
    NOT_A_NUMBER = "is not a number"
    UNSEEN = "is not a value seen in training"
    EITHER_WAY = "could have decimals or thousands"
    SHARE = "could be a percentage or a share"
    OTHER_UNIT = "is in another unit than in training"
    NOT_POSITIVE = "is not a number above 0"
    TOO_LARGE = "is too large"


@dataclass(frozen=True)
class Marks:
    """The decimal marks that the user chose or the file proves, and the file's delimiter."""

    proven: frozenset[DecimalMark]
    is_chosen: bool
    delimiter: str | None

    def groups(self, sign: DecimalMark) -> bool:
        return self.proven == {OTHER_MARK[sign]}

    def is_sure_of(self, sign: DecimalMark) -> bool:
        return len(self.proven) == 1 or (sign == "." and not self.proven and self.delimiter == ",")

    def must_ask(self, sign: DecimalMark) -> bool:
        # Files with semicolons come from the countries where a point separates thousands.
        return not self.proven and (sign == "," or self.delimiter == ";")


@dataclass(eq=False)
class Entries:
    """One predictor's inputs, which are UNKNOWN in the rows that `faults` lists."""

    values: Vector
    read_as_missing: Counter[str]
    faults: dict[Fault, Indices] = field(default_factory=dict)
    # The first row, with its sign and its value, that only the user can say how to read.
    question: tuple[int, DecimalMark, float] | None = None
    changes: Changes = field(default_factory=Counter)
    # The results such as <5 that were given no number.
    limits: Counter[str] = field(default_factory=Counter)

    def refuse(self, fault: Fault, rows: Indices) -> None:
        if len(rows := rows[self.values[rows] != UNKNOWN]):
            self.faults[fault] = np.union1d(self.faults.get(fault, rows[:0]), rows)
            self.values[rows] = UNKNOWN


def number_entries(
    predictor: NumberPredictor,
    amounts: Amounts,
    raw: RawColumn,
    marks: Marks,
    options: ReadOptions,
    corrections: Corrections,
) -> Entries:
    name, entries = raw.name, Entries(amounts.values.copy(), amounts.read_as_missing)
    for sign in OTHER_MARK:
        _settle_thousands(entries, predictor, amounts, sign, marks, options.missing_codes_of(name))
    entries.values = without_codes(entries.values, options.missing_codes_of(name))
    _check_units(entries, predictor, amounts)
    correction, unit = corrections[predictor.name], stated_unit(predictor.name, predictor.unit)
    unreadable = _cells(raw, amounts.unreadable)
    if unreadable or correction.new_texts:
        entries.values, unreadable, entries.changes = correction.numbers_for(
            entries.values, unreadable, unit, corrections.limit_share
        )
    if name not in options.unreadable_as_missing:
        entries.refuse(Fault.NOT_A_NUMBER, np.fromiter(unreadable, np.intp))
        counts = Counter(unreadable.values())
        entries.limits.update({text: n for text, n in counts.items() if limit_in(text, unit)})
    return entries


def category_entries(
    predictor: CategoryPredictor, raw: RawColumn, options: ReadOptions, correction: Correction
) -> Entries:
    """A level of the model's is never taken for missing, even if it is spelled NA or -."""
    spellings = Spellings.of(raw.texts)
    spellings = spellings.without(is_one_of(spellings.texts, options.missing_codes_of(raw.name)))
    finder = LevelFinder(predictor.levels)
    # Training merges 2.5, 2.50 and 2,5 only where every level is a number.
    are_numbers = all(_as_number(level) == level for level in predictor.levels)

    def position(text: str) -> float:
        level = finder.find(text) or (finder.find(_as_number(text)) if are_numbers else None)
        return np.nan if level is None else predictor.positions[level]

    texts = spellings.texts.to_list()
    new_names = correction.levels_for({"", *texts}, predictor.levels)
    found = {text: position(new_names.get(text, text)) for text in set(texts)}
    positions = np.fromiter(map(found.__getitem__, texts), np.float64, len(texts))
    entries = Entries(spellings.spread(positions, np.full(len(raw.cells), np.nan)), Counter())
    is_blank, is_settled = np.isnan(entries.values), ~np.isnan(positions)
    if new_names:
        for text, count in zip(texts, spellings.counts.tolist(), strict=True):
            if text in new_names:
                entries.changes[text, new_names[text]] += count
        is_dropped = np.array([new_names.get(text) == "" for text in texts], bool)
        is_blank[spellings.rows[is_dropped[spellings.index]]] = False
        is_settled |= is_dropped
    if not is_settled.all():
        others = spellings.without(is_settled)
        unseen, entries.read_as_missing = without_missing(others, options.real_values)
        entries.refuse(Fault.UNSEEN, unseen.rows)
        is_blank[unseen.rows] = False
    if "" in new_names and is_blank.any():
        entries.values[is_blank] = position(new_names[""])
        entries.changes["", new_names[""]] = int(np.count_nonzero(is_blank))
    return entries


def _cells(raw: RawColumn, rows: Indices) -> dict[int, str]:
    if not len(rows):
        return {}
    spellings = Spellings.of(raw.texts.gather(rows))
    texts = spellings.texts.gather(spellings.index).to_list()
    return dict(zip(rows[spellings.rows].tolist(), texts, strict=True))


def _as_number(text: str) -> str:
    with suppress(UserError):
        return exact(read_typed_number(text))
    return ""


def _settle_thousands(
    entries: Entries,
    predictor: NumberPredictor,
    amounts: Amounts,
    sign: DecimalMark,
    marks: Marks,
    missing_codes: tuple[str, ...],
) -> None:
    """45,300 is read as the file's other numbers show, unless training speaks against that."""
    groups, is_sure = marks.groups(sign), marks.is_sure_of(sign)
    among = None
    if is_sure and not groups:
        # Looking at the text is slow, so first see whether it could matter.
        among = ~predictor.covers(amounts.values)
        unusual = amounts.values[among]
        among[among] = predictor.is_doubtful(unusual, 1000 * unusual)
        if not among.any():
            return
    rows = amounts.either_way(sign, among)
    if not len(rows):
        return
    taken, other = amounts.values[rows], np.round(1000 * amounts.values[rows])
    if groups:
        taken, other = other, taken
        entries.values[rows] = taken
    if marks.must_ask(sign):
        asked = int(rows[0]), sign, float(taken[0])
        entries.question = min(asked, entries.question or asked)
        entries.refuse(Fault.EITHER_WAY, rows)
    elif not marks.is_chosen:
        is_doubtful = predictor.is_doubtful(taken, other)
        if not is_sure:
            is_doubtful |= predictor.covers(other) | (sign == ",")
        is_code = np.isnan(without_codes(taken, missing_codes))
        entries.refuse(Fault.EITHER_WAY, rows[is_doubtful & ~is_code])


def _check_units(entries: Entries, predictor: NumberPredictor, amounts: Amounts) -> None:
    """12% is not 0.12, and $5 is not €5, but $5 among plain amounts is 5."""
    unit, values = predictor.unit, entries.values
    for sign, rows in amounts.signed.items():
        if sign == unit:
            continue
        if sign == "%" and unit not in SHARES:
            is_doubtful = predictor.is_doubtful(values[rows], values[rows] / SHARES[sign])
            entries.refuse(Fault.SHARE, rows[is_doubtful | (abs(predictor.typical) <= 1)])
        elif sign in SHARES or is_unit_sign(unit):
            entries.refuse(Fault.OTHER_UNIT, rows)
    if unit in SHARES and amounts.unit != unit:
        # A spreadsheet stores 12% as 0.12.
        is_small = (abs(values) <= 1) & (values != 0)
        is_small[amounts.signed.get(unit, np.arange(0))] = False
        rows = np.flatnonzero(is_small)
        other = values[rows] * SHARES[unit]
        is_doubtful = predictor.covers(other) | predictor.is_doubtful(values[rows], other)
        entries.refuse(Fault.SHARE, rows[is_doubtful])
