"""The data, cut into blocks that fit the processor's cache. Large arrays are never copied."""

import copy
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logit_desktop.arrays import Indices, Mask, Matrix, Vector
from logit_desktop.engine.linalg import Inverse, invert
from logit_desktop.engine.threads import map_in_threads, single_threaded_blas
from logit_desktop.messages import UserError

Result = TypeVar("Result")
# Positions of classes, or for a yes/no outcome its signs.
Outcome = NDArray[Any]

BLOCK_VALUES = 1 << 18
FEWEST_BLOCK_ROWS = 1024
# Data this small is worth copying into the layout that numpy is fastest on.
COPIED_VALUES = 1 << 15

# Below this variance inflation, X'WX keeps ten digits and the columns can be used as they are.
HARMLESS_INFLATION = 1e6
# Squares of values outside this range lose digits or overflow.
SAFE_SQUARES = (1e-200, 1e200)

# A row with this error has a miss of 2e-35.
CERTAIN = -80.0

SAMPLE_SHARE = 25
SAMPLE_ROWS_PER_WEIGHT = 60
FEWEST_SAMPLE_ROWS = 1000
# Neighbouring rows share a cache line, so a sample takes them in runs.
RUN = 8
RARE_SHARE = 0.1


class Block(NamedTuple):
    """Some rows. X below is their design matrix, whose column of ones is never stored."""

    columns: Matrix  # (p, rows)
    outcome: Outcome
    counts: Vector | None

    @property
    def signs(self) -> Outcome:
        """−1 for an event and +1 otherwise, which turns z into the error."""
        return self.outcome

    def parts(self, height: int) -> Iterator["Block"]:
        for first in range(0, len(self.outcome), height):
            span = slice(first, first + height)
            counts = None if self.counts is None else self.counts[span]
            yield Block(self.columns[:, span], self.outcome[span], counts)

    def errors(self, weights: Vector) -> Vector:
        """Each row's log odds of the wrong class."""
        z: Vector = weights[1:] @ self.columns
        z += weights[0]
        z *= self.outcome
        return z

    def counted(self, values: Vector) -> Vector:
        return values if self.counts is None else values * self.counts

    def project(self, values: Vector) -> Vector:
        """X' values."""
        sums = np.empty(len(self.columns) + 1)
        sums[0] = np.add.reduce(values)
        np.matmul(self.columns, values, out=sums[1:])
        return sums

    def design(self, factors: Vector | float = 1.0) -> Matrix:
        """X', with each row of X times its factor."""
        width, height = self.columns.shape
        by_column = self.columns.strides[1] == self.columns.itemsize
        design = np.empty((width + 1, height), order="C" if by_column else "F")
        design[0] = factors
        np.multiply(self.columns, factors, out=design[1:])
        return design

    def gram(self, values: Vector | None) -> Matrix:
        """X' diag(values) X, or X'X."""
        if values is None:
            gram = np.empty((len(self.columns) + 1,) * 2)
            gram[0] = gram[:, 0] = self.project(np.ones(len(self.outcome)))
            gram[1:, 1:] = self.columns @ self.columns.T
            return gram
        if np.minimum.reduce(values) < 0:
            return self.design(values) @ self.design().T
        # A matrix times its own transpose takes half the work.
        scaled = self.design(np.sqrt(values))
        return scaled @ scaled.T


@dataclass(frozen=True)
class Basis:
    """Other columns that span the same models: (features − centre) @ mixing."""

    centre: Vector
    mixing: Matrix  # (p, q)
    unmixing: Matrix  # (q, p)
    log_volume: float  # ln |det unmixing|, which a determinant in the new columns lacks

    @cached_property
    def outward(self) -> Matrix:
        """Turns weights of the new columns into weights of the features."""
        return _with_intercept(-self.centre @ self.mixing, self.mixing)

    @cached_property
    def inward(self) -> Matrix:
        return _with_intercept(self.centre, self.unmixing)


def _with_intercept(shift: Vector, slopes: Matrix) -> Matrix:
    return np.block([[np.ones((1, 1)), shift[None]], [np.zeros((len(slopes), 1)), slopes]])


