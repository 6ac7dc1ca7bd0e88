"""What the user corrected throughout a column of the training table, to repeat in other files.

It comes from the open work's edits. It quotes cells, so it never goes into a model file.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from logit_desktop.analysis import table_edits
from logit_desktop.analysis.scoring import expected_kinds
from logit_desktop.analysis.table_edits import Edit
from logit_desktop.arrays import Vector
from logit_desktop.data.censored import limit_in
from logit_desktop.data.columns import Kind
from logit_desktop.data.levels import LevelFinder
from logit_desktop.data.names import spelled_as, tidy_name
from logit_desktop.data.options import ReadOptions
from logit_desktop.data.typed_number import read_typed_number
from logit_desktop.data.units import without_unit
from logit_desktop.digits import exact
from logit_desktop.messages import Notice, UserError, counted, listed, quoted
from logit_desktop.model.model import Model

REPEATED = "corrections-repeated"
# How many cells went from each text to another. The text "" stands for missing.
Changes = Counter[tuple[str, str]]


@dataclass(frozen=True)
class Correction:
    # The column's name in the file that was trained on.
    source: str
    new_texts: Mapping[str, str] = field(default_factory=dict)
    # Whether any other text among the numbers is missing.
    drops_text: bool = False

    def followed_by(self, new_texts: Mapping[str, str]) -> "Correction":
        later = {old: tidy_name(new) for old, new in new_texts.items()}
        earlier = {old: later.get(new, new) for old, new in self.new_texts.items()}
        return replace(self, new_texts=later | earlier)

    def levels_for(self, texts: Iterable[str], levels: Collection[str]) -> dict[str, str]:
        """The new name of each text that has one. `levels` are the model's."""
        if not self.new_texts:
            return {}
        as_they_were = {*self.new_texts, *set(levels) - set(self.new_texts.values())} - {""}
        finder = LevelFinder(sorted(as_they_were))
        found = {text: text and finder.find(text) for text in texts}
        return {
            text: self.new_texts[old]
            for text, old in found.items()
            if old is not None and old in self.new_texts and self.new_texts[old] != text
        }

    def numbers_for(
        self, values: Vector, unreadable: Mapping[int, str], unit: str, limit_share: float | None
    ) -> tuple[Vector, dict[int, str], Changes]:
        """The corrected values, the cells that are still unreadable, and what was done."""
        numbers = {
            old: number
            for old, new in self.new_texts.items()
            if (number := _number(new, unit)) is not None
        }
        corrected, changes = values.copy(), Changes()
        for old, number in numbers.items():
            if (code := _number(old, unit)) is not None and code != number:
                rows = values == code if old else np.isnan(values)
                rows[list(unreadable)] = False
                corrected[rows] = number
                changes[old, _text(number)] += int(np.count_nonzero(rows))
        # Whoever gave <5 a number would not want <10 to go missing unasked.
        keeps_limits = any(limit_in(old, unit) for old, new in self.new_texts.items() if new)
        for text, count in Counter(unreadable.values()).items():
            if text not in numbers:
                limit = limit_in(text, unit)
                if limit and limit_share:
                    numbers[text] = limit.number(limit_share)
                elif self.drops_text and not (limit and keeps_limits):
                    numbers[text] = np.nan
                else:
                    continue
            changes[text, _text(numbers[text])] += count
        settled = [row for row, text in unreadable.items() if text in numbers]
        corrected[settled] = [numbers[unreadable[row]] for row in settled]
        left = {row: text for row, text in unreadable.items() if text not in numbers}
        return corrected, left, +changes


@dataclass(frozen=True)
class Corrections:
    # By the name that each column has now.
    columns: Mapping[str, Correction] = field(default_factory=dict)
    # For results such as <5 that those leave unsettled: the share of the limit that stands in.
    limit_share: float | None = None

    @classmethod
    def of(cls, edits: Iterable[Edit], options: ReadOptions, names: Iterable[str]) -> "Corrections":
        """`options` are those that the table was read with, and `names` are its columns now."""
        columns: dict[str, Correction] = {}

        def take(name: str) -> Correction:
            codes = dict.fromkeys(options.missing_codes_of(name), "")
            as_read = Correction(name, codes, name in options.unreadable_as_missing)
            return columns.pop(name, as_read)

        for edit in edits:
            match edit:
                case table_edits.RenameColumn(old, new):
                    columns[tidy_name(new)] = take(old)
                case table_edits.RemoveColumn(name):
                    take(name)
                case table_edits.RenameLevels(name, new_texts):
                    columns[name] = take(name).followed_by(new_texts)
                case table_edits.CodesAsMissing(name, codes):
                    columns[name] = take(name).followed_by(dict.fromkeys(codes, ""))
                case table_edits.UnreadableAsMissing(name):
                    columns[name] = replace(take(name), drops_text=True)
        return cls({name: take(name) for name in names})

    def __getitem__(self, name: str) -> Correction:
        return self.columns.get(name, Correction(name))

    def as_written(self) -> "Corrections":
        """Renamed columns are still found, but no cell is changed."""
        return Corrections({name: Correction(each.source) for name, each in self.columns.items()})

    def names_in(self, present: Collection[str], names: Collection[str]) -> dict[str, str]:
        """What a file calls each of these columns: as the training file did, or as they are now."""
        sources = {name: self[name].source for name in names}

        def has(name: str) -> bool:
            return spelled_as(present, name) in present

        if len(set(sources.values())) == len(sources) and all(map(has, sources.values())):
            return sources
        return {
            name: source if has(source) and not has(name) and source not in names else name
            for name, source in sources.items()
        }

    def kinds(self, model: Model) -> dict[str, Kind]:
        """How to read the model's columns, under either name."""
        kinds = expected_kinds(model)
        if self[model.outcome].new_texts:
            kinds[model.outcome] = "category"
        return kinds | {self[name].source: kind for name, kind in kinds.items()}


NO_CORRECTIONS = Corrections()


class Journal(defaultdict[str, Changes]):
    """What corrections did to a file, by column."""

    def __init__(self) -> None:
        super().__init__(Counter)

    @property
    def notices(self) -> list[Notice]:
        names = [quoted(name) for name, changes in self.items() if changes]
        cells = counted(sum(changes.total() for changes in self.values()), "cell")
        message = f"Your corrections changed {cells}, in {listed(names, most=4)}."
        return [Notice(REPEATED, message, severity="info")] if names else []


def _number(text: str, unit: str) -> float | None:
    for spelling in (text, without_unit(text, unit)):
        with suppress(UserError):
            return read_typed_number(spelling) if text else np.nan
    return None


def _text(number: float) -> str:
    return "" if np.isnan(number) else exact(number)
