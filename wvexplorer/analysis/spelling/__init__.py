"""Spellings that may be one word."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = (
    Question("variants", "suggest spellings that may be one word", "spelling.variants:suggest_variants"),
)
