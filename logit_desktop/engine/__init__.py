"""Costs, optimizers and the driver that runs them, on numpy arrays.

Features come without a column of ones, and outcomes are 0 or 1, or positions of classes.
"""

from logit_desktop.engine.base import AnyObjective
from logit_desktop.engine.collinearity import Dependency, dependent_columns
from logit_desktop.engine.costs import Cost, sigmoid
from logit_desktop.engine.elastic_net import ElasticNet
from logit_desktop.engine.firth import Firth
from logit_desktop.engine.fitting import Fit, fit
from logit_desktop.engine.history import Record
from logit_desktop.engine.inference import Z_95, covariance
from logit_desktop.engine.multinomial import MultinomialObjective
from logit_desktop.engine.objective import Objective
from logit_desktop.engine.optimizers import OPTIMIZERS
from logit_desktop.engine.ordinal import OrdinalObjective
from logit_desktop.engine.path import PenaltyPath, penalty_path
from logit_desktop.engine.profiles import profile, restricted_cost
from logit_desktop.engine.run import Run
from logit_desktop.engine.separation import (
    Separation,
    find_separation,
    search_for_separation,
    separation_in,
)
from logit_desktop.engine.settings import Optimizer, Setting
from logit_desktop.engine.steps import Step, StopReason
from logit_desktop.engine.stochastic import online_update

__all__ = [
    "OPTIMIZERS",
    "Z_95",
    "AnyObjective",
    "Cost",
    "Dependency",
    "ElasticNet",
    "Firth",
    "Fit",
    "MultinomialObjective",
    "Objective",
    "Optimizer",
    "OrdinalObjective",
    "PenaltyPath",
    "Record",
    "Run",
    "Separation",
    "Setting",
    "Step",
    "StopReason",
    "covariance",
    "dependent_columns",
    "find_separation",
    "fit",
    "online_update",
    "penalty_path",
    "profile",
    "restricted_cost",
    "search_for_separation",
    "separation_in",
    "sigmoid",
]
