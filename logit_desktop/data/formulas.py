"""Keeping text from being run as a formula by the spreadsheet that receives it."""

import re

from logit_desktop.data.numerals import OTHER_MARK, number_pattern

# Valid both for Python and for polars. Numbers and bare signs are harmless.
RISKY = r"^\s*[-=+@]"
HARMLESS = "|".join([*map(number_pattern, OTHER_MARK), r"^[-+]+$"])


def defused(text: str) -> str:
    runs = re.match(RISKY, text) and not re.match(HARMLESS, text.strip().rstrip("% "))
    return f"'{text}" if runs else text
