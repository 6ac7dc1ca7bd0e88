"""Linear programmes that look for a boundary with no row on its wrong side.

Only a working set of rows constrains a programme. Rows that its answer gets wrong join the set
until none is left, so a million rows cost a few passes and a small programme.
"""

from dataclasses import dataclass, field
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from logit_desktop.arrays import Indices, Matrix, Vector
from logit_desktop.engine.base import AnyObjective
from logit_desktop.engine.blocks import Block
from logit_desktop.engine.rows import Rows
from logit_desktop.jobs import Job, Progress

# Margins are those of rows and weights scaled to at most 1. Within this, a row is on the boundary.
ON_BOUNDARY = 1e-9
CLEAR_OF_BOUNDARY = 1e-6
SOLVER_OPTIONS = {"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10}
MOST_COLUMNS_TO_TRY_SINGLY = 12
SCALING_ROWS = 2000
SUSPECT_SHARE = 50
NAMING = Progress("Finding the predictors that separate the classes")


@dataclass
class _Found:
    working: Indices
    suspects: Indices
    # On all columns, by whether it had to be strict.
    boundaries: dict[bool, Vector | None] = field(default_factory=dict)


# A fit that runs away asks whether its rows are separated, and the check after it asks again.
_FOUND: WeakKeyDictionary[Rows, _Found] = WeakKeyDictionary()


class BoundarySearch:
    def __init__(self, objective: AnyObjective) -> None:
        self._objective = objective
        self._rows = rows = objective.rows
        present = np.arange(len(rows)) if rows.counts is None else np.flatnonzero(rows.counts)
        self._batch = 100 + 5 * rows.size
        self._present = present
        # Copies, so that what is kept with the rows is small.
        working = present[:: max(len(present) // self._batch, 1)].copy()
        self._found = _FOUND.setdefault(rows, _Found(working, present[::SUSPECT_SHARE].copy()))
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
        return self._on_all_columns(strict=True) is not None

    @property
    def is_separated(self) -> bool:
        return self._boundary is not None

    def few_columns(self) -> Job[tuple[int, ...]]:
        """Columns that separate as well as all do, dropping the least used while that holds."""
        assert self._boundary is not None
        use = np.abs(self._boundary[self._objective.slope_places]).max(axis=0)
        ranked = np.argsort(-use, kind="stable")
        too_few, enough = 0, len(ranked)
        while enough - too_few > 1:
            yield NAMING
            middle = (too_few + enough) // 2
            if self._find(ranked[:middle], self.is_complete) is None:
                too_few = middle
            else:
                enough = middle
        kept = ranked[:enough]
        if enough <= MOST_COLUMNS_TO_TRY_SINGLY or not self.is_complete:
            kept = yield from self._without_spare(kept)
        return tuple(sorted(kept.tolist()))

    def _without_spare(self, columns: Indices) -> Job[Indices]:
        for column in columns[-2::-1][: 4 * MOST_COLUMNS_TO_TRY_SINGLY]:
            yield NAMING
            others = columns[columns != column]
            if self._find(others, self.is_complete) is not None:
                columns = others
        return columns

    def _on_all_columns(self, strict: bool) -> Vector | None:
        if strict not in (known := self._found.boundaries):
            known[strict] = self._find(self._all_columns, strict)
        return known[strict]

    @property
    def _boundary(self) -> Vector | None:
        return self._on_all_columns(strict=self.is_complete)

    def _standardized(self, block: Block) -> Block:
        """Its counts become factors that scale each row to at most 1, or to 0 if it is absent."""
        columns = block.columns - self._centre[:, None]
        columns /= self._scale[:, None]
        factors = 1 / np.maximum(columns.max(axis=0, initial=1.0), -columns.min(axis=0, initial=0))
        if block.counts is not None:
            factors *= block.counts > 0
        return Block(columns, block.outcome, factors)

    def _constraints(self, standardized: Block, used: Indices) -> Matrix:
        """This @ weights gives the margins, which are positive on the side of a row's own class."""
        objective, design = self._objective, standardized.design().T
        design[:, 1:] *= -1 if objective.is_ordered else 1
        places = objective.places(self._rows.size)
        # An intercept shows how the margins follow its linear predictor.
        units = (np.arange(objective.size) == places[:, :1]).astype(np.float64)
        pulls = np.array(
            [standardized.counted(-objective.errors(standardized, unit)) for unit in units]
        )
        ways, rows = np.nonzero(np.isfinite(pulls[0]))
        constraints = np.zeros((len(rows), objective.size))
        for pull, own in zip(pulls, places, strict=True):
            constraints[:, own] += pull[ways, rows, None] * design[rows]
        return constraints[:, used]

    def _margins(self, block: Block, weights: Vector) -> tuple[Vector, float]:
        """Each row's narrowest margin, and the widest of all."""
        block = self._standardized(block)
        margins = block.counted(-self._objective.errors(block, weights))
        return margins.min(axis=0), margins.max(where=np.isfinite(margins), initial=-np.inf)

    @cached_property
    def _margin_total(self) -> Vector:
        """Margins are linear in a row, so each class's mean row can stand for all of its rows."""
        classes = np.arange(self._rows.class_count)

        def by_class(block: Block) -> list[Matrix]:
            block = self._standardized(block)
            members = block.counted(self._rows.classes_in(block.outcome) == classes[:, None])
            return [np.vstack([members.sum(axis=1), block.columns @ members.T])]

        sums = self._rows.sums(by_class)[0]
        means = Block(sums[1:] / sums[0], self._rows.outcome_of(classes), sums[0])
        total: Vector = self._constraints(means, np.arange(self._objective.size)).sum(axis=0)
        return total

    @np.errstate(all="ignore")
    def _find(self, columns: Indices, strict: bool) -> Vector | None:
        """Weights on these columns that separate all rows, completely if `strict`."""
        used = np.unique(self._objective.places(self._rows.size)[:, np.append(0, columns + 1)])
        weights = np.zeros(self._objective.size)
        while True:
            solution = self._solve(used, strict)
            if solution is None:
                return None
            weights[used] = solution
            # A pass over all rows is worth it only once the likeliest to be wrong are right.
            checked = self._found.suspects
            margins = self._margins(self._rows.block(checked), weights)[0]
            least = ON_BOUNDARY if strict else -ON_BOUNDARY
            wrong = np.flatnonzero((margins < least) & ~np.isin(checked, self._found.working))
            if len(wrong) == 0:
                checked = self._present
                found = self._rows.each(lambda block: self._margins(block, weights))
                margins = np.concatenate([each[0] for each in found])
                margins[self._found.working] = np.inf
                margins = margins[checked]
                wrong = np.flatnonzero(margins < least)
                if len(wrong) == 0:
                    widest = max(each[1] for each in found)
                    return weights if widest > CLEAR_OF_BOUNDARY else None
                count = len(self._found.suspects)
                self._found.suspects = checked[np.sort(np.argpartition(margins, count - 1)[:count])]
            worst = checked[wrong[np.argsort(margins[wrong])[: self._batch]]]
            self._found.working = np.concatenate([self._found.working, worst])

    def _solve(self, used: Indices, strict: bool) -> Vector | None:
        """Maximize the working set's least margin, or else the sum of all rows' margins."""
        constraints = self._constraints(
            self._standardized(self._rows.block(self._found.working)), used
        )
        # The last unknown is the least margin.
        gains = (
            np.append(np.zeros(len(used)), 1) if strict else np.append(self._margin_total[used], 0)
        )
        solution = _maximize(
            gains,
            np.column_stack([constraints, -np.ones(len(constraints))]),
            lowest=np.append(-np.ones(len(used)), 0),
            highest=np.append(np.ones(len(used)), 1 if strict else 0),
        )
        if solution is None or gains @ solution < (ON_BOUNDARY if strict else CLEAR_OF_BOUNDARY):
            return None
        return solution[:-1]


def _maximize(gains: Vector, rows: Matrix, lowest: Vector, highest: Vector) -> Vector | None:
    """The x between the bounds, with rows @ x >= 0, that has the greatest gains @ x."""
    from highspy import Highs, HighsModelStatus

    solver = Highs()  # type: ignore[no-untyped-call]
    for name, value in {"output_flag": False, **SOLVER_OPTIONS}.items():
        solver.setOptionValue(name, value)
    count, size = rows.shape
    solver.addVars(size, lowest, highest)
    solver.changeColsCost(size, np.arange(size, dtype=np.int32), -gains)
    row_of, column_of = np.nonzero(rows)
    starts = np.searchsorted(row_of, np.arange(count)).astype(np.int32)
    entries = len(row_of), starts, column_of.astype(np.int32), rows[row_of, column_of]
    solver.addRows(count, np.zeros(count), np.full(count, np.inf), *entries)
    solver.run()
    is_solved = solver.getModelStatus() == HighsModelStatus.kOptimal
    return np.array(solver.getSolution().col_value) if is_solved else None