class Rows:
    """Features, yes/no signs and frequency weights, optionally seen through another basis."""

    def __init__(
        self, features: Matrix, outcome: Outcome, counts: Vector | None, class_count: int = 2
    ) -> None:
        self.outcome, self.counts, self.class_count = outcome, counts, class_count
        self.features = features
        self.basis: Basis | None = None
        # Whether `features` are in the basis already, or each block is converted when it is read.
        self._is_converted = False
        self._lay_out()

    def _lay_out(self) -> None:
        self.size: int = 1 + (self.features if self.basis is None else self.basis.mixing).shape[1]
        self.people = float(len(self) if self.counts is None else self.counts.sum())
        height = max(BLOCK_VALUES // max(self.size, 16), FEWEST_BLOCK_ROWS)
        self.spans = [slice(first, first + height) for first in range(0, len(self), height)]
        self._only_block: Block | None = None
        if len(self.spans) == 1:
            columns = self.block(self.spans[0]).columns
            if columns.size <= COPIED_VALUES:
                columns = np.ascontiguousarray(columns)
            self._only_block = Block(columns, self._quickest_outcome(), self.counts)

    def _quickest_outcome(self) -> Outcome:
        return self.outcome.astype(np.float64)

    def _changed(self, **changes: Any) -> "Rows":
        other = copy.copy(self)
        for cached in ("shares", "moments", "gram_inverse", "reach", "sample"):
            other.__dict__.pop(cached, None)
        other.__dict__.update(changes)
        other._lay_out()
        return other

    def __len__(self) -> int:
        return len(self.outcome)

    def classes_in(self, outcome: Outcome) -> Outcome:
        return (outcome < 0).view(np.int8)

    @property
    def classes(self) -> Outcome:
        return self.classes_in(self.outcome)

    def outcome_of(self, classes: Indices) -> Outcome:
        return 1 - 2 * classes

    @property
    def counted(self) -> Vector:
        """How many people each row stands for."""
        return np.ones(len(self)) if self.counts is None else self.counts

    def recounted(self, counts: Vector) -> "Rows":
        return self._changed(counts=counts)

    def seen_through(self, basis: Basis) -> "Rows":
        return self._changed(basis=basis)

    def standardized(self) -> "Rows":
        """A copy with columns of mean 0 and SD 1, and without the constant ones."""
        centre, spreads = self.moments
        if not np.isfinite(spreads).all():
            require_finite(self.features)
        kept = np.flatnonzero(spreads)
        picks, scales = np.eye(len(spreads))[kept], spreads[kept, None]
        basis = Basis(centre, (picks / scales).T, picks * scales, float(np.log(scales).sum()))
        columns = np.empty((len(kept), len(self)))
        for span in self.spans:
            columns[:, span] = (self.features[span].T[kept] - centre[kept, None]) / scales
        return self._changed(features=columns.T, basis=basis, _is_converted=True)

    def own_threads(self) -> AbstractContextManager[None]:
        """For a stretch of work on these rows. Small data wakes no BLAS threads anyway."""
        return single_threaded_blas if self.features.size > COPIED_VALUES else nullcontext()

    def block(self, which: slice | Indices) -> Block:
        columns = self.features[which].T
        if self.basis is not None and not self._is_converted:
            columns = self.basis.mixing.T @ (columns - self.basis.centre[:, None])
        counts = None if self.counts is None else self.counts[which]
        return Block(columns, self.outcome[which], counts)

    def each(self, work: Callable[[Block], Result]) -> list[Result]:
        """One pass over the data: what `work` gives for each block, in order."""
        if self._only_block is not None:
            return [work(self._only_block)]
        return map_in_threads(lambda span: work(self.block(span)), self.spans)

    def sums(self, work: Callable[[Block], list[Any]]) -> list[Any]:
        """One pass over the data: the totals of the things that `work` lists."""
        if self._only_block is not None:
            return work(self._only_block)
        return [sum(parts) for parts in zip(*self.each(work), strict=True)]

    def subset(self, chosen: Indices, factors: Vector | None = None) -> "Rows":
        """A copy of some rows, each counted `factors` times as much."""
        counts = factors
        if self.counts is not None:
            counts = self.counts[chosen] * (1.0 if factors is None else factors)
        return self._changed(
            features=self.features[chosen], outcome=self.outcome[chosen], counts=counts
        )

    def in_doubt(self, weights: Vector) -> "Rows":
        """Without the rows that are too surely right to add to any sum, if they are the most."""
        if self.features.size <= COPIED_VALUES:
            return self
        doubtful = np.concatenate(self.each(lambda block: ~(block.errors(weights) < CERTAIN)))
        few = 0 < np.count_nonzero(doubtful) < len(self) // 4
        return self.subset(np.flatnonzero(doubtful)) if few else self

    @cached_property
    def shares(self) -> Vector:
        """Each class's share of the people."""
        if self.counts is None and self.class_count == 2:
            later = np.count_nonzero(self.classes)
            return np.array([len(self) - later, later]) / len(self)
        totals = np.bincount(self.classes, self.counts, self.class_count)
        shares: Vector = totals / totals.sum()
        return shares

    @property
    def has_every_class(self) -> bool:
        return all(self.shares.tolist())

    @cached_property
    def moments(self) -> tuple[Vector, Vector]:
        """The columns' means, and their SDs with the number of people as divisor."""
        # Measured from one of its own values, a constant column is exactly 0.
        origin = self.block(self.counted.argmax(axis=0, keepdims=True)).columns

        def mean(power: int, centre: Matrix) -> Vector:
            def total(block: Block) -> list[Vector]:
                return [block.counted((block.columns - centre) ** power).sum(axis=1)]

            means: Vector = self.sums(total)[0] / self.people
            return means

        with np.errstate(all="ignore"):
            centre = origin[:, 0] + mean(1, origin)
            return centre, np.sqrt(mean(2, centre[:, None]))

    @property
    def spreads(self) -> Vector:
        return self.moments[1]

    @cached_property
    def gram_inverse(self) -> Inverse | None:
        """The inverse of X' diag(counts) X, if the columns are well conditioned as they are."""
        gram = self.sums(lambda block: [block.gram(block.counts)])[0]
        squares = gram.diagonal().tolist()
        in_range = SAFE_SQUARES[0] < min(squares) and max(squares) < SAFE_SQUARES[1]
        return invert(gram, HARMLESS_INFLATION) if in_range else None

    @cached_property
    def reach(self) -> Vector:
        """The most that a unit of each weight adds to any row's z: the scale of that weight."""
        largest = np.ones(self.size)
        largest[1:] = reduce(np.maximum, self.each(lambda block: np.abs(block.columns).max(axis=1)))
        largest[largest == 0] = 1.0
        return largest

    @cached_property
    def sample(self) -> "Rows | None":
        """Rows from all over the file, weighted to stand for it. None if the file is small."""
        weights = self.size * (self.class_count - 1)
        wanted = max(
            len(self) // SAMPLE_SHARE, SAMPLE_ROWS_PER_WEIGHT * weights, FEWEST_SAMPLE_ROWS
        )
        if 2.5 * wanted > len(self):
            return None
        chosen = (_spread(wanted // RUN, len(self) - RUN)[:, None] + np.arange(RUN)).ravel()
        is_rare = (self.shares > 0) & (self.shares < RARE_SHARE * 2 / self.class_count)
        if is_rare.any():
            return self.subset(*self._favouring(is_rare, chosen))
        return self.subset(chosen)

    def _favouring(self, is_rare: Mask, chosen: Indices) -> tuple[Indices, Vector]:
        """Most of the information is in the rare classes, so take more of them, at less weight."""
        classes, most = self.classes, len(chosen) // self.class_count
        rare = [np.flatnonzero(classes == each) for each in np.flatnonzero(is_rare).tolist()]
        taken = [chosen[~is_rare[classes[chosen]]]]
        taken += [rows[_spread(min(len(rows), most), len(rows) - 1)] for rows in rare]
        sizes, heights = np.array([len(rows) for rows in taken]), [len(rows) for rows in rare]
        stands_for = np.array([len(self) - sum(heights), *heights]) / np.maximum(sizes, 1)
        return np.concatenate(taken), np.repeat(stands_for, sizes)


class ClassRows(Rows):
    """Rows whose outcome is the position of their class."""

    def _quickest_outcome(self) -> Outcome:
        return self.outcome

    def classes_in(self, outcome: Outcome) -> Outcome:
        return outcome

    def outcome_of(self, classes: Indices) -> Outcome:
        return classes


def _spread(count: int, last: int) -> Indices:
    return np.linspace(0, last, count).round().astype(np.intp)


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


def require_finite(features: Matrix) -> None:
    """This takes a pass over the data, so callers ask only once a result is not finite."""
    finite = np.isfinite(features)
    if not finite.all():
        row, column = np.unravel_index(finite.argmin(), finite.shape)
        raise UserError(
            f"The features hold a missing or infinite value in row {row}, column {column} "
            "(both counted from 0). Fill it in, or leave that row out."
        )


def require_every_class(rows: Rows) -> None:
    if not rows.has_every_class:
        raise UserError("This model needs at least one row of every class.", code="empty-class")


def checked_rows(features: ArrayLike, outcome: ArrayLike, row_weights: ArrayLike | None) -> Rows:
    """Rows from a caller's arrays, or a refusal that says what is wrong with them."""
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
