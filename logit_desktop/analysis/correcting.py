"""Repeating the training table's corrections in another table that was read whole."""

from dataclasses import dataclass, field, replace

import numpy as np

from logit_desktop.analysis.corrections import Corrections, Journal
from logit_desktop.analysis.table_edits import Edit
from logit_desktop.data.columns import Column, NumberColumn, unreadable_cells
from logit_desktop.data.edits import rename_levels
from logit_desktop.data.names import spelled_as
from logit_desktop.data.table import Table
from logit_desktop.data.units import stated_unit
from logit_desktop.model.model import Model
from logit_desktop.model.predictors import CategoryPredictor


@dataclass(frozen=True, eq=False)
class RepeatCorrections(Edit):
    """It also gives the columns the model's names. Those that the table lacks are passed over."""

    label = "Repeat Corrections"
    model: Model
    corrections: Corrections
    journal: Journal = field(default_factory=Journal)

    def apply(self, table: Table) -> Table:
        wanted = self.corrections.names_in(table.names, needed_names(self.model))
        found = {spelled_as(table.names, spelling): name for name, spelling in wanted.items()}
        columns = (
            self._corrected(each, found[each.name]) if each.name in found else each
            for each in table.columns
            if each.name in found or each.name not in wanted
        )
        return replace(table, columns=tuple(columns))

    def _corrected(self, column: Column, name: str) -> Column:
        correction, predictor = self.corrections[name], self.model.encoder.by_name.get(name)
        if column.name != name:
            column = replace(column, name=name)
        if isinstance(column, NumberColumn):
            unit = stated_unit(name, getattr(predictor, "unit", column.unit))
            values, left, self.journal[name] = correction.numbers_for(
                column.values, column.unreadable, unit, self.corrections.limit_share
            )
            return replace(column, values=values, unreadable=left) if self.journal[name] else column
        if not correction.new_texts:
            return column
        groups, gaps = column.categories, int(np.count_nonzero(column.missing))
        counts = dict(zip(groups.levels, groups.counts.tolist(), strict=True))
        counts |= {"": gaps} if gaps else {}
        known = predictor.levels if isinstance(predictor, CategoryPredictor) else self.model.classes
        new_names = correction.levels_for(counts, known)
        self.journal[name].update({(old, new): counts[old] for old, new in new_names.items()})
        return rename_levels(Table(name, (column,)), name, new_names)[name] if new_names else column


def needed_names(model: Model) -> list[str]:
    counts = model.account.counts_column if model.account else ""
    return [*model.encoder.by_name, model.outcome, *filter(None, [counts])]


def unsettled_columns(model: Model, table: Table) -> list[Column]:
    """Those of the model's columns that still have text among their numbers."""
    names = needed_names(model)
    return [each for each in table.columns if each.name in names and unreadable_cells(each)]
