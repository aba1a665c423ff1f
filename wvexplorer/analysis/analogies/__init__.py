"""Analogies and other arithmetic on words."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = (
    Question("analogy", "solve “king - man + woman”", "analogies.analogy:analogy", "results.analogies:draw_offsets"),
)
