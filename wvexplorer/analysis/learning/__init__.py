"""How a model learns."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = ()
