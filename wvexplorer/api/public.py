"""An analysis as the `wvexplorer` package offers it: with its options as keywords."""

import functools
import inspect
import os
import weakref
from collections.abc import Callable, Mapping
from typing import Any

from wvexplorer.analysis.question import Question
from wvexplorer.api.parameters import Parameter, parameters
from wvexplorer.base.errors import UserError
from wvexplorer.base.io.word_lists import parse_words
from wvexplorer.base.options import Options
from wvexplorer.base.table import Result

_LOADERS = {"model": ("Corpus", "train or load_vectors"), "corpus": ("Embedding", "load_corpus")}
_asked: weakref.WeakKeyDictionary[Result, Question] = weakref.WeakKeyDictionary()


def question_of(result: object) -> Question | None:
    """The one that gave this result, which its type does not tell."""
    return _asked.get(result) if isinstance(result, Result) else None


def with_keywords(function: Callable[..., Any], question: Question | None = None) -> Callable[..., Any]:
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
                base = each.options().replace(**base) if isinstance(base, Mapping) else base
                if not (base is None or isinstance(base, Options)):
                    raise UserError(f"{base!r} was given without a name; name each setting, as in n=5.")
                given[each.name] = base.replace(**own) if base else each.options(**own)
            elif not each.required and signature.parameters[each.name].default is inspect.Parameter.empty:
                given.setdefault(each.name, None)
            if not each.options and given.get(each.name) is not None:
                given[each.name] = _as_expected(each, given[each.name])
        for each in declared:
            if each.options and unused:
                given[each.name].replace(**unused)  # names the mistake
        if "cache" in signature.parameters and "cache" not in given:
            from wvexplorer.project.project import cache_for

            given["cache"] = cache_for(given.values())
        result = function(**given, **unused)
        if question and question.figure:
            _asked[result] = question
        return result

    return call


def _as_expected(parameter: Parameter, value: Any) -> Any:
    """A string is never taken letter by letter for a list, nor a file's name for its model or corpus."""
    if parameter.kind == "words":
        return parse_words(value) if isinstance(value, str) else value
    if parameter.kind == "path":
        return [value] if parameter.several and isinstance(value, str | os.PathLike) else value
    if parameter.kind == "text" and not isinstance(value, str):
        raise UserError(f"“{parameter.name}” cannot be {value!r:.40}; give one string.")
    if parameter.kind in _LOADERS:
        other, loader = _LOADERS[parameter.kind]
        if isinstance(value, str | os.PathLike) or type(value).__name__ == other:
            raise UserError(f"“{parameter.name}” needs a {parameter.kind}; give what {loader} returns.")
    return value
