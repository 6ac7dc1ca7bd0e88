"""Cells such as 70 kg, which are numbers wherever there is no doubt about the column's unit."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from logit_desktop.arrays import Vector
from logit_desktop.data.cells.numbers import parse_numbers
from logit_desktop.data.cells.spellings import SAMPLE_CELLS, Spellings, has_match
from logit_desktop.data.columns import FEW_LEVELS
from logit_desktop.data.units import WITH_UNIT, is_metric, unit_key

FEWEST_TO_COMPARE = 5


@dataclass(frozen=True, eq=False)
class Measures:
    """The cells with `unit` taken off them, and how many had it."""

    spellings: Spellings
    unit: str
    count: int


def measures_in(spellings: Spellings, unit: str = "") -> Measures | None:
    """In the given unit, or else in the commonest."""
    texts = spellings.texts
    if not unit and not has_match(texts[:SAMPLE_CELLS], WITH_UNIT):
        return None
    numbers, units = texts.str.extract_groups(WITH_UNIT).struct.unnest().get_columns()
    counts = Counter[str]()
    for each in units.drop_nulls().unique().sort():
        counts[each] = spellings.count((units == each).fill_null(False).to_numpy())
    unit = unit or max(counts, key=counts.__getitem__, default="")
    alike = [each for each in counts if unit_key(each) == unit_key(unit)]
    if not alike:
        return None
    bare = pl.select(pl.when(units.is_in(alike)).then(numbers).otherwise(texts)).to_series()
    return Measures(replace(spellings, texts=bare), unit, sum(counts[each] for each in alike))


def sure_measures(rest: Spellings, plain: Vector | None, stated: str) -> Measures | None:
    """`plain` has the column's other numbers, and `stated` is the unit that its heading gives."""
    if not has_match(rest.texts[:SAMPLE_CELLS], WITH_UNIT):
        return None
    if not (found := measures_in(rest, stated)):
        return None
    has_unit = (found.spellings.texts != rest.texts).to_numpy()[rest.index]
    values = _either_way(found.spellings.texts)[rest.index]
    others = np.concatenate([values[~has_unit], np.empty(0) if plain is None else plain])
    marked, bare = (each[~np.isnan(each)] for each in (values[has_unit], others))
    if len(marked) + len(bare) <= np.count_nonzero(np.isnan(values)):
        return None
    if not len(bare):
        # A few doses, such as 10 mg and 20 mg, are groups.
        return found if len(np.unique(marked)) > FEW_LEVELS else None
    if stated:
        return found
    if not is_metric(found.unit) or min(len(marked), len(bare)) < FEWEST_TO_COMPARE:
        return None
    low, high = np.quantile(bare, [0.1, 0.9])
    return found if low <= np.median(marked) <= high else None


def _either_way(texts: pl.Series) -> Vector:
    with_point = parse_numbers(texts, ".")
    return np.where(np.isnan(with_point), parse_numbers(texts, ","), with_point)
