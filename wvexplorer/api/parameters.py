"""What each parameter of an analysis function is, read from its annotation."""

import inspect
import re
import typing
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from wvexplorer.base.options import Options

Kind = Literal["model", "corpus", "options", "path", "words", "text", "other"]


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: Kind
    several: bool  # of models or paths
    required: bool
    options: type[Options] | None = None

    @property
    def positional(self) -> bool:
        """On the command line; the others are flags."""
        return self.required or (self.several and self.kind == "path")


def parameters(function: Callable[..., Any]) -> list[Parameter]:
    """All but the keyword-only ones, which are for programs: progress, caches."""
    found = []
    for name, parameter in inspect.signature(function).parameters.items():
        if name == "progress" or parameter.kind is parameter.KEYWORD_ONLY:
            continue
        hint = parameter.annotation
        classes = [each for each in (hint, *typing.get_args(hint)) if inspect.isclass(each)]
        options = next((each for each in classes if issubclass(each, Options)), None)
        names = set(re.findall(r"\w+", str(hint)))
        several = "Sequence" in names
        kinds: dict[Kind, object] = {
            "options": options,
            "model": "Embedding" in names,
            "corpus": "Corpus" in names,
            "path": "Path" in names,
            "words": several,
            "text": "str" in names,
            "other": True,
        }
        kind = next(kind for kind, fits in kinds.items() if fits)
        required = parameter.default is parameter.empty and "None" not in names
        found.append(Parameter(name, kind, several and kind != "words", required, options))
    return found
