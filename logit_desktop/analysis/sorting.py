"""The order in which a sorted table shows its rows."""

import numpy as np

from logit_desktop.arrays import Indices
from logit_desktop.data.columns import Column


def sorted_rows(column: Column, is_descending: bool) -> Indices:
    """Missing values come last either way."""
    order = column.order()
    present = len(order) - int(column.missing.sum())
    return np.concatenate([order[:present][::-1], order[present:]]) if is_descending else order
