"""Write a call down as Python, or as a command, that gives the same result from the saved project."""

import inspect
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from wvexplorer.analysis.learning.runs import planned_runs
from wvexplorer.api.parameters import Parameter, parameters
from wvexplorer.api.questions import QUESTIONS, STEPS
from wvexplorer.api.shells import command
from wvexplorer.base.call import Call
from wvexplorer.base.errors import UserError
from wvexplorer.base.io.word_lists import parse_words
from wvexplorer.base.options import Options, describe, flag_name
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.project.project import Project
from wvexplorer.training.defaults import resolve
from wvexplorer.vectors.embedding import Embedding


def python_lines(call: Call, project: Project) -> str:
    """They use only public names, so that they keep working."""
    writer = _Python(project)
    if call.function is planned_runs:
        corpus, runs = _runs(call)
        keywords = {file: ", ".join(f"{name}={value!r}" for name, value in run.items()) for file, run in runs.items()}
        body = [f"wv.train({writer.write(corpus)}, {each}).save({file!r})" for file, each in keywords.items()]
    else:
        body = [f"result = {writer.call(call)}", "print(result.table.to_pandas())"]
    opening = f"project = wv.Project.open({str(project.folder)!r})"
    return "\n".join(["import wvexplorer as wv", *sorted(writer.imports), "", opening, *body])


def command_line(call: Call, project: Project, shell: str | None = None) -> str | None:
    """For one of `shells.shells()`. None where no command asks just this."""
    if call.function is planned_runs:
        corpus, runs = _runs(call)
        flags_of = {file: [_flag(name, value) for name, value in run.items()] for file, run in runs.items()}
        source = _place(project, corpus)
        return "\n".join(command(["train", source, "-o", file, *each], shell) for file, each in flags_of.items())
    question, given = _question(call), _given(call)
    declared = parameters(call.function)
    if question is None or given.keys() - {each.name for each in declared}:
        return None
    positional, flags = [], []
    try:
        for each in declared:
            value = given.get(each.name)
            if isinstance(value, Options):
                flags += _flags(value)
            elif value is not None:
                typed = [_typed(each, one, project) for one in (value if each.several else [value])]
                if each.positional:
                    positional += typed
                else:
                    flags += [f"{flag_name(each.name)}={one}" for one in typed]
    except UserError:
        return None
    if any(word.startswith("-") for word in positional):
        return command([question.command, *flags, "--", *positional], shell)
    return command([question.command, *positional, *flags], shell)


def _runs(call: Call) -> tuple[Corpus, dict[str, dict[str, Any]]]:
    """What the Train page would train: every setting of each run, by the file for its model."""
    corpus, runs, _, problem = call.args
    if problem:
        raise UserError(problem)
    files = [f"model-{number}.wvx" for number in range(1, len(runs) + 1)]
    settings = (resolve(each, corpus.n_tokens).in_use() for each in runs)
    stated = ({name: value for name, value in each.items() if value is not None} for each in settings)
    return corpus, dict(zip(files, stated, strict=True))


def _place(project: Project, thing: Embedding | Corpus) -> str:
    return f"{project.folder}::{_name_in(project, thing)}"


def _question(call: Call) -> Any:
    place = f"{call.function.__module__.removeprefix('wvexplorer.analysis.')}:{call.function.__name__}"
    return next((each for each in QUESTIONS if each.function == place), None)


def _given(call: Call) -> dict[str, Any]:
    """The arguments by name, less those that only repeat a default."""
    signature = inspect.signature(call.function)
    given = signature.bind_partial(*call.args, **call.kwargs).arguments

    def is_default(name: str, value: Any) -> bool:
        default = signature.parameters[name].default
        return value is default or (default in (None, ()) and isinstance(value, tuple | list | dict) and not value)

    return {name: value for name, value in given.items() if not is_default(name, value)}


def _name_in(project: Project, thing: Embedding | Corpus) -> str:
    kind = "model" if isinstance(thing, Embedding) else "corpus"
    if thing.name not in getattr(project, f"{kind}_names"):
        raise UserError(f"“{thing.name}” is no longer in the project; ask the question again first.")
    return thing.name


def _flags(options: Options) -> list[str]:
    flags, changed = [], options.changed()
    for each in describe(type(options)):
        if each.name in changed:
            value = changed[each.name]
            flags.append(_flag(each.name, _words(value) if each.kind is tuple else value))
    return flags


def _flag(name: str, value: Any) -> str:
    return flag_name(name if value else f"no_{name}") if isinstance(value, bool) else f"{flag_name(name)}={value}"


def _words(words: Any) -> str:
    text = ",".join(words) + "," * (len(words) == 1)  # a lone word could be taken for a file
    if parse_words(text) != tuple(words):
        raise UserError("These words cannot be typed between commas.")
    return text


def _typed(parameter: Parameter, value: Any, project: Project) -> str:
    if isinstance(value, Embedding | Corpus):
        return _place(project, value)
    if parameter.kind == "words":
        return _words(value)
    if not isinstance(value, str | Path):
        raise UserError("This cannot be typed.")
    return str(value)


class _Python:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.imports: set[str] = set()

    def call(self, call: Call) -> str:
        function, names, given = call.function.__name__, inspect.signature(call.function).parameters, _given(call)
        if _question(call) is None and function not in STEPS:
            raise TypeError(f"{function} is not public")
        arguments, positional = [], True
        for name, parameter in names.items():
            value = given.get(name)
            positional &= parameter.default is parameter.empty and parameter.kind is not parameter.KEYWORD_ONLY
            if isinstance(value, Options) and not value.changed().keys() & names:
                arguments += [f"{key}={self.write(each)}" for key, each in value.changed().items()]
                positional = False
            elif name in given:
                arguments.append(self.write(value) if positional else f"{name}={self.write(value)}")
        return f"wv.{function}({', '.join(arguments)})"

    def write(self, value: Any) -> str:
        match value:
            case np.generic():
                return self.write(value.item())
            case float() if not np.isfinite(value):
                return f"float('{value}')"
            case None | str() | int() | float() | range():
                return repr(value)
            case Embedding():
                return f"project.model({_name_in(self.project, value)!r})"
            case Corpus():
                return f"project.corpus({_name_in(self.project, value)!r})"
            case Project():
                return "project"
            case Path():
                self.imports.add("from pathlib import Path")
                return f"Path({str(value)!r})"
            case np.ndarray():
                self.imports.add("import numpy as np")
                return f"np.array({self.write(value.tolist())}, {value.dtype.name!r})"
            case Options():
                return self.write(value.changed())
            case _ if isinstance(recipe := getattr(value, "recipe", None), Call):
                return self.call(recipe)
            case Mapping():
                return "{" + ", ".join(f"{self.write(key)}: {self.write(each)}" for key, each in value.items()) + "}"
            case list():
                return f"[{', '.join(map(self.write, value))}]"
            case tuple():
                return f"({', '.join(map(self.write, value))}{',' * (len(value) == 1)})"
        raise TypeError(f"cannot write a {type(value).__name__} as Python")
