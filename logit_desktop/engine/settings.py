"""How an optimizer describes itself to the driver, the window and the command line."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from logit_desktop.digits import brief
from logit_desktop.engine.base import AnyObjective
from logit_desktop.engine.steps import Search
from logit_desktop.messages import UserError, listed, quoted


@dataclass(frozen=True)
class Setting:
    """A number within limits (whole if its default is an int), or one of several choices."""

    name: str
    label: str
    help: str
    default: float | str
    minimum: float | None = None
    maximum: float | None = None
    choices: tuple[str, ...] = ()

    def check(self, value: float | str) -> float | str:
        """The value in the setting's own type, or a refusal that says what is allowed."""
        if self.choices:
            if value in self.choices:
                return value
            allowed = "one of " + ", ".join(map(quoted, self.choices))
        else:
            assert self.minimum is not None and self.maximum is not None
            whole = isinstance(self.default, int)
            in_range = not isinstance(value, str) and self.minimum <= value <= self.maximum
            if in_range and (not whole or value == int(value)):
                return int(value) if whole else float(value)
            kind = "a whole number" if whole else "a number"
            allowed = f"{kind} from {brief(self.minimum)} to {brief(self.maximum)}"
        raise UserError(
            f"{self.label} must be {allowed}, not {quoted(str(value))}.", code="setting"
        )


class Family(Enum):
    """Optimizers of one family show in the same way that they have finished or failed."""

    # Each step gives its `distance` from the optimum.
    EXACT = auto()
    # Each step gives its `gradient`. Swings that do not die away mean too high a rate.
    DESCENT = auto()
    # The cost may swing for ever. It has failed only if it ends far worse than no model.
    STOCHASTIC = auto()
    # The cost may rise a little, and the run ends when it stays the same.
    ROUNDS = auto()
    # Each step gives its `points`, and the run ends when they have drawn together.
    POINTS = auto()


@dataclass(frozen=True)
class Optimizer:
    """`search` takes the objective, then by name its settings but for "steps" and "target".

    It gets "start" as weights, and a generator as `random` if it is `seeded`. Its steps must
    give what its `family` is judged by. `settings` must include a `steps_setting`.
    """

    name: str
    label: str
    summary: str
    settings: tuple[Setting, ...]
    search: Callable[..., Search]
    family: Family
    seeded: bool = False
    # Whether it copes with the corners that a lasso puts into the cost.
    takes_lasso: bool = False
    outcomes: tuple[type[AnyObjective], ...] = (AnyObjective,)

    @property
    def exact(self) -> bool:
        return self.family is Family.EXACT

    def refusal(self, objective: AnyObjective) -> str | None:
        """Why this method cannot work on the objective, if it cannot."""
        if not isinstance(objective, self.outcomes):
            return f"{self.label} cannot fit {objective.outcome_name}."
        if not (objective.is_smooth or self.takes_lasso):
            return f"{self.label} needs a smooth cost, which a lasso or elastic net does not have."
        return None

    def complete(self, given: Mapping[str, float | str]) -> dict[str, float | str]:
        """Every setting's value: checked if given, and otherwise the default."""
        known = {setting.name: setting for setting in self.settings}
        for name in given:
            if name not in known:
                raise UserError(
                    f"The optimizer {quoted(self.name)} has no setting {quoted(name)}. "
                    f"It has {listed(map(quoted, known))}.",
                    code="setting",
                )
        return {
            name: setting.check(given[name]) if name in given else setting.default
            for name, setting in known.items()
        }


def rate_setting(default: float) -> Setting:
    explanation = "How far each update moves: too low is slow, and too high overshoots."
    return Setting("rate", "Learning rate", explanation, default, 1e-12, 1e6)


def steps_setting(default: int, unit: str = "steps") -> Setting:
    explanation = f"Training ends after this many {unit}, if it has not ended sooner."
    return Setting("steps", "Step limit", explanation, default, 0, 100_000_000)


START = Setting(
    "start",
    "Start weights",
    "The weights that training begins from: all 0, all 1, or small random numbers.",
    "zeros",
    choices=("zeros", "ones", "random"),
)
TARGET = Setting(
    "target",
    "Target cost",
    "Training ends as soon as the cost is this low; 0 means no target.",
    0.0,
    0.0,
    1000.0,
)
