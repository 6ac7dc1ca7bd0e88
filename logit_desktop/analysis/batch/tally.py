"""What scoring a file came to: the answers, the rows without one, and the unusual values."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from heapq import nsmallest

import numpy as np

from logit_desktop.analysis.batch.entries import Entries, Fault
from logit_desktop.analysis.corrections import Journal
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.arrays import Indices, Mask
from logit_desktop.data.columns import CategoryColumn
from logit_desktop.data.grid import Grid, RawColumn
from logit_desktop.data.options import AUTOMATIC, ReadOptions
from logit_desktop.data.suspects import HIGH_CODES, LOW_CODES, as_missing
from logit_desktop.data.unreadable import excerpt
from logit_desktop.digits import percent
from logit_desktop.messages import Notice, Remedy, counted, listed, quoted
from logit_desktop.model.model import Model
from logit_desktop.model.predictors import MISTAKEN_SDS, AnyPredictor, NumberPredictor

MOST_NAMED, MOST_CHANGES = 5, 10
REASONS = {
    Fault.MISSING: "Missing",
    Fault.NOT_A_NUMBER: "Not a number",
    Fault.UNSEEN: "Not seen in training",
    Fault.EITHER_WAY: "Decimals or thousands?",
    Fault.SHARE: "Percentage or share?",
    Fault.OTHER_UNIT: "Another unit",
    Fault.NOT_POSITIVE: "Not above 0",
    Fault.TOO_LARGE: "Too large",
}


@dataclass
class Cells:
    """How many cells there are of some sort, and the first few: “600” on line 4."""

    count: int = 0
    named: list[str] = field(default_factory=list)

    def add(self, grid: Grid, raw: RawColumn, rows: Indices) -> None:
        self.count += len(rows)
        for row in rows[: MOST_NAMED - len(self.named)].tolist():
            text = (raw.texts[row] or "").strip()
            self.named.append(f"{excerpt(text)} on {grid.place(row)}" if text else grid.place(row))

    def __str__(self) -> str:
        more = self.count - len(self.named)
        return listed([*self.named, *[f"{more:,} more"] * bool(more)], MOST_NAMED + 1)


class Tally:
    def __init__(self, model: Model) -> None:
        self._model = model
        self.row_count = 0
        self.answers = Counter[str]()
        self.faults = defaultdict[tuple[str, Fault], Cells](Cells)
        # By predictor, among the rows that were scored.
        self.outside = defaultdict[str, Cells](Cells)
        self.mistaken = defaultdict[str, Cells](Cells)
        # Those of the mistaken values that stand for "missing", with the file's column name.
        self._codes: dict[str, tuple[str, set[float]]] = {}
        self.journal = Journal()
        self.limits = Counter[str]()
        self.filled = Counter[str]()
        self.read_as_missing = defaultdict[str, Counter[str]](Counter)
        self.reading_notices: tuple[Notice, ...] = ()
        self.found: ReadOptions = AUTOMATIC

    @property
    def scored_count(self) -> int:
        return self.answers.total()

    @property
    def unscored_count(self) -> int:
        return self.row_count - self.scored_count

    def add_answers(self, prediction: CategoryColumn) -> None:
        self.row_count += len(prediction)
        for answer, count in zip(prediction.levels, prediction.counts.tolist(), strict=True):
            self.answers[answer] += count

    def add_entries(
        self, predictor: AnyPredictor, entries: Entries, scored: Mask, grid: Grid, raw: RawColumn
    ) -> None:
        name, values = predictor.name, entries.values
        self.read_as_missing[raw.name] += entries.read_as_missing
        self.journal[name] += entries.changes
        self.limits += entries.limits
        for fault, rows in entries.faults.items():
            self.faults[name, fault].add(grid, raw, rows)
        if predictor.had_gaps:
            self.filled[name] += int(np.count_nonzero(scored & np.isnan(values)))
        if isinstance(predictor, NumberPredictor):
            is_outside = (values < predictor.lowest) | (values > predictor.highest)
            if len(rows := np.flatnonzero(is_outside & scored)):
                self.outside[name].add(grid, raw, rows)
                is_far = np.abs(values[rows] - predictor.mean) > MISTAKEN_SDS * predictor.sd
                self.mistaken[name].add(grid, raw, rows[is_far])
                if codes := set(values[rows[is_far]].tolist()) & (HIGH_CODES | LOW_CODES):
                    self._codes.setdefault(name, (raw.name, set()))[1].update(codes)

    @property
    def headline(self) -> str:
        rows = counted(self.row_count, "row")
        if not self.unscored_count:
            return "The row was scored." if self.row_count == 1 else f"All {rows} were scored."
        if not self.scored_count:
            return f"No row could be scored, of {self.row_count:,}."
        verb = "was" if self.scored_count == 1 else "were"
        return f"{self.scored_count:,} of {rows} {verb} scored."

    @property
    def tables(self) -> list[ResultTable]:
        tables = (
            self._fault_table(),
            self._range_table(),
            self._answer_table(),
            self._change_table(),
        )
        return [table for table in tables if table.rows]

    @property
    def notices(self) -> tuple[Notice, ...]:
        """What the tables do not say, the most pressing first."""
        notices = [
            Notice(
                "likely-mistake",
                f"Likely a mistake in {quoted(each.name)}, which was {each.range_text} in "
                f"training: {self.mistaken[each.name]}.",
                self._code_remedies(each.name),
            )
            for each in self._with_values_outside
            if self.mistaken[each.name].count
        ]
        if filled := [
            f"{quoted(name)} in {counted(n, 'row')}" for name, n in (+self.filled).items()
        ]:
            message = f"Missing values were filled in, as in training: {listed(filled)}."
            notices.append(Notice("gaps-filled", message, severity="info"))
        notices = [*self.journal.notices, *notices, *self.reading_notices]
        return tuple(sorted(notices, key=lambda each: each.severity == "info"))

    @property
    def limit_notice(self) -> Notice | None:
        """For where the user can be asked what to do about them."""
        if not self.limits:
            return None
        examples = listed(excerpt(text) for text, _ in self.limits.most_common(2))
        message = (
            f"The model needs a number in {counted(self.limits.total(), 'cell')} with only a "
            f"limit, such as {examples}. Do as was done for training."
        )
        return Notice("limits", message)

    @property
    def all_notices(self) -> tuple[Notice, ...]:
        """With the gist of the tables, for where those are not shown."""
        notices = list(self.notices)
        if outside := self._with_values_outside:
            parts = (
                f"{counted(self.outside[each.name].count, 'value')} of {quoted(each.name)}"
                for each in outside
            )
            message = f"Outside the training range, where the model is untested: {listed(parts)}."
            notices.append(Notice("outside-range", message, severity="info"))
        if self.unscored_count:
            rows = counted(self.unscored_count, "row")
            message = f"No prediction for {rows}. The last column says why."
            notices.append(Notice("rows-left-out", message))
        return tuple(notices)

    @property
    def _with_values_outside(self) -> list[NumberPredictor]:
        return [
            each
            for each in self._model.encoder.predictors
            if isinstance(each, NumberPredictor) and each.name in self.outside
        ]

    def _code_remedies(self, name: str) -> tuple[Remedy, ...]:
        if name not in self._codes:
            return ()
        return (as_missing(self.found, *self._codes[name]),)

    def _fault_table(self) -> ResultTable:
        faults = sorted(
            self.faults.items(), key=lambda pair: (-pair[1].count, pair[0][0], pair[0][1].name)
        )
        return ResultTable(
            f"Not scored: {counted(self.unscored_count, 'row')}",
            ("Column", "Reason", "First case", "Rows"),
            tuple(
                (name, REASONS[fault], cells.named[0], f"{cells.count:,}")
                for (name, fault), cells in faults
            ),
            "These rows keep their places, with no prediction. The last column of the file, "
            "“problem”, gives each one’s reasons.",
            word_columns=3,
        )

    def _range_table(self) -> ResultTable:
        return ResultTable(
            "Scored, but outside the training range",
            ("Column", "In training", "First case", "Rows"),
            tuple(
                (each.name, each.range_text, cells.named[0], f"{cells.count:,}")
                for each in self._with_values_outside
                for cells in [self.outside[each.name]]
            ),
            "The model has not seen such values, so these predictions are less certain.",
            word_columns=3,
        )

    def _change_table(self) -> ResultTable:
        return ResultTable(
            "Corrected before scoring",
            ("Column", "Written", "Read as", "Rows"),
            tuple(
                (name, excerpt(old) if old else "blank", new or "missing", f"{count:,}")
                for name, changes in self.journal.items()
                for (old, new), count in nsmallest(MOST_CHANGES, changes.items(), _commonest_first)
            ),
            "The scored copy keeps these cells as they were written.",
            word_columns=3,
        )

    def _answer_table(self) -> ResultTable:
        return ResultTable(
            f"Predictions of {self._model.outcome}",
            ("Prediction", "Rows", "Share"),
            tuple(
                (answer, f"{count:,}", percent(count / self.scored_count))
                for answer, count in self.answers.items()
                if count or (self.scored_count and answer in self._model.classes)
            ),
        )


def _commonest_first(change: tuple[tuple[str, str], int]) -> tuple[int, tuple[str, str]]:
    return -change[1], change[0]
