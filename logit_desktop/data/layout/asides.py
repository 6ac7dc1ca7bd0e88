"""Rows among or below the data that are not data: blanks, totals, notes and repeated headers."""

import re

import numpy as np
import polars as pl

from logit_desktop.arrays import Indices
from logit_desktop.data.cells.spellings import starts_between
from logit_desktop.data.grid import Grid
from logit_desktop.data.layout.profile import Profile, Row, is_rule, is_value, is_word
from logit_desktop.data.layout.statistics import could_be_a_name, is_statistic
from logit_desktop.data.layout.sums import Sums

MOST_CLOSING_ROWS = 40
MOST_TRIED = 3
TOTAL_LABEL = (
    r"(?i)^\s*((grand|sub)[- ]?)?(totals?|totale|totaal|totalt|totaux|sum|summe|suma|somme|soma|"
    r"gesamt|insgesamt|итого|всего|合计|合計|mean|average|median|mittelwert|moyenne|sd|std\.? ?dev|"
    r"min|max|minimum|maximum|count)\s*(:|\(.*\))?\s*$"
)


def blank_rows(grid: Grid) -> Indices:
    if not grid.columns:
        return np.arange(0)
    # A cell that starts with a visible ASCII sign is not blank, and comparing is quick.
    first = grid.columns[0].texts
    if not first.has_nulls() and starts_between(first, "!", "~"):
        return np.arange(0)
    rows = np.flatnonzero(((first < "!") | (first > "~")).fill_null(True).to_numpy())
    for column in grid.columns:
        if not len(rows):
            break
        rows = rows[is_blank(column.cells.gather(rows)).to_numpy()]
    return rows


def is_blank(cells: pl.Series) -> pl.Series:
    """Nothing but spaces and signs that cannot be seen, such as an end-of-file mark."""
    if cells.dtype != pl.String:
        return cells.is_null()
    return cells.str.contains(r"^[\s\p{Cc}\p{Cf}]*$").fill_null(True)


def repeated_headers(grid: Grid, header: Row, rows: Indices) -> list[int]:
    """Where exports were joined end to end, or printed in pages."""
    position = next((at for at, name in enumerate(header) if name), 0)
    cells = grid.columns[position].texts
    if not header[position][:1].isdigit() and starts_between(cells, "0", "9"):
        return []
    alike = cells.str.contains(header[position], literal=True).arg_true().to_numpy()
    alike = _among(alike.astype(np.intp), rows)
    if sum(map(bool, header)) < 2:
        return []  # in a single column, the name may well be a level too
    header = header + [""] * (len(grid.columns) - len(header))
    return [int(at) for at, row in zip(alike, grid.rows(alike), strict=True) if row == header]


def closing_rows(
    grid: Grid, profile: Profile, rows: Indices, sums: Sums
) -> tuple[list[int], list[int]]:
    """The totals and the notes that end the table. At least one row is left."""
    totals, notes = [], []
    last = rows[1:][-MOST_CLOSING_ROWS:]
    for at, row in reversed(list(zip(last.tolist(), grid.rows(last), strict=True))):
        above = rows[: np.searchsorted(rows, at)]
        if _is_total(grid, profile, row, at, above, sums):
            totals.append(at)
        elif _is_note(profile, row, set_apart=_is_set_apart(grid, at, above)):
            notes.append(at)
        else:
            break
    return totals[::-1], notes[::-1]


