"""Finds columns that add nothing, and a basis in which the others can be fitted precisely."""

from dataclasses import dataclass

import numpy as np

from logit_desktop.arrays import Matrix, Vector
from logit_desktop.engine.blocks import Block
from logit_desktop.engine.inputs import feature_matrix
from logit_desktop.engine.rows import SAFE_SQUARES, Basis, Rows, clear_inverse, require_finite

# A column is dependent when the others leave less than this share of its spread, as in R's lm.
UNEXPLAINED = 1e-7
ROUNDING = 8 * np.finfo(np.float64).eps
# Of X'X with a unit diagonal: an eigenvalue that may be 0, and a column's part in its direction.
NEARLY_NONE, PART = 1e-10, 1e-7


@dataclass(frozen=True)
class Dependency:
    """A column that earlier ones and the intercept determine. With none of them, it is constant."""

    column: int
    depends_on: tuple[int, ...]


@np.errstate(all="ignore")
def dependent_columns(features: Matrix) -> list[Dependency]:
    """The columns that are constant or linear combinations of earlier ones, whatever the units."""
    matrix = feature_matrix(features)
    rows = Rows(matrix, np.ones(len(matrix), np.int8), None)
    return dependencies_of(rows)


def dependencies_of(rows: Rows) -> list[Dependency]:
    with rows.own_threads():
        if is_well_conditioned(rows):
            return []
        return _among_suspects(rows) or orthogonalize(rows)[1]


def _among_suspects(rows: Rows) -> list[Dependency] | None:
    """A large table's few dependent columns, without a decomposition of all the others.

    X'X only says where to look. The answer stands if the columns that it leaves are clearly sound.
    """
    gram = rows.gram
    if rows.sample is None or not np.isfinite(gram).all():
        return None
    lengths = np.sqrt(gram.diagonal().clip(SAFE_SQUARES[0]))
    sizes, directions = np.linalg.eigh(gram / np.outer(lengths, lengths))
    suspects = np.flatnonzero((np.abs(directions[1:, sizes < NEARLY_NONE]) > PART).any(axis=1))
    if not 0 < len(suspects) <= rows.size // 2:
        return None
    few = Rows(rows.features.T[suspects].T, rows.outcome, rows.counts)
    found = [
        Dependency(int(suspects[each.column]), tuple(suspects[list(each.depends_on)].tolist()))
        for each in orthogonalize(few)[1]
    ]
    rest = np.delete(np.arange(rows.size), [1 + each.column for each in found])
    return found if clear_inverse(gram[np.ix_(rest, rest)]) else None


def is_well_conditioned(rows: Rows) -> bool:
    """Columns that are clearly independent in some of the rows are so in all of them."""
    return any(some is not None and some.gram_inverse for some in (rows.sample, rows))


def orthogonalize(rows: Rows) -> tuple[Basis, list[Dependency]]:
    """Uncorrelated columns of mean 0 and SD 1 that span the features, and the ones not needed."""
    if not np.isfinite(rows.reach).all():
        require_finite(rows.features)
    unit = rows.reach[1:]
    # Any value from within a column removes its offset, and does so without rounding.
    origin = rows.features[0 if rows.counts is None else rows.counts.argmax()]
    triangle = _triangle(rows, origin, unit)
    centre = origin + unit * triangle[0, 1:] / triangle[0, 0]
    # Centred columns in miniature: the same lengths and angles, in p rows.
    centred = triangle[1:, 1:]
    kept, dependencies = _independent(centred)

    directions, upper = np.linalg.qr(centred[:, kept])
    mixing = np.zeros((len(unit), len(kept)))
    mixing[kept] = np.linalg.inv(upper) / unit[kept, None]
    log_volume = float(np.log(np.abs(upper.diagonal()) * unit[kept]).sum())
    return Basis(centre, mixing, directions.T @ centred * unit, log_volume), dependencies


def _triangle(rows: Rows, origin: Vector, unit: Vector) -> Matrix:
    """R of the design's QR decomposition, which unlike X'X does not square the rounding error."""

    def reduce(block: Block) -> Matrix:
        shifted = Block((block.columns - origin[:, None]) / unit[:, None], block.outcome, None)
        design = shifted.design(1.0 if block.counts is None else np.sqrt(block.counts))
        return np.asarray(np.linalg.qr(design.T, mode="r"))

    stacked = np.vstack([*rows.each(reduce), np.zeros((rows.size, rows.size))])
    triangle: Matrix = np.linalg.qr(stacked, mode="r") / np.sqrt(rows.people)
    return triangle


def _independent(centred: Matrix) -> tuple[list[int], list[Dependency]]:
    """Gram-Schmidt from left to right, on columns whose raw values were at most 1 in size."""
    spreads = np.linalg.norm(centred, axis=0)
    directions = np.zeros_like(centred)
    # Column k of `recipes` makes direction k from the original columns.
    recipes = np.zeros_like(centred)
    kept: list[int] = []
    dependencies = []
    for column, values in enumerate(centred.T):
        known = directions[:, : len(kept)]
        along = values @ known
        along += (values - known @ along) @ known  # Twice is enough to cancel rounding.
        rest = values - known @ along
        slopes = recipes[:, : len(kept)] @ along
        left = np.linalg.norm(rest)
        noise = UNEXPLAINED * spreads[column] + ROUNDING * (1 + np.abs(slopes).sum())
        if left <= noise:
            sources = np.flatnonzero(np.abs(slopes) * spreads > noise)
            dependencies.append(Dependency(column, tuple(sources.tolist())))
            continue
        slopes[column] = -1.0
        directions[:, len(kept)], recipes[:, len(kept)] = rest / left, -slopes / left
        kept.append(column)
    return kept, dependencies
