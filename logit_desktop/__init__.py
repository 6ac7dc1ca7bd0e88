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
    from logit_desktop.report.calculator import write_calculator
    from logit_desktop.report.document import write_report
    from logit_desktop.report.nomogram import write_nomogram
    from logit_desktop.report.sql import sql_text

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
    "sql_text",
    "write_calculator",
    "write_nomogram",
    "write_report",
]
_NOT_IN_API = {
    "sql_text": "report.sql",
    "write_calculator": "report.calculator",
    "write_nomogram": "report.nomogram",
    "write_report": "report.document",
}


def __getattr__(name: str) -> Any:
    # On first use, so that the window can open before numpy and polars have loaded.
    if name in __all__:
        return getattr(import_module(f"{__name__}.{_NOT_IN_API.get(name, 'api')}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
