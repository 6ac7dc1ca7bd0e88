"""Costs, optimizers and the driver that runs them, on numpy arrays.

Features come without a column of ones, weights have the intercept first, and outcomes are 0 or 1.
"""

from logit_desktop.engine.collinearity import Dependency, dependent_columns
from logit_desktop.engine.costs import Cost, sigmoid
from logit_desktop.engine.firth import Firth
from logit_desktop.engine.fitting import Fit, fit
from logit_desktop.engine.history import Record
from logit_desktop.engine.inference import covariance, firth_profile
from logit_desktop.engine.objective import Objective
from logit_desktop.engine.optimizers import OPTIMIZERS
from logit_desktop.engine.run import Run
from logit_desktop.engine.separation import Separation, find_separation
from logit_desktop.engine.settings import Optimizer, Setting
from logit_desktop.engine.steps import Step, StopReason
from logit_desktop.engine.stochastic import online_update

__all__ = [
    "OPTIMIZERS",
    "Cost",
    "Dependency",
    "Firth",
    "Fit",
    "Objective",
    "Optimizer",
    "Record",
    "Run",
    "Separation",
    "Setting",
    "Step",
    "StopReason",
    "covariance",
    "dependent_columns",
    "find_separation",
    "firth_profile",
    "fit",
    "online_update",
    "sigmoid",
]
