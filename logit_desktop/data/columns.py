"""The kinds of column that a table holds. None of them changes once it is made."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from logit_desktop.arrays import Codes, Indices, Mask, Vector
from logit_desktop.digits import exact


@dataclass(frozen=True, eq=False, kw_only=True)
class Column(ABC):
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

    codes: Codes
    levels: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.codes)

    @cached_property
    def missing(self) -> Mask:
        return self.codes < 0

    @cached_property
    def counts(self) -> Indices:
        """The number of rows at each level."""
        return np.bincount(self.codes + 1, minlength=len(self.levels) + 1)[1:]

    def text(self, row: int) -> str:
        code = int(self.codes[row])
        return self.levels[code] if code >= 0 else ""

    def order(self) -> Indices:
        return np.argsort(np.where(self.missing, len(self.levels), self.codes), kind="stable")

    @cached_property
    def categories(self) -> "CategoryColumn":
        return self


@dataclass(frozen=True, eq=False, kw_only=True)
class NumberColumn(Column):
    """Finite numbers, with NaN where a cell is missing or is one of the `unreadable` ones."""

    values: Vector
    unreadable: Mapping[int, str] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def missing(self) -> Mask:
        return np.isnan(self.values)

    def text(self, row: int) -> str:
        value = float(self.values[row])
        return exact(value) if value == value else self.unreadable.get(row, "")

    def order(self) -> Indices:
        return np.argsort(self.values, kind="stable")

    @cached_property
    def categories(self) -> CategoryColumn:
        distinct = np.unique(self.values[~self.missing])
        codes = np.where(self.missing, -1, np.searchsorted(distinct, self.values)).astype(np.int32)
        levels = tuple(exact(value) for value in distinct.tolist())
        return CategoryColumn(name=self.name, label=self.label, codes=codes, levels=levels)
