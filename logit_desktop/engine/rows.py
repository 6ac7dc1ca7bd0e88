"""The data, cut into blocks that fit the processor's cache. Large arrays are never copied."""

import copy
import math
import operator
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any, TypeVar

import numpy as np

from logit_desktop.arrays import Indices, Matrix, Vector
from logit_desktop.engine.blocks import Block, Outcome, RoughBlock, SmallBlock
from logit_desktop.engine.linalg import Inverse, invert
from logit_desktop.engine.sampling import sample_size, spread_rows, with_unusual_rows
from logit_desktop.engine.sparse import sparse_block, sparse_columns
from logit_desktop.engine.threads import in_threads, single_threaded_blas
from logit_desktop.messages import UserError

Result = TypeVar("Result")

# Each call of numpy hands the interpreter to another thread, so smaller blocks would be slower.
BLOCK_VALUES = 1 << 19
SPARSE_BLOCK_VALUES = 1 << 20
FEWEST_BLOCK_ROWS = 1024
# Data this small is worth copying into the layout that numpy is fastest on.
COPIED_VALUES = 1 << 15

# Below this variance inflation, X'WX keeps ten digits and the columns can be used as they are.
HARMLESS_INFLATION = 1e6
# Below this, single precision leaves its inverse three.
ROUGH_INFLATION = 1e4
# Squares of values outside this range lose digits or overflow.
SAFE_SQUARES = (1e-200, 1e200)

# A row with this error has a miss of 2e-35.
CERTAIN = -80.0

