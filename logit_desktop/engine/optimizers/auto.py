from logit_desktop.engine.base import AnyObjective
from logit_desktop.engine.newton import exactly
from logit_desktop.engine.settings import Family, Optimizer, steps_setting
from logit_desktop.engine.steps import Search
from logit_desktop.engine.subsample import fastest_steps

MOST_STEPS = 200


def auto(objective: AnyObjective) -> Search:
    """The fastest exact method for the data's shape, from the intercept-only model."""
    yield from exactly(fastest_steps, objective, objective.intercept_only()[0])


OPTIMIZER = Optimizer(
    "auto",
    "Automatic",
    "Finds the exact best weights by the fastest route for the size of your data.",
    (steps_setting(MOST_STEPS),),
    auto,
    Family.EXACT,
    takes_lasso=True,
)
