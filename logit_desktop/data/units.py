"""Units that are written in the cells themselves, as in 70 kg."""

import re

# These are seldom mixed with plain numbers in another unit of a similar size.
METRIC = (
    r"kg|[mµμu]?g|mcg|[ckm]m|[dm]?l|mm ?hg|bpm|kpa|° ?c|kg/m[2²]"
    r"|(?:[mµμunp]?(?:g|mol)|mcg|meq|m?i?u|ml)/(?:[dm]?l|min|h|day|kg)"
)
# These often are, as 6 months is among ages in years.
OTHERS = r"m|lbs?|oz|in|ft|st|° ?f|[hsyd]|(?:year|yr|month|week|wk|day|hour|hr|min|sec)s?"
# Valid both for Python and for polars.
WITH_UNIT = rf"(?i)^([-+]?[0-9][0-9.,]*) ?({METRIC}|{OTHERS})$"
_UNIT_IN_NAME = re.compile(rf"(?i)[ ,_(\[]({METRIC}|{OTHERS})[)\]]?$")


def unit_key(unit: str) -> str:
    """What mm Hg and mmHg share, or year and years."""
    key = unit.casefold().replace(" ", "")
    return key.removesuffix("s") if len(key) > 2 else key


def is_metric(unit: str) -> bool:
    return bool(re.fullmatch(METRIC, unit, re.IGNORECASE))


def stated_unit(name: str, unit: str) -> str:
    """A column's own unit, or else the one that ends its name, as in "Weight (kg)"."""
    in_name = _UNIT_IN_NAME.search(name)
    return unit or (in_name[1] if in_name else "")


def without_unit(text: str, unit: str) -> str:
    """The number alone, if the text is a number and this unit."""
    if not unit:
        return text
    if (parts := re.match(WITH_UNIT, text)) and unit_key(parts[2]) == unit_key(unit):
        return parts[1]
    return text.removesuffix(unit) if text.endswith(unit) else text.removeprefix(unit)
