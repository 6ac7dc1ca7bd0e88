"""What a damaged project costs: the whole of it, or only the parts that the damage touches."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec

from logit_desktop.messages import Notice, UserError, listed
from logit_desktop.storage.members import Mismatch

T = TypeVar("T")

# What contents that no version wrote can raise in the code that takes them in.
_SYMPTOMS = (ValueError, LookupError, ArithmeticError, AssertionError, RecursionError, UserError)


def damaged(name: str, how: str) -> UserError:
    return UserError(
        f"{name} is damaged: {how}. Open another copy of it, or start again from your table.",
        code="damaged-project",
    )


@contextmanager
def refusing(name: str) -> Iterator[None]:
    """Around what a project is nothing without."""
    try:
        yield
    except _SYMPTOMS as error:
        if isinstance(error, UserError) and error.notice.code == "too-large":
            raise
        raise damaged(name, _diagnosis(error)) from error


class Salvage:
    """Notes the parts that are given up. A typed or pasted table may have no other copy."""

    def __init__(self) -> None:
        # By why they were lost, in order and without repeats.
        self._lost: dict[str, dict[str, None]] = {}

    @contextmanager
    def sparing(self, part: str) -> Iterator[None]:
        """Around what a project can do without."""
        try:
            yield
        except _SYMPTOMS as error:
            self._lost.setdefault(_diagnosis(error), {})[part] = None

    def sound(self, part: str, saved: object, unpack: Callable[[Any], T]) -> tuple[T, ...]:
        """Those of a list that can be brought back."""
        kept = []
        with self.sparing(part):
            for each in msgspec.convert(saved, list):
                with self.sparing(part):
                    kept.append(unpack(each))
        return tuple(kept)

    def notice(self, name: str) -> Notice | None:
        if not self._lost:
            return None
        losses = " ".join(
            f"Left out, because {why}: {listed(parts, most=len(parts))}."
            for why, parts in self._lost.items()
        )
        message = (
            f"{name} could only be opened in part. {losses} "
            "Save under another name if you want to keep the file as it is."
        )
        return Notice("opened-in-part", message, severity="error")


def _diagnosis(error: Exception) -> str:
    return str(error) if isinstance(error, Mismatch) else "the contents do not make sense"
