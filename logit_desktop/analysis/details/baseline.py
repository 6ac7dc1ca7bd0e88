"""Who took part: each predictor described, overall and for each class of the outcome."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from logit_desktop.analysis.cohort import Cohort
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.data.columns import Column, NumberColumn
from logit_desktop.digits import DASH, brief, percent, rounded
from logit_desktop.jobs import Job, Progress
from logit_desktop.model.learning import is_amount
from logit_desktop.model.predictors import Predictor
from logit_desktop.model.rows import Rows
from logit_desktop.stats.passes import each_of
from logit_desktop.stats.weighted import mean_and_sd, quantiles


@dataclass(frozen=True)
class Spread:
    mean: float
    # The sample's, with n − 1, as papers give it.
    sd: float | None
    lower_quartile: float
    median: float
    upper_quartile: float


@dataclass(frozen=True, eq=False)
class Characteristic:
    """Every list is for all people, and then for each class."""

    column: Column
    missing: list[int]
    # A number has the first, and a category the second.
    spreads: list[Spread | None]
    levels: dict[str, list[int]]


@dataclass(frozen=True, eq=False)
class Baseline:
    classes: tuple[str, ...]
    sizes: list[int]
    characteristics: list[Characteristic]


def baseline(cohort: Cohort) -> Job[Baseline]:
    classes, names, found = cohort.outcome.classes, cohort.spec.predictors, []
    actual = cohort.outcome.actual[cohort.rows.indices]
    groups = [cohort.rows, *(cohort.rows.part(actual == at) for at in range(len(classes)))]
    for number, name in enumerate(names):
        yield Progress("Describing the rows", number / len(names))
        column = cohort.table[name]
        known = groups
        if column.missing.any():
            known = [group.part(~column.missing[group.indices]) for group in groups]
        missing = [group.count - part.count for group, part in zip(groups, known, strict=True)]
        if isinstance(column, NumberColumn) and is_amount(column, cohort.spec):
            spreads = each_of(partial(_spread, column), known, len(actual))
            found.append(Characteristic(column, missing, spreads, {}))
        else:
            codes, levels = column.categories.codes, column.categories.levels
            tallies = [np.bincount(codes[p.indices], p.people, len(levels)) for p in known]
            counts = zip(levels, np.array(tallies, np.int64).T.tolist(), strict=True)
            found.append(Characteristic(column, missing, [], {k: n for k, n in counts if n[0]}))
    return Baseline(classes, [group.count for group in groups], found)


def _spread(column: NumberColumn, rows: Rows) -> Spread | None:
    values = column.values[rows.indices]
    moments = mean_and_sd(values, rows.people)
    quartiles = quantiles(values, (0.25, 0.5, 0.75), rows.people)
    if moments is None or quartiles is None:
        return None
    sd = moments[1] * math.sqrt(rows.count / (rows.count - 1)) if rows.count > 1 else None
    return Spread(moments[0], sd, *quartiles.tolist())


def baseline_table(cohort: Cohort, found: Baseline) -> ResultTable:
    spec = cohort.spec
    rows = [(f"{spec.noun.capitalize()}s", "", *(f"{size:,}" for size in found.sizes))]
    for each in found.characteristics:
        known = [size - missing for size, missing in zip(found.sizes, each.missing, strict=True)]
        lines = [(level, *map(_share, counts, known)) for level, counts in each.levels.items()]
        if each.spreads:
            lines.append(("mean (SD)", *map(_mean, each.spreads)))
            lines.append(("median (quartiles)", *map(_median, each.spreads)))
        if each.missing[0]:
            lines.append(("missing", *(f"{count:,}" for count in each.missing)))
        column = each.column
        name = Predictor(name=column.name, label=column.label, unit=column.unit).title
        rows += [("" if place else name, *line) for place, line in enumerate(lines)]
    note = (
        "Everyone who takes part, in training or in the test. Percentages are of those in the "
        "column whose value is known."
    )
    headers = ("", "", "All", *found.classes)
    return ResultTable(f"Baseline table, by {spec.outcome}", headers, tuple(rows), note, 2)


def _share(count: int, total: int) -> str:
    return f"{count:,} ({percent(count / total)})" if total else DASH


def _mean(spread: Spread | None) -> str:
    if spread is None:
        return DASH
    return f"{rounded(spread.mean, 4)} ({DASH if spread.sd is None else rounded(spread.sd)})"


def _median(spread: Spread | None) -> str:
    if spread is None:
        return DASH
    quartiles = f"{brief(spread.lower_quartile)} to {brief(spread.upper_quartile)}"
    return f"{brief(spread.median)} ({quartiles})"
