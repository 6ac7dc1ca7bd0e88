"""The ways in which people and programs write "no value".

"None", "unknown" and "not done" are not among them: each can be a real answer.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress

import numpy as np
import polars as pl

from logit_desktop.arrays import Mask, Vector
from logit_desktop.data.cells.spellings import FEW_TEXTS, Spellings
from logit_desktop.data.options import ReadOptions, reread
from logit_desktop.data.typed_number import read_typed_number
from logit_desktop.messages import Notice, UserError, counted, listed, quoted

DASHES = frozenset({"-", "--", "---", "–", "—", "−"})
SPREADSHEET_ERRORS = frozenset(
    {"#n/a", "#null!", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#spill!", "#calc!"}
    | {"#nv", "#wert!", "#bezug!", "#zahl!", "#valeur!", "#n/d", "#¡valor!", "#¡div/0!", "#n/b"}
)
USUAL = (
    frozenset({"na", "n/a", "n.a.", "n.a", "nan", "nat", "<na>", "null", "(null)", "\\n"})
    | {".", "..", "?", "missing", "(blank)"}
    | DASHES
    | SPREADSHEET_ERRORS
)
# Sodium, and a therapy, a test or a name where pandas' missing date is NaT.
LOOK_ALIKES = ("Na", "NAT", "Nat", "nat")


def is_usual_missing(text: str) -> bool:
    return text.lower() in USUAL and text not in LOOK_ALIKES


def without_missing(
    spellings: Spellings, real_values: Iterable[str], dash_is_real: bool = False
) -> tuple[Spellings, Counter[str]]:
    """The cells that hold a value, and the usual spellings of "missing" that were found."""
    found = Counter[str]()
    usual = usual_missing(spellings.texts, real_values, dash_is_real)
    if usual.any():
        counts = spellings.counts[usual].tolist()
        for text, count in zip(spellings.texts.filter(usual), counts, strict=True):
            found[text] += count
    return spellings.without(usual), found


def without_codes(values: Vector, codes: Iterable[str]) -> Vector:
    """A code such as 999 is also missing where it is written as 999.0."""
    for code in codes:
        with suppress(UserError):  # a code that is a word has been removed already
            values = np.where(values == read_typed_number(code), np.nan, values)
    return values


def missing_notices(by_column: Mapping[str, Counter[str]], options: ReadOptions) -> list[Notice]:
    names = [name for name, found in by_column.items() if found]
    found = sum((by_column[name] for name in names), Counter[str]())
    if not found:
        return []
    spellings = sorted(found, key=lambda text: (-found[text], text))
    message = (
        f"Read as missing: {listed(map(quoted, spellings))}, in {counted(found.total(), 'cell')} "
        f"of {listed(map(quoted, names))}."
    )
    remedies = tuple(
        reread(f"{quoted(text)} is a real value", real_values=(*options.real_values, text))
        for text in spellings[:3]
    )
    return [Notice("missing-spellings", message, remedies, "info")]


def usual_missing(texts: pl.Series, real_values: Iterable[str], dash_is_real: bool) -> Mask:
    spellings = USUAL - {text.lower() for text in real_values} - (DASHES if dash_is_real else set())
    found = is_one_of(texts, spellings)
    return found & ~texts.is_in(LOOK_ALIKES).to_numpy() if found.any() else found


def is_one_of(texts: pl.Series, codes: Iterable[str]) -> Mask:
    lowered = [code.strip().lower() for code in codes]
    if not lowered:
        return np.zeros(len(texts), bool)
    if len(texts) <= FEW_TEXTS:
        return np.array([text.lower() in lowered for text in texts.to_list()], bool)
    return texts.str.to_lowercase().is_in(lowered).to_numpy()
