"""Keeping an error inside a Qt callback from crashing the process.

PySide 6.11 on Python 3.11 crashes when an overridden method raises an exception that Python has
not yet made into an object, as with a bad index. Catching it makes the object. It also crashes
when painting goes on after an error, so an error there is reported at once and not raised.
"""

import sys
from collections.abc import Callable
from functools import wraps
from types import FunctionType
from typing import Any

from shiboken6 import Shiboken


def guard_overrides() -> None:
    """Guard every Python subclass of a Qt class, pyqtgraph's too, both now and in future."""
    if "__init_subclass__" not in vars(Shiboken.Object):
        Shiboken.Object.__init_subclass__ = classmethod(_guard_class)  # type: ignore[assignment, method-assign]
        for each in _descendants(Shiboken.Object):
            _guard_class(each)


def _descendants(base: type) -> set[type]:
    children: list[type] = base.__subclasses__()
    return {each for child in children for each in (child, *_descendants(child))}


def _guard_class(subclass: type) -> None:
    qt_bases = [base for base in subclass.__mro__ if base.__module__.startswith("PySide6")]
    for name, method in list(vars(subclass).items()):
        is_method = isinstance(method, FunctionType) and not name.startswith("_")
        if is_method and any(name in vars(base) for base in qt_bases):
            setattr(subclass, name, _guarded(method))


def _guarded(method: Callable[..., Any]) -> Callable[..., Any]:
    is_painting = method.__name__ in ("paint", "paintEvent")

    @wraps(method)
    def guarded(*arguments: Any, **named: Any) -> Any:
        try:
            return method(*arguments, **named)
        except Exception as error:
            if not is_painting:
                raise
            sys.excepthook(type(error), error, error.__traceback__)
            return None

    return guarded
