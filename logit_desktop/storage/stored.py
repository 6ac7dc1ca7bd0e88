"""The project file's JSON, in its newest version. docs/project-file.md describes it.

These repeat the app's own types on purpose, so that those can change while files stay readable.
Any change here needs a new VERSION, a migration, and a new sample in tests/storage. No field has a
default, since a file must keep its meaning when a default changes. An optimizer's settings are the
exception, so tests/storage/test_old_projects.py pins their defaults.
"""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

VERSION = 1
# By version, what turns its JSON into that of the next.
MIGRATIONS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}

Count = Annotated[int, Meta(ge=0, lt=2**31)]
Checksum = Annotated[int, Meta(ge=0, lt=2**32)]
Finite = Annotated[float, Meta(ge=-1.7976931348623157e308, le=1.7976931348623157e308)]
Positive = Annotated[float, Meta(gt=0, le=1.7976931348623157e308)]
Share = Annotated[float, Meta(ge=0, le=1)]
Names = tuple[str, ...]
Interval = tuple[float, float] | None
Settings = dict[str, int | Finite | str]
Racer = tuple[str, Settings]
ColumnKind = Literal["number", "category", "text", "date"]
Normalization = Literal["gaussian", "min-max", "none"]
Cost = Literal["cross-entropy", "squared-error"]
Penalty = Literal["auto", "none", "firth", "ridge", "lasso", "elastic-net"]
ArrayType = Literal["float64", "int64", "int32", "seconds", "text", "bytes"]