_CACHED = (
    "shares",
    "moments",
    "gram",
    "gram_inverse",
    "reach",
    "sample",
    "wider_sample",
    "_sparse_blocks",
)
_LARGEST = operator.methodcaller("largest")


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
        self._block_kind = Block
        self._lay_out()

    def _lay_out(self) -> None:
        self.size: int = 1 + (self.features if self.basis is None else self.basis.mixing).shape[1]
        self.people = float(len(self) if self.counts is None else self.counts.sum())
        self.spans = _even_spans(len(self), self._block_height)
        self._only_block: Block | None = None
        if len(self.spans) == 1:
            self._only_block = self._kept(self.block(self.spans[0]))

    @property
    def _block_height(self) -> int:
        # Each row also has a value for each pair of classes.
        return max(BLOCK_VALUES // max(self.size, self.class_count**2, 16), FEWEST_BLOCK_ROWS)

    def _kept(self, block: Block) -> Block:
        """The only block, in the form that is quickest to read again and again."""
        kind = SmallBlock if block.columns.size <= COPIED_VALUES else type(block)
        return kind(block.columns, block.outcome.astype(np.float64), block.counts)

    def _changed(self, **changes: Any) -> "Rows":
        other = copy.copy(self)
        for cached in _CACHED:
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

    def roughly(self, sample: "Rows") -> "Rows":
        """The same rows with rough Hessians, if the sample's columns are far from collinear."""
        inverse = sample.gram_inverse
        if inverse is None or inverse.inflations(sample.gram).max() > ROUGH_INFLATION:
            return self
        other = copy.copy(self)
        other._block_kind = RoughBlock
        other._lay_out()
        return other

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
        return self._block_kind(columns, self.outcome[which], counts)

    def each(self, work: Callable[[Block], Result], sparse: bool = False) -> list[Result]:
        """One pass over the data: what `work` gives for each block, in order.

        Work that uses only a block's products, and not its columns, may ask for `sparse` blocks.
        """
        results: list[Result] = []
        self._visit(work, results.append, sparse)
        return results

    def sums(self, work: Callable[[Block], list[Any]], sparse: bool = False) -> list[Any]:
        """One pass over the data: the totals of the things that `work` lists."""
        if self._only_block is not None:
            return work(self._only_block)
        totals: list[Any] = []

        def add(parts: list[Any]) -> None:
            totals[:] = map(operator.add, totals, parts) if totals else parts

        self._visit(work, add, sparse)
        return totals

    def _visit(
        self, work: Callable[[Block], Result], take: Callable[[Result], None], sparse: bool
    ) -> None:
        if self._only_block is not None:
            take(work(self._only_block))
        elif sparse and self._sparse_blocks:
            in_threads(work, self._sparse_blocks, take)
        else:
            in_threads(lambda span: work(self.block(span)), self.spans, take)

    @cached_property
    def _sparse_blocks(self) -> list[Block]:
        is_sparse, blocks = sparse_columns(self.features), list[Block]()
        if is_sparse is None or self.basis is not None:
            return blocks

        def convert(span: slice) -> list[Block]:
            block = self.block(span)
            sparse = sparse_block(block, is_sparse)
            return [sparse] if sparse else list(block.parts(self._block_height))

        height = max(SPARSE_BLOCK_VALUES // max(self.class_count**2, 16), self._block_height)
        in_threads(convert, _even_spans(len(self), height), blocks.extend)
        return blocks

    def subset(self, chosen: Indices, factors: Vector | None = None) -> "Rows":
        """A copy of some rows, each counted `factors` times as much."""
        counts, whole = factors, self.features
        if self.counts is not None:
            counts = self.counts[chosen] * (1.0 if factors is None else factors)
        if whole.flags.f_contiguous:
            features = whole.T.take(chosen, axis=1).T
        else:
            # Of a slice, take would first copy every row.
            features = whole.take(chosen, axis=0) if whole.flags.c_contiguous else whole[chosen]
        return self._changed(features=features, outcome=self.outcome[chosen], counts=counts)

    def in_doubt(self, weights: Vector) -> "Rows":
        """Without the rows that are too surely right to add to any sum, if they are the most."""
        if self.features.size <= COPIED_VALUES:
            return self
        doubtful = ~np.concatenate(self.each(lambda b: b.errors(weights) < CERTAIN, sparse=True))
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
                gaps = block.columns - centre
                gaps **= power
                return [gaps.dot(block.counted(np.ones(len(block.outcome))))]

            means: Vector = self.sums(total)[0] / self.people
            return means

        with np.errstate(all="ignore"):
            centre = origin[:, 0] + mean(1, origin)
            return centre, np.sqrt(mean(2, centre[:, None]))

    @property
    def spreads(self) -> Vector:
        return self.moments[1]

    @cached_property
    def gram(self) -> Matrix:
        """X' diag(counts) X."""
        gram: Matrix = self.sums(lambda block: [block.gram(block.counts)], sparse=True)[0]
        return gram

    @cached_property
    def gram_inverse(self) -> Inverse | None:
        return clear_inverse(self.gram)

    @cached_property
    def reach(self) -> Vector:
        """The most that a unit of each weight adds to any row's z: the scale of that weight."""
        largest = np.empty(self.size)
        largest[0], largest[1:] = 0.0, reduce(np.maximum, self.each(_LARGEST, sparse=True))
        largest[largest == 0] = 1.0
        return largest

    @cached_property
    def sample(self) -> "Rows | None":
        """Rows from all over the file, weighted to stand for it. None if the file is small."""
        choice = self._choose_sample()
        return choice and self.subset(*choice)

    @cached_property
    def wider_sample(self) -> "Rows | None":
        """The sample and the rare levels that it misses, which take a pass to find."""
        choice = self._choose_sample()
        if choice is None or self.sample is None:
            return None
        inverse = self.sample.gram_inverse or self.gram_inverse
        if inverse is None:
            return None
        roots = inverse.root[None]
        leverages = self.each(lambda block: block.counted(block.spreads(roots)[0, 0]), sparse=True)
        return self.subset(*with_unusual_rows(*choice, np.concatenate(leverages)))

    def _choose_sample(self) -> tuple[Indices, Vector | None] | None:
        wanted = sample_size(len(self), self.size * (self.class_count - 1))
        return None if wanted is None else spread_rows(self.classes, self.shares, wanted)


class ClassRows(Rows):
    """Rows whose outcome is the position of their class."""

    def _kept(self, block: Block) -> Block:
        if block.columns.size <= COPIED_VALUES:
            block.columns = np.ascontiguousarray(block.columns)
        return block

    def classes_in(self, outcome: Outcome) -> Outcome:
        return outcome

    def outcome_of(self, classes: Indices) -> Outcome:
        return classes


def _even_spans(length: int, most: int) -> list[slice]:
    """One span or an even number, of equal heights, so that two threads finish together."""
    if length <= most:
        return [slice(0, length)]
    height = math.ceil(length / (2 * math.ceil(length / most / 2)))
    return [slice(first, first + height) for first in range(0, length, height)]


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


def clear_inverse(gram: Matrix) -> Inverse | None:
    """None unless the columns are well conditioned as they are."""
    squares = gram.diagonal().tolist()
    in_range = SAFE_SQUARES[0] < min(squares) and max(squares) < SAFE_SQUARES[1]
    return invert(gram, HARMLESS_INFLATION) if in_range else None
