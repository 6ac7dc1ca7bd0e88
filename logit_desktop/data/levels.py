"""Matching a level as someone typed it to a level that is already known."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from logit_desktop.data.columns import is_genotype, level_key
from logit_desktop.data.synonyms import synonyms_among
from logit_desktop.messages import UserError, listed, quoted


class LevelFinder:
    """Finds "Yes" or "Y" among no and yes, and "2.0" among 1 and 2, but never guesses."""

    def __init__(self, levels: Sequence[str]) -> None:
        self._levels = levels
        self._alike: defaultdict[str | float, list[str]] = defaultdict(list)
        for level in levels:
            self._alike[_likeness(level)].append(level)
        self._synonyms = synonyms_among(levels)

    def find(self, text: str) -> str | None:
        alike = self._alike.get(_likeness(text), [])
        if not alike and self._synonyms:
            words = self._synonyms.get(level_key(text), ())
            alike = [level for word in words for level in self._alike.get(word, [])]
        for spelling in (text, text.strip()):
            if spelling in alike:
                return spelling
        return alike[0] if len(alike) == 1 else None

    def require(self, value: object, column: str) -> str:
        level = self.find(str(value))
        if level is None:
            known = listed(map(quoted, self._levels), most=10)
            raise UserError(
                f"{quoted(str(value))} is not a value of {quoted(column)}. "
                + (f"Its values are {known}." if known else "That column is empty."),
                code="no-such-level",
            )
        return level


def _likeness(text: str) -> str | float:
    # Only whole numbers: as codes, 250.1 and 250.10 are different diagnoses.
    whole, _, decimals = text.strip().partition(".")
    if not decimals.strip("0"):
        with suppress(ValueError):
            return int(whole)
    # Case tells genotypes apart, even where only one of them is known so far.
    return " ".join(text.split()) if is_genotype(text) else level_key(text)
