"""Keep a fault in a method that Qt calls from ending the process."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, TypeVar

C = TypeVar("C", bound=type)


def guarded(cls: C) -> C:
    """Decorate each class that overrides methods of Qt's.

    Before Python 3.12, PySide crashes on an exception that no Python code has looked at, such as the IndexError
    of `[][0]`. Catching it once is enough for it to reach `sys.excepthook` like any other.
    """
    inherited = {name for base in cls.__mro__ if base.__module__.startswith("PySide6") for name in vars(base)}
    for name, method in list(vars(cls).items()):
        if name in inherited and inspect.isfunction(method) and not name.startswith("_"):
            setattr(cls, name, _looking_at_errors(method))
    return cls


def _looking_at_errors(method: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(method)
    def call(*args: Any, **kwargs: Any) -> Any:
        try:
            return method(*args, **kwargs)
        except Exception:
            raise

    return call
