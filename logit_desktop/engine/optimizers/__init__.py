"""Every optimizer. Each is the `OPTIMIZER` of a module here."""

from importlib import import_module

from logit_desktop.engine.settings import Optimizer

# In the order in which the window lists them.
MODULES = (
    "auto",
    "newton",
    "lbfgs",
    "gd",
    "sgd",
    "smooth_sgd",
    "offset_search",
    "simplex",
    "nelder_mead",
    "swarm",
)
OPTIMIZERS: dict[str, Optimizer] = {
    each.name: each for each in (import_module(f"{__name__}.{name}").OPTIMIZER for name in MODULES)
}
