"""Logistic regression, from a spreadsheet to a prediction."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from logit_desktop.messages import UserError
from logit_desktop.version import VERSION as __version__

if TYPE_CHECKING:
    from logit_desktop.api import (
        compare,
        details,
        evaluate,
        fit,
        load_model,
        predict_file,
        recalibrate,
        shrink,
    )

__all__ = [
    "UserError",
    "__version__",
    "compare",
    "details",
    "evaluate",
    "fit",
    "load_model",
    "predict_file",
    "recalibrate",
    "shrink",
]


def __getattr__(name: str) -> Any:
    # On first use, so that the window can open before numpy and polars have loaded.
    if name in __all__:
        return getattr(import_module("logit_desktop.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
