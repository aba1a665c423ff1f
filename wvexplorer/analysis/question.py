"""An analysis that is offered by name: as a command, and as a function of the `wvexplorer` package."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any


@dataclass(frozen=True)
class Question:
    """The command's arguments follow from the function's signature: see `project.parameters`."""

    command: str
    help: str
    function: str  # "topic.module:name" within wvexplorer.analysis
    figure: str | None = None  # "module:name" within wvexplorer.figures: from the result to a Figure

    @property
    def python_name(self) -> str:
        return self.function.partition(":")[2]

    def load_function(self) -> Any:
        return load("analysis", self.function)

    def load_figure(self) -> Any:
        return load("figures", self.figure) if self.figure else None


def load(layer: str, place: str) -> Any:
    """`place` is "module:name" within that layer."""
    module, _, name = place.partition(":")
    return getattr(import_module(f"wvexplorer.{layer}.{module}"), name)
