"""How a model was made and what it found, kept in its file for whoever receives it."""

from msgspec import Struct


class Estimate(Struct, frozen=True):
    """A weight in original units. What is not valid is None."""

    # Empty where all classes share it.
    event: str
    term: str
    estimate: float
    se: float | None
    p: float | None
    lower: float | None
    upper: float | None


class Validated(Struct, frozen=True):
    """How the model did on rows that it had not seen."""

    # "held-out", "cross-validated" or "corrected".
    basis: str
    method: str
    # By name, as in the command line's JSON.
    figures: dict[str, float]
    # How far to trust it, in words. Empty in early files.
    verdict: str = ""


class Account(Struct, frozen=True, kw_only=True):
    optimizer: str
    cost: str
    # "wald" or "profile".
    intervals: str
    counts_column: str
    conditions: tuple[str, ...]
    rows_excluded: int
    removed_by_selection: tuple[str, ...]
    # By name, as in the command line's JSON.
    statistics: dict[str, float | None]
    estimates: tuple[Estimate, ...]
    validation: Validated | None = None
