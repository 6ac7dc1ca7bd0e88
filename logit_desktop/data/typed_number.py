"""One number, typed into a form or a cell."""

import math
import re
import unicodedata
from functools import lru_cache

from logit_desktop.data.numerals import MINUS_SIGNS, OTHER_MARK, number_pattern, separators_pattern
from logit_desktop.data.options import DecimalMark
from logit_desktop.digits import exact
from logit_desktop.messages import UserError

BELOW, ABOVE = "<≤＜", ">≥＞"


# A form reads all of its fields again at each key.
@lru_cache(maxsize=4096)
def read_typed_number(text: str) -> float:
    """Read 7.5 or 7,5 alike, and refuse what could mean two things.

    A lone point is always a decimal point, since that is how the app itself shows 1.234.
    """
    text = re.sub(f"[{MINUS_SIGNS}]", "-", _plain_digits(text.strip()))
    if text.startswith((*BELOW, *ABOVE)):
        raise UserError(
            "Type one number for it: the limit, or whatever stood for such results in training.",
            code="not-a-number",
        )
    if text.endswith("%"):
        number = read_typed_number(text.rstrip("%"))
        raise UserError(
            f"Leave out the % sign: type {exact(number)} or {number / 100:.12g}, "
            "whichever matches the other values.",
            code="ambiguous",
        )
    readings = {
        mark: _value(text, mark) for mark in OTHER_MARK if re.match(number_pattern(mark), text)
    }
    if not readings:
        raise UserError("Type a number, such as 7.5.", code="not-a-number")
    if "," in text and len(set(readings.values())) > 1:
        raise UserError(
            f"The comma could mean two things: type {exact(readings['.'])} "
            f"or {exact(readings[','])}.",
            code="ambiguous",
        )
    value = readings["." if "." in readings else ","]
    if not math.isfinite(value):
        raise UserError("This number is too large. Type a smaller one.", code="not-a-number")
    return value


def _plain_digits(text: str) -> str:
    """Keyboards for other scripts type their own digits, and a full-width point."""
    return "".join(str(unicodedata.decimal(sign, sign)) for sign in text).replace("．", ".")


def _value(text: str, mark: DecimalMark) -> float:
    return float(re.sub(separators_pattern(mark), "", text).replace(",", "."))