class Record(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Array(Record, frozen=True):
    member: Annotated[str, Meta(pattern=r"\A[0-9a-f]{1,64}\Z")]
    type: ArrayType
    shape: Annotated[tuple[Count, ...], Meta(min_length=1, max_length=2)]


# In blocks, each a column and some of its rows.
Cells = tuple[tuple[str, Array], ...]


class Remedy(Record, frozen=True):
    label: str
    # Some of the fields of a Spec, or of ReadOptions.
    changes: dict[str, Any]
    target: Literal["spec", "reading"]


class Notice(Record, frozen=True):
    code: str
    message: str
    remedies: tuple[Remedy, ...]
    severity: Literal["info", "warning", "error"]
    cells: Cells


# The table, and where it came from.


class ReadOptions(Record, frozen=True):
    sheet: str | None
    header_row: Count | None
    delimiter: str | None
    decimal_mark: Literal[".", ","] | None
    encoding: str | None
    date_order: Literal["dmy", "mdy", "ymd"] | None
    missing_codes: Names
    column_missing_codes: dict[str, Names]
    real_values: Names
    kinds: dict[str, ColumnKind]
    unreadable_as_missing: Names
    merge_case: dict[str, bool]
    keep_all_rows: bool
    number_repeated_names: bool
    fill_short_lines: bool
    keep_codes: bool


class Source(Record, frozen=True):
    # None for pasted text.
    path: Annotated[str, Meta(min_length=1)] | None
    options: ReadOptions
    found: ReadOptions
    fingerprint: str


class Unreadable(Record, frozen=True):
    rows: Array
    texts: Array


class Column(Record, frozen=True):
    kind: ColumnKind
    name: str
    label: str
    unit: str
    values: Array
    levels: Names
    unreadable: Unreadable | None


class Table(Record, frozen=True):
    name: str
    columns: Annotated[tuple[Column, ...], Meta(min_length=1)]
    lines: Array | None
    line_word: str
    read_with: ReadOptions


class Edit(Record, frozen=True, tag_field="edit"):
    pass


class SetCell(Edit, frozen=True, tag="set-cell"):
    column: str
    row: Count
    text: str


class ClearCells(Edit, frozen=True, tag="clear-cells"):
    blocks: Cells


class RenameColumn(Edit, frozen=True, tag="rename-column"):
    column: str
    name: str


class SetUnit(Edit, frozen=True, tag="set-unit"):
    column: str
    unit: str


class ChangeKind(Edit, frozen=True, tag="change-kind"):
    column: str
    kind: ColumnKind


class RenameLevels(Edit, frozen=True, tag="rename-levels"):
    column: str
    names: dict[str, str]


class AddRows(Edit, frozen=True, tag="add-rows"):
    count: Annotated[int, Meta(ge=0, le=1_000_000)]


class RemoveRows(Edit, frozen=True, tag="remove-rows"):
    rows: Array


class AddColumn(Edit, frozen=True, tag="add-column"):
    pass


class RemoveColumn(Edit, frozen=True, tag="remove-column"):
    column: str


class UnreadableAsMissing(Edit, frozen=True, tag="unreadable-as-missing"):
    column: str


class CodesAsMissing(Edit, frozen=True, tag="codes-as-missing"):
    column: str
    codes: Names


AnyEdit = (
    SetCell
    | ClearCells
    | RenameColumn
    | SetUnit
    | ChangeKind
    | RenameLevels
    | AddRows
    | RemoveRows
    | AddColumn
    | RemoveColumn
    | UnreadableAsMissing
    | CodesAsMissing
)


# The set-up.


class Condition(Record, frozen=True):
    column: str
    sign: Literal["=", "≠", "<", "≤", ">", "≥"]
    value: str


class Decision(Record, frozen=True):
    cutoff: Finite
    band: Finite
    rule: Literal["highest", "cascade"]
    order: Names


class Spec(Record, frozen=True):
    outcome: str
    kind: Literal["binary", "one-vs-all", "multinomial", "ordinal"]
    classes: Names
    event: str
    noun: str
    predictors: Names
    categorical: Names
    references: dict[str, str]
    coding: Literal["reference", "effect"]
    shapes: dict[str, Literal["line", "square", "spline", "log"]]
    knots: Count
    interactions: tuple[tuple[str, str], ...]
    normalization: Normalization
    column_normalization: dict[str, Normalization]
    select_backward: bool
    counts: str
    conditions: tuple[Condition, ...]
    excluded: tuple[Count, ...]
    gaps: Literal["leave-out", "fill", "fill-and-mark"]
    split: Literal["share", "per-class", "by-date", "by-group", "none"]
    test_fraction: Share
    test_per_class: Count
    dates: str
    groups: str
    folds: Count
    repeats: Count
    resamples: Count
    seed: Annotated[int, Meta(ge=0)]
    optimizer: str
    settings: Settings
    cost: Cost
    penalty: Penalty
    strength: Finite | None
    mix: Finite
    intervals: Literal["wald", "profile"]
    decision: Decision
    cutoff_rule: Literal["youden", "sensitivity", "cost"] | None
    cutoff_target: Finite
    per: dict[str, Positive]


# The results.


class Rows(Record, frozen=True):
    indices: Array
    people: Array | None


class Step(Record, frozen=True):
    number: Count
    passes: Finite
    seconds: Finite
    cost: float
    distance: float
    move: str
    # In the run's `vectors`, a line of weights is followed by these: one, and so many lines each.
    has_gradient: bool
    points: Count | None
    trace: Count | None


class Run(Record, frozen=True):
    optimizer: str
    settings: Settings
    reason: Literal["converged", "step limit", "target reached", "collapsed", "diverged", "stopped"]
    steps: Annotated[tuple[Step, ...], Meta(min_length=1)]
    vectors: Array


class Separation(Record, frozen=True):
    columns: tuple[Count, ...]
    complete: bool


class PenaltyPath(Record, frozen=True):
    strengths: Array
    weights: Array
    losses: Array | None
    loss_errors: Array | None
    best: Count


class ClassRun(Record, frozen=True):
    cost: Cost
    penalty: Penalty
    strength: Finite | None
    run: Run
    # The exact fit that the run is measured against.
    exact: Run | Literal["itself"] | None
    separation: Separation | None
    path: PenaltyPath | None


class SelectionStep(Record, frozen=True):
    removed: str
    aic: float


class Statistics(Record, frozen=True):
    log_likelihood: float
    null_log_likelihood: float
    aic: float
    bic: float
    mcfadden: float | None
    cox_snell: float | None
    nagelkerke: float | None


class Estimate(Record, frozen=True):
    estimate: float
    interval: Interval


class Figures(Record, frozen=True):
    auc: Estimate | None
    brier: Estimate | None
    log_loss: Estimate | None
    calibration_intercept: Estimate | None
    calibration_slope: Estimate | None
    observed_over_expected: Estimate | None


class Evidence(Record, frozen=True):
    overall: Figures
    by_class: dict[str, Figures]


class Predictions(Record, frozen=True):
    rows: Rows
    logits: Array


class Fold(Record, frozen=True):
    risks: Array
    cutoffs: Array
    events_from: Array
    non_events_from: Array


class Resampling(Record, frozen=True):
    evidence: Evidence | None
    predictions: Predictions | None
    folds: tuple[Fold, ...]
    method: str
    refits: Count
    failed: Count
    was_stopped: bool
    notices: tuple[Notice, ...]


class SampleSize(Record, frozen=True):
    for_shrinkage: int
    for_optimism: int
    for_overall_risk: int
    people: int
    events: Finite


class Validation(Record, frozen=True):
    apparent: Evidence
    held_out: Evidence | None
    cross_validation: Resampling | None
    bootstrap: Resampling | None
    sample_size: SampleSize | None


class Results(Record, frozen=True):
    spec: Spec
    # A whole model file.
    model: Array
    training: Rows
    test: Rows
    runs: tuple[ClassRun, ...]
    selection: tuple[SelectionStep, ...]
    statistics: Statistics
    # Worked out again, they show whether these are the table's results.
    training_brier: float
    test_brier: float | None
    notices: tuple[Notice, ...]
    validation: Validation | None


# The fit list.


class Predictor(Record, frozen=True, tag_field="type"):
    name: str
    label: str
    unit: str
    had_gaps: bool


class NumberPredictor(Predictor, frozen=True, tag="number"):
    normalization: Normalization
    center: Finite
    scale: Positive
    mean: Finite
    sd: Annotated[float, Meta(ge=0)]
    lowest: Finite
    highest: Finite
    typical: Finite


class CategoryPredictor(Predictor, frozen=True, tag="category"):
    levels: Names
    reference: str
    commonest: str


Predictors = tuple[NumberPredictor | CategoryPredictor, ...]


class Inference(Record, frozen=True):
    estimate: float
    se: float | None
    p: float | None
    interval: Interval


class Effect(Record, frozen=True):
    event: str
    predictor: str
    comparison: str
    setting: str
    is_about_gaps: bool
    per_unit: Inference


class FitSummary(Record, frozen=True):
    spec: Spec
    classes: Names
    odds_of: str
    people: Count
    statistics: Statistics
    training_auc: float | None
    test_auc: float | None
    resampled_aucs: dict[str, float]
    deviances: dict[str, tuple[float, Count]]
    obstacle: str
    terms: tuple[tuple[tuple[str, str], ...], ...]
    rows: Checksum
    outcomes: Checksum
    test_rows: Checksum
    columns: dict[str, Checksum]
    filled: Names


class Fit(Record, frozen=True):
    number: Count
    name: str
    is_ticked: bool
    is_latest: bool
    is_of_table: bool
    summary: FitSummary
    predictors: Predictors
    effects: tuple[Effect, ...]


# The whole.


class Study(Record, frozen=True):
    table: Table
    source: Source | None
    sample: str
    edits: tuple[AnyEdit, ...]
    notices: tuple[Notice, ...]
    spec: Spec
    racers: tuple[Racer, ...]
    results: Results | None
    fits: tuple[Fit, ...]


class NamedModel(Record, frozen=True):
    name: str
    model: Array
    notices: tuple[Notice, ...]


class KeptCase(Record, frozen=True):
    name: str
    typed: dict[str, str]


class Project(Record, frozen=True):
    study: Study | None
    model: NamedModel | None
    case: dict[str, str]
    kept_cases: tuple[KeptCase, ...]
    dismissed: Names
