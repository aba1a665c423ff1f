"""An analysis as the `wvexplorer` package offers it: with its options as keywords."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

from wvexplorer.project.parameters import parameters


def with_keywords(function: Callable[..., Any]) -> Callable[..., Any]:
    """`f(model, "liberty", n=5)` for `f(model, "liberty", SomeOptions(n=5))`. What may be None may be left out."""
    signature, declared = inspect.signature(function), parameters(function)

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        loose = {name: kwargs.pop(name) for name in list(kwargs) if name not in signature.parameters}
        given = signature.bind_partial(*args, **kwargs).arguments
        unused = dict(loose)
        for each in declared:
            if each.options:
                own = {name: unused.pop(name) for name in list(unused) if name in each.options.__dataclass_fields__}
                base = given.get(each.name)
                given[each.name] = base.replace(**own) if base else each.options(**own)
            elif not each.required and signature.parameters[each.name].default is inspect.Parameter.empty:
                given.setdefault(each.name, None)
        for each in declared:
            if each.options and unused:
                given[each.name].replace(**unused)  # names the mistake
        return function(**given, **unused)

    return call
