"""Results such as <5 and >90, of which a laboratory gives only the limit."""

import re
from contextlib import suppress
from dataclasses import dataclass

from logit_desktop.data.typed_number import ABOVE, BELOW, read_typed_number
from logit_desktop.data.units import without_unit
from logit_desktop.messages import UserError

WHOLE, HALF = 1.0, 0.5
STAND_INS = {"limit": WHOLE, "half": HALF}
_CENSORED = re.compile(f"([{BELOW}{ABOVE}])=? ?(.+)")
# In much of Europe, >1.000 is a thousand.
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}\.\d{3}")


@dataclass(frozen=True)
class Limit:
    value: float
    is_lower: bool

    @property
    def can_be_halved(self) -> bool:
        return self.is_lower and self.value > 0

    def number(self, share: float) -> float:
        """What stands in for the result: this share of a lower limit, or an upper limit itself."""
        return self.value * share if self.can_be_halved else self.value


def limit_in(text: str, unit: str = "") -> Limit | None:
    if parts := _CENSORED.fullmatch(text):
        number = without_unit(parts[2], unit).strip()
        with suppress(UserError):
            if not _EITHER_WAY.fullmatch(number):
                return Limit(read_typed_number(number), parts[1] in BELOW)
    return None
