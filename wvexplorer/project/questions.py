"""The analyses that are offered by name: each is a command, and a function of the `wvexplorer` package.

A command's arguments follow from its function's signature: see `parameters`.
"""

from dataclasses import dataclass
from importlib import import_module
from typing import Any


@dataclass(frozen=True)
class Question:
    command: str
    help: str
    function: str  # "module:name" within wvexplorer.analysis
    figure: str | None = None  # "module:name" within wvexplorer.figures: from the result to a Figure

    @property
    def python_name(self) -> str:
        return self.function.partition(":")[2]

    def load_function(self) -> Any:
        return _load("analysis", self.function)

    def load_figure(self) -> Any:
        return _load("figures", self.figure) if self.figure else None


def _load(layer: str, place: str) -> Any:
    module, _, name = place.partition(":")
    return getattr(import_module(f"wvexplorer.{layer}.{module}"), name)


QUESTIONS = (
    # The corpus
    Question("vocab", "list the words of a corpus with their counts", "vocabulary:vocabulary"),
    # Concordance
    # Neighbours
    # Analogies
    Question("analogy", "solve “king - man + woman”", "analogy:analogy", "offsets:draw_offsets"),
    # Maps and clusters
    # Matrices
    # Stability and change
    # Bias
    # Evaluation
    # Senses
)
