"""What is kept of a fit in order to compare it with others: none of its rows."""

import zlib
from dataclasses import dataclass, replace
from typing import Any, TypeAlias
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.details.validity import first_obstacle
from logit_desktop.analysis.effects import Effect
from logit_desktop.analysis.weight_tables import odds_of
from logit_desktop.data.columns import Column, NumberColumn
from logit_desktop.jobs import Job, Progress
from logit_desktop.model.encoder import Encoder
from logit_desktop.model.spec import Spec
from logit_desktop.model.terms import AnyTerm, Level, Product, Spline
from logit_desktop.stats.likelihood import FitStatistics

LEVELS = "levels"

# A column, and a function of it. Normalization, coding and the reference level play no part, as
# they change the weights and not the model.
Ingredient: TypeAlias = tuple[str, str]

_CHECKSUMS: WeakKeyDictionary[Column, int] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class FitSummary:
    spec: Spec
    classes: tuple[str, ...]
    odds_of: str
    people: int
    statistics: FitStatistics
    training_auc: float | None
    test_auc: float | None
    # By how each was found, as in "cross-validated".
    resampled_aucs: dict[str, float]
    effects: tuple[Effect, ...]
    # By run: the deviance, and the number of weights.
    deviances: dict[str, tuple[float, int]]
    # Why its likelihood is not the highest that its terms allow, or nothing.
    obstacle: str
    terms: frozenset[frozenset[Ingredient]]
    # Checksums: of which rows trained, of their classes, of which rows tested together with
    # their classes, and of each predictor's cells.
    rows: int
    outcomes: int
    test_rows: int
    columns: dict[str, int]
    # The predictors whose gaps were filled in.
    filled: frozenset[str]

    def has_cells_of(self, other: "FitSummary") -> bool:
        """Whether the predictors that both have hold the same values."""
        return all(other.columns.get(name, own) == own for name, own in self.columns.items())

    def repeats(self, other: "FitSummary") -> bool:
        return (
            self.spec.trains_as(other.spec)
            and (self.rows, self.outcomes, self.test_rows, self.columns)
            == (other.rows, other.outcomes, other.test_rows, other.columns)
            and self.statistics == other.statistics
        )

    def contains(self, other: "FitSummary") -> bool:
        """Whether some weights of this model give any model that the other's weights can."""

        def as_levels(term: frozenset[Ingredient]) -> frozenset[Ingredient]:
            # Any function of a number is one of its levels, unless each fills gaps in its own way.
            return frozenset((name, LEVELS if name not in self.filled else of) for name, of in term)

        return all(term in self.terms or as_levels(term) in self.terms for term in other.terms)


def summarize(analysis: Analysis) -> Job[FitSummary]:
    attempt, model, training = analysis.attempt, analysis.model, analysis.training
    columns, deviances = {}, {}
    for name in model.encoder.by_name:
        yield Progress("Keeping the fit")
        columns[name] = _column_checksum(analysis.table[name])
    for run in attempt.class_runs:
        step = run.run.last.step
        deviances[run.event] = 2 * training.count * step.cost, len(step.weights)
    is_firth = attempt.has_firth
    test = analysis.test
    training_auc, test_auc = training.auc, test.auc if test else None
    return FitSummary(
        spec=analysis.spec,
        classes=model.classes,
        odds_of=odds_of(model),
        people=training.count,
        statistics=analysis.statistics,
        training_auc=training_auc.estimate if training_auc else None,
        test_auc=test_auc.estimate if test_auc else None,
        resampled_aucs={
            each.evidence.basis.value: each.evidence.overall.auc.estimate
            for each in (analysis.validation.resamplings if analysis.validation else ())
            if each.evidence and each.evidence.overall.auc and not each.was_stopped
        },
        # Each combination is as long as the weights, and all of them as large as a covariance.
        effects=tuple(
            replace(each, contrast=replace(each.contrast, combination=np.empty(0)))
            for each in analysis.effects
        ),
        deviances=deviances,
        obstacle="Firth's penalty was used" if is_firth else first_obstacle(attempt),
        terms=_terms(model.encoder),
        rows=_checksum(training.rows.indices, training.rows.headcounts),
        outcomes=_checksum(training.actual),
        test_rows=_checksum(test.rows.indices, test.rows.headcounts, test.actual) if test else 0,
        columns=columns,
        filled=frozenset(each.name for each in model.encoder.predictors if each.had_gaps),
    )


def _terms(encoder: Encoder) -> frozenset[frozenset[Ingredient]]:
    def ingredients(term: AnyTerm) -> frozenset[Ingredient]:
        if isinstance(term, Product):
            return ingredients(term.left) | ingredients(term.right)
        # In the model file's words, since projects keep these.
        function = LEVELS if isinstance(term, Level) else str(term.__struct_config__.tag)
        if isinstance(term, Spline):
            function += f" {term.piece} of {' '.join(str(float(knot)) for knot in term.knots)}"
        return frozenset([(term.column, function)])

    return frozenset(map(ingredients, encoder.terms))


def _column_checksum(column: Column) -> int:
    """Remembered, since one table serves many fits."""
    if column not in _CHECKSUMS:
        cells = column.values if isinstance(column, NumberColumn) else column.categories.codes
        _CHECKSUMS[column] = _checksum(cells)
    return _CHECKSUMS[column]


def _checksum(*arrays: NDArray[Any]) -> int:
    checksum = 0
    for array in arrays:
        checksum = zlib.crc32(np.ascontiguousarray(array).data, checksum)
    return checksum
