"""Every analysis that is offered by name. Each topic lists its own, and imports nothing else to do so."""

from importlib import import_module

from wvexplorer.analysis.question import Question

_TOPICS = (
    "texts",
    "neighbours",
    "analogies",
    "maps",
    "clusters",
    "matrices",
    "learning",
    "stability",
    "change",
    "bias",
    "evaluation",
    "senses",
)
QUESTIONS: tuple[Question, ...] = tuple(
    question for topic in _TOPICS for question in import_module(f"wvexplorer.analysis.{topic}").QUESTIONS
)
