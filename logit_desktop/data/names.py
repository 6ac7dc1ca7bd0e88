"""Column names that are tidy, present and distinct."""

import re
import unicodedata
from collections.abc import Collection, Sequence

# Colour codes, control characters and marks of no width, none of which a user can see.
INVISIBLE = "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b\u200e\u200f\u202a-\u202e\ufeff]"
# The apostrophe that keeps a spreadsheet from running a cell as a formula.
FORMULA_GUARD = "^'([-=+@])"
# How exports keep a spreadsheet from dropping leading zeros: ="00123".
TEXT_FORMULA = '^="([^"]*)"$'
IDENTIFIER_WORDS = {"id", "mrn", "identifier", "code", "zip", "postcode", "phone", "nr"}


def tidy_name(text: str) -> str:
    """A name or a level with single spaces, composed accents and nothing invisible."""
    visible = " ".join(re.sub(INVISIBLE, "", re.sub(TEXT_FORMULA, r"\1", text)).split())
    return unicodedata.normalize("NFC", re.sub(FORMULA_GUARD, r"\1", visible))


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


def is_identifier_name(name: str) -> bool:
    return not IDENTIFIER_WORDS.isdisjoint(name_words(name))


def name_words(name: str) -> list[str]:
    """The words of "patient_id", "Patient ID" and "PatientID" alike, in small letters."""
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]


def spelled_as(names: Collection[str], name: str) -> str:
    """The one of `names` that differs from `name` in letter case at most, or else `name` itself."""
    if name in names:
        return name
    alike = [each for each in names if each.casefold() == name.casefold()]
    return alike[0] if len(alike) == 1 else name
