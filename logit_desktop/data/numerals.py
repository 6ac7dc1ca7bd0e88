"""How people write numbers. Files, cells and forms all follow this one grammar.

The patterns are valid both for Python and for polars.
"""

from logit_desktop.data.options import DecimalMark

MINUS_SIGNS = "−–‒－"
# Spaces of any width, and the Swiss apostrophe, can only ever separate thousands.
GROUPING_MARKS = " \u00a0\u202f\u2009'’"
OTHER_MARK: dict[DecimalMark, DecimalMark] = {".": ",", ",": "."}


def number_pattern(mark: DecimalMark) -> str:
    """A whole text that is a number with this decimal mark, with or without grouped thousands."""
    grouped = [
        f"[1-9][0-9]{{0,2}}(?:[{separators}][0-9]{{3}})+"
        for separators in (OTHER_MARK[mark], GROUPING_MARKS)
    ]
    if mark == ".":
        grouped.append("[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}")  # lakhs and crores: 12,34,567
    digits = f"(?:(?:[0-9]+|{'|'.join(grouped)})(?:[{mark}][0-9]*)?|[{mark}][0-9]+)"
    return f"^[-+]?{digits}(?:[eE][-+]?[0-9]+)?$"


def separators_pattern(mark: DecimalMark) -> str:
    """What to strike out of a number with this decimal mark, because it only groups digits."""
    return f"[{OTHER_MARK[mark]}{GROUPING_MARKS}]"
