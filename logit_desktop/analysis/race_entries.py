"""The racers that a user's ticks and typed lists of settings stand for."""

import re
from collections.abc import Mapping
from itertools import product

from logit_desktop.analysis.race import Racer
from logit_desktop.data.typed_number import read_typed_number
from logit_desktop.engine import OPTIMIZERS
from logit_desktop.model.spec import Spec

FIRST_FIELD = ("newton", "gd", "smooth-sgd", "nelder-mead")
# The same for all: one racer's 20,000 steps would squeeze the others against the plot's edge.
FIRST_STEPS = 100


def first_field(spec: Spec) -> tuple[Racer, ...]:
    return tuple((name, {"steps": FIRST_STEPS} | own_settings(spec, name)) for name in FIRST_FIELD)


def own_settings(spec: Spec, name: str) -> dict[str, float | str]:
    """The optimizer of the set-up races with the settings that it has there."""
    return dict(spec.settings) if name == spec.optimizer else {}


def racers_of(spec: Spec, name: str, start: str, typed: Mapping[str, str]) -> list[Racer]:
    """One for each combination of the values typed for an optimizer's settings."""
    known = {setting.name: setting for setting in OPTIMIZERS[name].settings}
    shared = own_settings(spec, name) | ({"start": start} if "start" in known else {})
    lists = [
        [(key, known[key].check(read_typed_number(word))) for word in _words(text)]
        or [(key, known[key].default)]
        for key, text in typed.items()
    ]
    runs = (shared | dict(chosen) for chosen in product(*lists))
    return [(name, {k: v for k, v in run.items() if v != known[k].default}) for run in runs]


def _words(text: str) -> list[str]:
    """Divided by spaces or semicolons. A comma before a space divides too; 0,5 is a number."""
    return list(dict.fromkeys(filter(None, re.split(r",?[\s;]+", text))))
