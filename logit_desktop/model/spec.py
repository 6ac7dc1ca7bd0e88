"""Every choice that the user makes, and the one home of the defaults."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from logit_desktop.engine import Cost
from logit_desktop.model.conditions import Condition
from logit_desktop.model.decision import Decision


class Kind(StrEnum):
    BINARY = "binary"
    ONE_VS_ALL = "one-vs-all"
    MULTINOMIAL = "multinomial"
    ORDINAL = "ordinal"

    @property
    def is_joint(self) -> bool:
        """Whether all classes are fitted as one model."""
        return self in (Kind.MULTINOMIAL, Kind.ORDINAL)


class Normalization(StrEnum):
    GAUSSIAN = "gaussian"
    MIN_MAX = "min-max"
    NONE = "none"


class Coding(StrEnum):
    REFERENCE = "reference"
    EFFECT = "effect"


class Shape(StrEnum):
    LINE = "line"
    SQUARE = "square"
    SPLINE = "spline"
    LOG = "log"


class Gaps(StrEnum):
    """What becomes of a row that lacks a predictor's value."""

    LEAVE_OUT = "leave-out"
    FILL = "fill"
    FILL_AND_MARK = "fill-and-mark"


class Split(StrEnum):
    SHARE = "share"
    PER_CLASS = "per-class"
    BY_DATE = "by-date"
    BY_GROUP = "by-group"
    NONE = "none"


class Penalty(StrEnum):
    AUTO = "auto"
    NONE = "none"
    FIRTH = "firth"
    RIDGE = "ridge"
    LASSO = "lasso"
    ELASTIC_NET = "elastic-net"

    @property
    def shrinks(self) -> bool:
        return self in (Penalty.RIDGE, Penalty.LASSO, Penalty.ELASTIC_NET)


class Intervals(StrEnum):
    WALD = "wald"
    PROFILE = "profile"


class CutoffRule(StrEnum):
    YOUDEN = "youden"
    SENSITIVITY = "sensitivity"
    COST = "cost"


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
    # Only the columns that do not enter as a straight line.
    shapes: Mapping[str, Shape] = field(default_factory=dict)
    knots: int = 4
    interactions: tuple[tuple[str, str], ...] = ()
    normalization: Normalization = Normalization.GAUSSIAN
    column_normalization: Mapping[str, Normalization] = field(default_factory=dict)
    select_backward: bool = False

    # The column that says how many people each row stands for.
    counts: str = ""
    # A row takes part only if it meets all of these, and is not among `excluded`.
    conditions: tuple[Condition, ...] = ()
    excluded: tuple[int, ...] = ()
    gaps: Gaps = Gaps.LEAVE_OUT

    split: Split = Split.SHARE
    test_fraction: float = 0.2
    test_per_class: int = 5
    # The column whose latest rows are held out by a split by date.
    dates: str = ""
    # The column whose rows stay together in the split, in folds and in resamples.
    groups: str = ""
    # Of cross-validation and of the bootstrap, on the training rows. 0 for none.
    folds: int = 0
    repeats: int = 1
    resamples: int = 0
    seed: int = 0

    optimizer: str = "auto"
    # Only the settings that differ from the optimizer's own defaults.
    settings: Mapping[str, float | str] = field(default_factory=dict)
    cost: Cost = Cost.CROSS_ENTROPY
    penalty: Penalty = Penalty.AUTO
    # None chooses it by cross-validation.
    strength: float | None = None
    # The lasso's share in the elastic net.
    mix: float = 0.5
    intervals: Intervals = Intervals.WALD

    # The rest is applied after training, so a change needs no new training.
    decision: Decision = field(default_factory=Decision)
    # A rule chooses the cut-off at each training and in each fold; `Model.decision` has its choice.
    cutoff_rule: CutoffRule | None = None
    # The sensitivity that it must reach, or how many false alarms one miss is worth.
    cutoff_target: float = 1.0
    # By column, the step that its odds ratio is given for, as in "per 10 years".
    per: Mapping[str, float] = field(default_factory=dict)

    def trains_as(self, other: "Spec") -> bool:
        return self.answering_as(other) == other

    def answering_as(self, other: "Spec") -> "Spec":
        """With the choices of `other` that are applied after training."""
        names = ("decision", "cutoff_rule", "cutoff_target", "per")
        return replace(self, **{name: getattr(other, name) for name in names})

    def normalization_of(self, column: str) -> Normalization:
        return self.column_normalization.get(column, self.normalization)

    def shape_of(self, column: str) -> Shape:
        return self.shapes.get(column, Shape.LINE)

    @property
    def lasso_share(self) -> float:
        return {Penalty.RIDGE: 0.0, Penalty.LASSO: 1.0}.get(self.penalty, self.mix)


def without(names: tuple[str, ...], *unwanted: str) -> tuple[str, ...]:
    return tuple(name for name in names if name not in unwanted)


def with_shape(shapes: Mapping[str, Shape], shape: Shape, *columns: str) -> dict[str, Shape]:
    changed = {**shapes, **dict.fromkeys(columns, shape)}
    return {name: each for name, each in changed.items() if each is not Shape.LINE}
