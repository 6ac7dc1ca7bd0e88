"""Every choice that the user makes, and the one home of the defaults."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from logit_desktop.engine import Cost
from logit_desktop.model.decision import Decision


class Kind(StrEnum):
    BINARY = "binary"
    ONE_VS_ALL = "one-vs-all"


class Normalization(StrEnum):
    GAUSSIAN = "gaussian"
    MIN_MAX = "min-max"
    NONE = "none"


class Coding(StrEnum):
    REFERENCE = "reference"
    EFFECT = "effect"


class Split(StrEnum):
    SHARE = "share"
    PER_CLASS = "per-class"
    NONE = "none"


class Penalty(StrEnum):
    AUTO = "auto"
    NONE = "none"
    FIRTH = "firth"


@dataclass(frozen=True, kw_only=True)
class Spec:
    outcome: str = ""
    kind: Kind = Kind.BINARY
    # The outcome's levels that take part, in order. Empty means all of them.
    classes: tuple[str, ...] = ()
    # A yes/no model sets this class against the others that take part.
    event: str = ""
    # What one row is, for sentences: "Right for 52 of 60 patients".
    noun: str = "case"

    predictors: tuple[str, ...] = ()
    # Columns of numbers that are codes, not amounts.
    categorical: tuple[str, ...] = ()
    references: Mapping[str, str] = field(default_factory=dict)
    coding: Coding = Coding.REFERENCE
    squares: tuple[str, ...] = ()
    normalization: Normalization = Normalization.GAUSSIAN
    column_normalization: Mapping[str, Normalization] = field(default_factory=dict)

    split: Split = Split.SHARE
    test_fraction: float = 0.2
    test_per_class: int = 5
    seed: int = 0

    optimizer: str = "auto"
    # Only the settings that differ from the optimizer's own defaults.
    settings: Mapping[str, float | str] = field(default_factory=dict)
    cost: Cost = Cost.CROSS_ENTROPY
    penalty: Penalty = Penalty.AUTO

    decision: Decision = field(default_factory=Decision)

    def normalization_of(self, column: str) -> Normalization:
        return self.column_normalization.get(column, self.normalization)


def without(names: tuple[str, ...], *unwanted: str) -> tuple[str, ...]:
    return tuple(name for name in names if name not in unwanted)
