"""The ways in which people and programs write "no value".

"None", "unknown" and "not done" are not among them: each can be a real answer.
"""

from collections.abc import Iterable

import numpy as np
import polars as pl

from logit_desktop.arrays import Mask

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
SODIUM = "Na"


def is_usual_missing(text: str) -> bool:
    return text.lower() in USUAL and text != SODIUM


def usual_missing(texts: pl.Series, real_values: Iterable[str], dash_is_real: bool) -> Mask:
    spellings = USUAL - {text.lower() for text in real_values} - (DASHES if dash_is_real else set())
    found = spelled_as(texts, spellings)
    return found & (texts != SODIUM).to_numpy() if found.any() else found


def spelled_as(texts: pl.Series, codes: Iterable[str]) -> Mask:
    lowered = [code.strip().lower() for code in codes]
    if not lowered:
        return np.zeros(len(texts), bool)
    return texts.str.to_lowercase().is_in(lowered).to_numpy()
