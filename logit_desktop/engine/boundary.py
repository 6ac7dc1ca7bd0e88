"""Linear programmes that look for a boundary with no row on its wrong side.

Only a working set of rows constrains a programme. Rows that its answer gets wrong join the set
until none is left, so a million rows cost a few passes and a small programme.
"""

from functools import cached_property

import numpy as np

from logit_desktop.arrays import Indices, Matrix, Vector
from logit_desktop.engine.rows import Block, Rows

# Margins are those of rows and weights scaled to at most 1. Within this, a row is on the boundary.
ON_BOUNDARY = 1e-9
CLEAR_OF_BOUNDARY = 1e-6
SOLVER_OPTIONS = {"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10}
MOST_COLUMNS_TO_TRY_SINGLY = 12
SCALING_ROWS = 2000


class BoundarySearch:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        present = np.arange(len(rows)) if rows.counts is None else np.flatnonzero(rows.counts)
        self._batch = 100 + 5 * rows.size
        self._working = present[:: max(len(present) // self._batch, 1)]
        # Medians, so that one wild value does not squeeze the other rows onto the boundary.
        some = rows.features[present[:: max(len(present) // SCALING_ROWS, 1)]]
        self._centre = np.quantile(some, 0.5, axis=0, method="lower")
        self._scale = np.array(
            [
                np.median(gaps[gaps > 0]) if gaps.any() else reach
                for gaps, reach in zip(np.abs(some - self._centre).T, rows.reach[1:], strict=True)
            ]
        )
        self._all_columns = np.arange(rows.size - 1)

    @property
    def is_complete(self) -> bool:
        return self._strict_boundary is not None

    @property
    def is_separated(self) -> bool:
        return self._boundary is not None

    def few_columns(self) -> tuple[int, ...]:
        """Columns that separate as well as all do, dropping the least used while that holds."""
        assert self._boundary is not None
        ranked = np.argsort(-np.abs(self._boundary[1:]), kind="stable")
        too_few, enough = 0, len(ranked)
        while enough - too_few > 1:
            middle = (too_few + enough) // 2
            if self._find(ranked[:middle], self.is_complete) is None:
                too_few = middle
            else:
                enough = middle
        kept = ranked[:enough]
        if enough <= MOST_COLUMNS_TO_TRY_SINGLY or not self.is_complete:
            kept = self._without_spare(kept)
        return tuple(sorted(kept.tolist()))

    def _without_spare(self, columns: Indices) -> Indices:
        for column in columns[-2::-1][: 4 * MOST_COLUMNS_TO_TRY_SINGLY]:
            others = columns[columns != column]
            if self._find(others, self.is_complete) is not None:
                columns = others
        return columns

    @cached_property
    def _strict_boundary(self) -> Vector | None:
        return self._find(self._all_columns, strict=True)

    @cached_property
    def _boundary(self) -> Vector | None:
        if self._strict_boundary is not None:
            return self._strict_boundary
        return self._find(self._all_columns, strict=False)

    def _standardized(self, block: Block) -> Block:
        columns = block.columns - self._centre[:, None]
        columns /= self._scale[:, None]
        return block._replace(columns=columns)

    def _constraints(self, block: Block) -> Matrix:
        """(size, rows): weights @ this is each row's margin, positive on its own class's side."""
        block = self._standardized(block)
        factors = -block.signs / np.abs(block.columns).max(axis=0, initial=1.0)
        return block.design(factors if block.counts is None else factors * (block.counts > 0))

    @cached_property
    def _margin_total(self) -> Vector:
        total: Vector = self._rows.sums(lambda block: [self._constraints(block).sum(axis=1)])[0]
        return total

    def _find(self, columns: Indices, strict: bool) -> Vector | None:
        """Weights on these columns that separate all rows, completely if `strict`."""
        used = np.concatenate([[0], columns + 1])
        weights = np.zeros(self._rows.size)
        while True:
            solution = self._solve(used, strict)
            if solution is None:
                return None
            weights[used] = solution
            margins = np.concatenate(self._rows.each(lambda b: weights @ self._constraints(b)))
            widest = margins.max()
            if self._rows.counts is not None:
                margins[self._rows.counts == 0] = np.inf
            margins[self._working] = np.inf
            wrong = np.flatnonzero(margins < (ON_BOUNDARY if strict else -ON_BOUNDARY))
            if len(wrong) == 0:
                return weights if widest > CLEAR_OF_BOUNDARY else None
            worst = wrong[np.argsort(margins[wrong])[: self._batch]]
            self._working = np.concatenate([self._working, worst])

    def _solve(self, used: Indices, strict: bool) -> Vector | None:
        """Maximize the working set's least margin, or else the sum of all rows' margins."""
        from scipy.optimize import linprog

        constraints = self._constraints(self._rows.block(self._working))[used].T
        # The last unknown is the least margin.
        gains = (
            np.append(np.zeros(len(used)), 1) if strict else np.append(self._margin_total[used], 0)
        )
        answer = linprog(
            -gains,
            A_ub=np.column_stack([-constraints, np.ones(len(constraints))]),
            b_ub=np.zeros(len(constraints)),
            bounds=[(-1, 1)] * len(used) + [(0, 1 if strict else 0)],
            options=SOLVER_OPTIONS,
        )
        if not answer.success or -answer.fun < (ON_BOUNDARY if strict else CLEAR_OF_BOUNDARY):
            return None
        solution: Vector = answer.x[:-1]
        return solution
