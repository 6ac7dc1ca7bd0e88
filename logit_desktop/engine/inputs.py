"""Rows from a caller's arrays, or a refusal that says what is wrong with them."""

import numpy as np
from numpy.typing import ArrayLike

from logit_desktop.arrays import Matrix, Vector
from logit_desktop.engine.blocks import Outcome
from logit_desktop.engine.rows import ClassRows, Rows
from logit_desktop.messages import UserError


def as_numbers(values: ArrayLike, name: str) -> Vector:
    try:
        return np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError):
        raise UserError(f"The {name} must be numbers.") from None


def feature_matrix(features: ArrayLike) -> Matrix:
    matrix = as_numbers(features, "features")
    if matrix.ndim != 2 or len(matrix) == 0:
        raise UserError(
            "The features must be a matrix with one row per case and at least one row, "
            f"but their shape is {matrix.shape}."
        )
    return matrix


def checked_rows(features: ArrayLike, outcome: ArrayLike, row_weights: ArrayLike | None) -> Rows:
    matrix, labels, counts = _checked_arrays(features, outcome, row_weights)
    events = labels == 1
    if np.count_nonzero(events) + np.count_nonzero(labels == 0) != len(labels):
        raise UserError("The outcome must hold only 0 and 1.")
    return Rows(matrix, 1 - 2 * events.view(np.int8), counts)


def checked_class_rows(
    features: ArrayLike, classes: ArrayLike, class_count: int, row_weights: ArrayLike | None
) -> Rows:
    matrix, labels, counts = _checked_arrays(features, classes, row_weights)
    if class_count < 2:
        raise UserError("The outcome needs at least two classes.", code="one-class")
    in_range = labels.dtype.kind in "biuf" and labels.min() >= 0 and labels.max() < class_count
    if not in_range or (labels.dtype.kind == "f" and (labels % 1).any()):
        raise UserError(f"The classes must be whole numbers from 0 to {class_count - 1}.")
    return ClassRows(matrix, labels.astype(np.intp, copy=False), counts, class_count)


def _checked_arrays(
    features: ArrayLike, outcome: ArrayLike, row_weights: ArrayLike | None
) -> tuple[Matrix, Outcome, Vector | None]:
    matrix, labels = feature_matrix(features), np.asarray(outcome)
    if labels.shape != (len(matrix),):
        raise UserError(
            f"The outcome needs one value for each of the {len(matrix):,} rows, "
            f"but its shape is {labels.shape}."
        )
    counts = None if row_weights is None else as_numbers(row_weights, "row weights")
    if counts is not None:
        if counts.shape != labels.shape:
            raise UserError(f"The row weights need one value for each of the {len(labels):,} rows.")
        if not (counts.min() >= 0 and 0 < counts.max() < np.inf):
            raise UserError("The row weights must be finite, not negative, and not all 0.")
    return matrix, labels, counts
