"""Numbers as text, with the digits that mean something."""

import math
from collections.abc import Sequence

DASH = "–"
MOST_EXTRA_DECIMALS = 3


def exact(value: float) -> str:
    """The shortest text that reads back as the same number: 7, 0.25, 1e-09."""
    return str(int(value)) if value.is_integer() and abs(value) < 1e16 else repr(value)


def rounded(value: float, digits: int = 3) -> str:
    """A number to `digits` significant digits, or to a whole number if it is longer than that."""
    if not math.isfinite(value):
        return DASH if math.isnan(value) else "∞" if value > 0 else "−∞"
    if value == 0:
        return "0"
    scientific = f"{value:.{digits - 1}e}"
    mantissa, power = scientific.split("e")
    if -5 <= int(power) < 9:
        text = f"{value:,.{max(digits - 1 - int(power), 0)}f}"
    else:
        text = f"{mantissa}e{int(power)}"
    return text.replace("-", "−")


def brief(value: float, digits: int = 4) -> str:
    """Like `rounded`, without trailing zeros: for values from the user's data."""
    text = rounded(value, digits)
    return text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text


def percent(share: float, decimals: int = 0) -> str:
    """A share of rows as a percentage."""
    return f"{100 * share:.{decimals}f} %"


def chance(probability: float, threshold: float | None = None) -> str:
    """A predicted probability. It is never shown as certain, nor as a threshold that it misses."""
    if probability < 0.001:
        return "< 0.1 %"
    if probability > 0.999:
        return "> 99.9 %"
    decimals = 1
    while threshold is not None and probability != threshold and decimals < 6:
        if percent(probability, decimals) != percent(threshold, decimals):
            break
        decimals += 1
    return percent(probability, decimals)


def chances(limits: Sequence[float]) -> str:
    """The interval of a predicted probability, or a dash if it has none."""
    decimals = decimals_apart([100 * limit for limit in limits], 1)
    ends = [
        percent(limit, decimals) if 0.001 <= limit <= 0.999 else chance(limit) for limit in limits
    ]
    return " to ".join(dict.fromkeys(ends)) or DASH


def decimals_apart(limits: Sequence[float] | None, least: int) -> int:
    """As many decimals as tell an interval's ends apart, unless they are as good as equal."""
    options = range(least, least + MOST_EXTRA_DECIMALS + 1)
    return next((n for n in options if len({round(end, n) for end in limits or ()}) > 1), least)


def p_value(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


def duration(seconds: float) -> str:
    if seconds < 0.01:
        return f"{max(seconds * 1000, 0.1):.1f} ms"
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def round_values(low: float, high: float, most: int, finest: float = 0) -> list[float]:
    """Multiples of 1, 2 or 5 times a power of ten, which cut a range into up to `most` steps."""
    least = max((high - low) / most, finest) or 1.0
    power = math.floor(math.log10(least))
    step = next(size for each in (1, 2, 5, 10) if (size := each * 10.0**power) >= least)
    multiples = range(math.ceil(low / step), math.floor(high / step) + 1)
    return [float(round(each * step, -power)) for each in multiples]


def whole_shares(amounts: Sequence[float], people: int) -> list[int]:
    """Share people out in these proportions, by largest remainder."""
    parts = [divmod(amount * people, sum(amounts)) for amount in amounts]
    spare = people - round(sum(whole for whole, _ in parts))
    raised = sorted(range(len(parts)), key=lambda at: -parts[at][1])[:spare]
    return [int(whole) + (at in raised) for at, (whole, _) in enumerate(parts)]
