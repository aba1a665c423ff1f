"""Evaluation sets as a project keeps them, so that they outlive their files."""

import dataclasses
import json
from typing import Protocol

from wvexplorer.analysis.evaluation.kinds import (
    Analogies,
    EvaluationSet,
    LabelledTexts,
    MultipleChoice,
    SentencePairs,
    WordPairs,
)
from wvexplorer.base.call import Call
from wvexplorer.base.errors import UserError

VERSION = 1
PREFIX = "evaluation set/"  # of their keys in a project
_KINDS = {
    "words": WordPairs,
    "sentences": SentencePairs,
    "analogies": Analogies,
    "choices": MultipleChoice,
    "labelled": LabelledTexts,
}


class Keeper(Protocol):
    """A project, as far as this layer may know it."""

    def get_bytes(self, key: str) -> bytes | None: ...


def encoded(found: EvaluationSet) -> bytes:
    """JSON of all but the name, which is in the key. It is written in pieces, so that other threads run meanwhile."""
    kind = next(name for name, cls in _KINDS.items() if type(found) is cls)
    fields = {f.name: getattr(found, f.name) for f in dataclasses.fields(found) if f.name not in ("name", "recipe")}
    return "".join(json.JSONEncoder().iterencode({"version": VERSION, "kind": kind, "set": fields})).encode()


def kept_set(project: Keeper, name: str) -> EvaluationSet:
    try:
        stored = json.loads(project.get_bytes(PREFIX + name) or b"")
        if stored["version"] > VERSION:
            raise UserError(f"The set “{name}” was saved by a newer wvexplorer; update to use it.")
        return _KINDS[stored["kind"]](name=name, recipe=Call(kept_set, project, name), **stored["set"])
    except (ValueError, KeyError, TypeError):
        raise UserError(f"The set “{name}” is missing from the project, or damaged; add its file again.") from None
