"""Tables made in memory."""

import numpy as np

from logit_desktop.data.columns import NumberColumn, TextColumn
from logit_desktop.data.table import Table


def table_of(**columns):
    """Text becomes a category, and None a missing value."""
    return Table("test", tuple(_column(name, list(cells)) for name, cells in columns.items()))


def _column(name, cells):
    if any(isinstance(cell, str) for cell in cells):
        texts = np.array([cell or "" for cell in cells], dtype=object)
        return TextColumn(name=name, values=texts).categories
    return NumberColumn(name=name, values=np.array(cells, dtype=float))


def simulated(rows=200, seed=0):
    """Columns of a sound study: two amounts and a category, each with a modest effect."""
    random = np.random.default_rng(seed)
    age, dose = random.normal(60, 10, rows).round(1), random.gamma(4, 2, rows).round(2)
    ward = random.choice(["east", "north", "west"], rows)
    logit = 0.06 * (age - 60) - 0.1 * (dose - 8) + 0.7 * (ward == "west") - 0.5
    died = np.where(random.random(rows) < 1 / (1 + np.exp(-logit)), "yes", "no")
    return {
        "age": age.tolist(),
        "dose": dose.tolist(),
        "ward": ward.tolist(),
        "died": died.tolist(),
    }
