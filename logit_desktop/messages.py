"""What the app tells its user: findings, refusals and their remedies."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

DISCLAIMER = "For research and teaching. Not a certified medical device."


@dataclass(frozen=True)
class Remedy:
    """A button's worth of change: new values for fields of the Spec or of the ReadOptions."""

    label: str
    changes: Mapping[str, Any]
    target: Literal["spec", "reading"] = "spec"


@dataclass(frozen=True)
class Cell:
    """A place in a table. Rows count from 0."""

    column: str
    row: int


@dataclass(frozen=True)
class Notice:
    """What was found, where, and what it means for the result. The message is plain text."""

    code: str
    message: str
    remedies: tuple[Remedy, ...] = ()
    severity: Literal["info", "warning", "error"] = "warning"
    cells: tuple[Cell, ...] = ()


OUT_OF_MEMORY = Notice(
    "out-of-memory",
    "This computer does not have enough free memory for that. Use fewer rows or columns.",
    severity="error",
)


class UserError(Exception):
    """A refusal that names its cause and its remedy in the user's words."""

    def __init__(
        self, message: str, *remedies: Remedy, code: str = "refused", cells: Iterable[Cell] = ()
    ) -> None:
        super().__init__(message)
        self.notice = Notice(code, message, remedies, "error", tuple(cells))


def quoted(text: str) -> str:
    """Set a user's name or value apart from the sentence around it."""
    return f"“{text}”"


def listed(items: Iterable[str], most: int = 6) -> str:
    """Join items as a sentence would: "a, b and c", or "a, b and 7 more"."""
    words = list(items)
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1:,} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} and {words[-1]}"


def counted(count: int, one: str, many: str | None = None) -> str:
    """A count with its noun: "1 row", "1,200 rows"."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"
