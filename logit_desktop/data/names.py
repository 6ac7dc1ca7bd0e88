"""Column names that are tidy, present and distinct."""

from collections.abc import Sequence


def default_name(position: int) -> str:
    return f"column {position + 1}"


def distinct_names(names: Sequence[str]) -> list[str]:
    """Number each repeat of a name: "age", "age (2)"."""
    given = set(names)
    chosen: dict[str, None] = {}
    for name in names:
        free, number = name, 1
        while free in chosen or (number > 1 and free in given):
            number += 1
            free = f"{name} ({number})"
        chosen[free] = None
    return list(chosen)
