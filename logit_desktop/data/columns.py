"""The kinds of column that a table holds. None of them changes once it is made."""

import math
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Literal
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from logit_desktop.arrays import Codes, Indices, Mask, Vector
from logit_desktop.digits import exact

Kind = Literal["number", "category", "text", "date"]

# A column with no more different values than this can always pass for a category.
FEW_LEVELS = 12
_NO_GAPS = WeakValueDictionary[int, Mask]()


def level_key(text: str) -> str:
    """What two spellings of one level share: all but spacing, letter case and Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def is_genotype(text: str) -> bool:
    """Pairs of alleles, such as Aa, a/a or AaBb, where a capital marks the dominant one."""
    return bool(re.fullmatch(r"(?:([a-z])[/| ]?\1 ?)+", level_key(text)))


def natural_key(text: str) -> tuple[list[str | float], str]:
    """Sorts alphabetically, whatever the case or accents, with "ward 2" before "ward 10".

    A band such as <20 or >50 goes just before or after its number.
    """
    band = re.match(r"([<≤>≥])=? ?(?=-?[0-9])", text)
    letters = text[band.end() if band else 0 :].casefold()
    if not letters.isascii():
        parts = unicodedata.normalize("NFKD", letters)
        letters = "".join(part for part in parts if not unicodedata.combining(part))
    pieces = re.split(r"((?:^-)?[0-9]+(?:\.[0-9]+)?)", letters)
    key: list[str | float] = [float(piece) if at % 2 else piece for at, piece in enumerate(pieces)]
    if band and key[1:]:
        key[1] = math.nextafter(float(key[1]), -math.inf if band[1] in "<≤" else math.inf)
    return key, text


@dataclass(frozen=True, eq=False, kw_only=True)
class Column(ABC):
    kind: ClassVar[Kind]
    name: str
    label: str = ""
    unit: str = ""

    @abstractmethod
    def __len__(self) -> int: ...

    @cached_property
    @abstractmethod
    def missing(self) -> Mask:
        """The rows that hold no usable value."""

    @abstractmethod
    def text(self, row: int) -> str:
        """One cell as the user would read it; empty if it is missing."""

    @abstractmethod
    def order(self) -> Indices:
        """The rows from the lowest value to the highest, with missing ones last."""

    @cached_property
    @abstractmethod
    def categories(self) -> "CategoryColumn":
        """The same cells as a category, with one level for each distinct value."""


@dataclass(frozen=True, eq=False, kw_only=True)
class CategoryColumn(Column):
    """Each row's position in `levels`, or −1 where it is missing."""

    kind = "category"
    codes: Codes
    levels: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.codes)

    @cached_property
    def missing(self) -> Mask:
        return _shared_if_none(self.codes < 0)

    @cached_property
    def counts(self) -> Indices:
        """The number of rows at each level."""
        return np.bincount(self.codes + 1, minlength=len(self.levels) + 1)[1:]

    def text(self, row: int) -> str:
        code = int(self.codes[row])
        return self.levels[code] if code >= 0 else ""

    def order(self) -> Indices:
        return np.argsort(np.where(self.missing, len(self.levels), self.codes), kind="stable")

    # Not cached, or the column would hold itself and outlive its table.
    @property
    def categories(self) -> "CategoryColumn":
        return self


@dataclass(frozen=True, eq=False, kw_only=True)
class ScaleColumn(Column):
    """Values along a scale, with NaN or NaT where a cell is missing or is `unreadable`."""

    values: NDArray[Any]
    unreadable: Mapping[int, str] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def missing(self) -> Mask:
        return _shared_if_none(np.isnan(self.values))

    @cached_property
    def is_unreadable(self) -> Mask:
        found = np.zeros(len(self), bool)
        found[list(self.unreadable)] = True
        return found

    def order(self) -> Indices:
        return np.argsort(self.values, kind="stable")

    @cached_property
    def categories(self) -> CategoryColumn:
        rows = np.flatnonzero(~self.missing)
        distinct, positions = np.unique(self.values[rows], return_inverse=True)
        examples = np.empty(len(distinct), np.intp)
        examples[positions] = rows
        codes = np.full(len(self), -1, np.int32)
        codes[rows] = positions
        levels = tuple(map(self.text, examples.tolist()))
        return CategoryColumn(name=self.name, label=self.label, codes=codes, levels=levels)


@dataclass(frozen=True, eq=False, kw_only=True)
class NumberColumn(ScaleColumn):
    """Finite numbers."""

    kind = "number"
    values: Vector

    @cached_property
    def extent(self) -> tuple[float, float] | None:
        """The lowest and the highest of its numbers, if it has any."""
        if self.missing.all():
            return None
        if self.missing.any():
            return float(np.nanmin(self.values)), float(np.nanmax(self.values))
        return float(self.values.min()), float(self.values.max())

    def text(self, row: int) -> str:
        value = float(self.values[row])
        return exact(value) if value == value else self.unreadable.get(row, "")


@dataclass(frozen=True, eq=False, kw_only=True)
class DateColumn(ScaleColumn):
    """Moments, to the second."""

    kind = "date"
    values: NDArray[np.datetime64]

    def text(self, row: int) -> str:
        moment = str(self.values[row])
        if moment == "NaT":
            return self.unreadable.get(row, "")
        return moment.removesuffix("T00:00:00").replace("T", " ")


@dataclass(frozen=True, eq=False, kw_only=True)
class TextColumn(Column):
    """Identifiers and free text: an array of `str`, which is empty where a cell is missing."""

    kind = "text"
    values: NDArray[np.object_]

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def missing(self) -> Mask:
        return np.asarray(self.values == "")

    def text(self, row: int) -> str:
        return str(self.values[row])

    def order(self) -> Indices:
        return self.categories.order()

    @cached_property
    def categories(self) -> CategoryColumn:
        cells = self.values.tolist()
        levels = tuple(sorted(set(cells) - {""}, key=natural_key))
        position = {"": -1} | {level: code for code, level in enumerate(levels)}
        codes = np.fromiter(map(position.__getitem__, cells), np.int32, len(cells))
        return CategoryColumn(name=self.name, label=self.label, codes=codes, levels=levels)


def _shared_if_none(gaps: Mask) -> Mask:
    """Columns without gaps share one mask, for as long as any of them needs it."""
    if gaps.any():
        return gaps
    gaps.flags.writeable = False
    return _NO_GAPS.setdefault(len(gaps), gaps)


def unreadable_cells(column: Column) -> Mapping[int, str]:
    """The rows whose text is not a value of the column's kind, with that text."""
    return column.unreadable if isinstance(column, ScaleColumn) else {}
