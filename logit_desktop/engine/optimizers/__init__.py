"""Every optimizer, in the order in which the window lists them."""

from logit_desktop.engine.optimizers import (
    auto,
    gd,
    lbfgs,
    nelder_mead,
    newton,
    offset_search,
    sgd,
    simplex,
    smooth_sgd,
    swarm,
)
from logit_desktop.engine.settings import Optimizer

OPTIMIZERS: dict[str, Optimizer] = {
    optimizer.name: optimizer
    for optimizer in (
        auto.OPTIMIZER,
        newton.OPTIMIZER,
        lbfgs.OPTIMIZER,
        gd.OPTIMIZER,
        sgd.OPTIMIZER,
        smooth_sgd.OPTIMIZER,
        offset_search.OPTIMIZER,
        simplex.OPTIMIZER,
        nelder_mead.OPTIMIZER,
        swarm.OPTIMIZER,
    )
}
