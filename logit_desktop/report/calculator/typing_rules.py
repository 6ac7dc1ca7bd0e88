"""How the window reads what is typed, as data for the page's script: patterns, limits and words."""

import unicodedata
from functools import cache
from typing import Any

from logit_desktop.data import numerals, typed_number
from logit_desktop.messages import UserError
from logit_desktop.model import predictors
from logit_desktop.model.encoder import Encoder
from logit_desktop.model.spec import Normalization
from logit_desktop.model.terms import Log

# Unicode has its digits and spaces below this.
LAST_SIGN = 0x20000

# So that the page says what the window says, its sentences are replies to mistakes in this column.
_EXAMPLE = predictors.NumberPredictor(
    name="example",
    normalization=Normalization.NONE,
    center=0,
    scale=1,
    mean=45000,
    sd=1000,
    lowest=44000,
    highest=46000,
    typical=45000,
)


@cache
def typing_rules() -> dict[str, Any]:
    signs = [chr(code) for code in range(LAST_SIGN)]
    return {
        "spaces": "".join(filter(str.isspace, signs)),
        "zeros": [ord(s) for s in filter(str.isdecimal, signs) if unicodedata.decimal(s) == 0],
        "minusSigns": numerals.MINUS_SIGNS,
        "limitSigns": [*typed_number.BELOW, *typed_number.ABOVE],
        "numbers": {mark: numerals.number_pattern(mark) for mark in numerals.OTHER_MARK},
        "separators": {mark: numerals.separators_pattern(mark) for mark in numerals.OTHER_MARK},
        "groupedByPoint": predictors.GROUPED_BY_POINT,
        "unusualSds": predictors.UNUSUAL_SDS,
        "mistakenSds": predictors.MISTAKEN_SDS,
        "sentences": {
            "notANumber": _refusal("old"),
            "limit": _refusal("<5"),
            "tooLarge": _refusal("1e999"),
            "notPositive": _refusal("0"),
            "percent": _refusal("34%", "34", "0.34"),
            "comma": _refusal("45,300", "45300", "45.3"),
            "point": _refusal("45.300", "45300", "45.3"),
            "mistaken": _caution(predictors.MISTAKEN_SDS + 1),
            "unusual": _caution(predictors.UNUSUAL_SDS + 1),
            "outside": _caution(2).replace(_EXAMPLE.range_text, "{0}"),
        },
    }


def _refusal(typed: str, *particulars: str) -> str:
    """With {0} and {1} where the sentence speaks of this entry in particular."""
    sentence = ""
    try:
        Encoder((_EXAMPLE,), (Log(_EXAMPLE.name, 0, 1),)).read_value(_EXAMPLE.name, typed)
    except UserError as error:
        sentence = str(error)
    for place, particular in enumerate(particulars):
        sentence = sentence.replace(particular, f"{{{place}}}", 1)
    return sentence


def _caution(sds: float) -> str:
    return _EXAMPLE.caution(_EXAMPLE.mean + sds * _EXAMPLE.sd)