def subtotals(grid: Grid, profile: Profile, rows: Indices) -> list[int] | None:
    """Labelled rows within the table, or None if one of them fills its other text columns."""
    first = min(profile.used, default=0)
    worded = profile.used - profile.valued - {first}
    if not worded:
        return []
    cells = grid.columns[first].texts
    # No label starts with a digit, and comparing is quick.
    if starts_between(cells, "0", "9"):
        return []
    found = cells.str.contains(TOTAL_LABEL).arg_true()
    labelled = _among(found.to_numpy().astype(np.intp), rows)
    if not len(labelled):
        return []
    labels = cells.gather(labelled).str.strip_chars().str.to_lowercase()
    is_name = np.zeros(len(labelled), bool)
    for label in filter(could_be_a_name, labels.unique()):
        alike = (labels == label).to_numpy()
        if not any(
            _is_borne_out(grid, profile, at, _group_above(at, labelled[alike], labelled, rows))
            for at in labelled[alike][:MOST_TRIED]
        ):
            is_name |= alike
    labelled = labelled[~is_name]
    are_blank = (is_blank(grid.columns[at].cells.gather(labelled)).all() for at in worded)
    return labelled.tolist() if all(are_blank) else None


def _group_above(at: int, alike: Indices, labelled: Indices, rows: Indices) -> Indices:
    """The rows since the previous summaries with this label."""
    group = rows[(alike[alike < at].max(initial=-1) < rows) & (rows < at)]
    start = int(np.isin(group, labelled).argmin()) if len(group) else 0
    since: Indices = group[start:]
    return since


def _is_borne_out(
    grid: Grid, profile: Profile, at: int, above: Indices, is_part: bool = False
) -> bool:
    """Max is a person, unless the row is the maximum or comes straight after another summary."""
    upwards = np.append(above, at)[::-1][:MOST_CLOSING_ROWS]
    for count, row in enumerate(grid.rows(upwards)):
        position, label = next((place, cell) for place, cell in enumerate(row) if cell)
        if not re.match(TOTAL_LABEL, label):
            return False
        if not could_be_a_name(label) or position in profile.valued:
            return True
        if is_statistic(grid, profile, row, above[: len(above) - count], is_part):
            return True
    return False


def _is_set_apart(grid: Grid, at: int, above: Indices) -> bool:
    return bool(grid.lines[at] > grid.lines[above[-1]] + 1)


def _among(candidates: Indices, rows: Indices) -> Indices:
    return candidates[np.isin(candidates, rows)] if len(candidates) else candidates


def _is_note(profile: Profile, row: Row, set_apart: bool) -> bool:
    position, first = next((at, cell) for at, cell in enumerate(row) if cell)
    is_prose = " " in first or not first[0].isalnum() or first.endswith(":")
    if is_rule(row) and profile.coverage(row) <= 0.5:
        return True
    if is_value(first) or profile.familiar_levels(row) or len(profile.used) < 2:
        return False
    if not (is_word(first) or (set(first) <= set("`-=_*") and len(first) > 2)):
        return False
    is_sparse = profile.coverage(row) <= 0.5
    misplaced = position in profile.valued
    if misplaced and set_apart and (is_prose or is_sparse):
        return True
    return is_sparse and (first.endswith(":") if profile.values(row) else is_prose or set_apart)


def _is_total(grid: Grid, profile: Profile, row: Row, at: int, above: Indices, sums: Sums) -> bool:
    """The label alone is not enough, since a resection can be partial or total."""
    position, first = next((at, cell) for at, cell in enumerate(row) if cell)
    others_empty = not any(row[place] for place in profile.used - profile.valued - {position})
    numbered = [place for place in sorted(profile.valued) if is_value(row[place])]
    are_sums = (sums.is_sum(row[place], place, grid, above) for place in numbered)
    if re.match(TOTAL_LABEL, first):
        is_level = profile.occurrences(position, first) > profile.sample.count(row)
        spellings = profile.spellings_at(position)
        has_levels = any(count > 1 for text, count in spellings.items() if text)
        has_gaps = profile.coverage(row) < 1
        out_of_place = has_gaps or position in profile.valued or not has_levels
        looks_it = others_empty and out_of_place and not is_level
        if looks_it and could_be_a_name(first) and not _is_set_apart(grid, at, above):
            looks_it = _is_borne_out(grid, profile, at, above, sums.has_passed_rows)
        return looks_it or any(are_sums)
    return len(numbered) >= (1 if profile.coverage(row) < 1 else 2) and all(are_sums)
