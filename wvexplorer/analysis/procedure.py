"""How an analysis is told in a paper's methods. Its settings have their wording in their own `option`."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from wvexplorer.training.settings import Settings

F = TypeVar("F", bound=Callable[..., Any])
Given = Mapping[str, Any]  # a call's arguments and the values of its options, by name


@dataclass(frozen=True)
class Procedure:
    sentences: tuple[str | Callable[[Given], str], ...] = ()  # citations in them are keys of `REFERENCES`
    idle: Callable[[Given], Collection[str]] = lambda _: ()  # the options that had no effect, and go unsaid
    period_models: "Callable[[Given], Settings | None] | None" = None  # how it trained one for each period

    def told(self, given: Given) -> list[str]:
        return [text for each in self.sentences if (text := each(given) if callable(each) else each)]


def procedure(*sentences: str | Callable[[Given], str], **details: Any) -> Callable[[F], F]:
    """Give an analysis function its `Procedure`. A sentence that depends on the call may be empty."""

    def attach(function: F) -> F:
        function.__dict__["procedure"] = Procedure(sentences, **details)
        return function

    return attach


def procedure_of(function: Callable[..., Any]) -> Procedure:
    return getattr(function, "procedure", Procedure())


def idle_with_words(given: Given) -> Collection[str]:
    """Words that are named need no choosing."""
    return ("n", "among") if given.get("words") else ()
