"""How good a model is."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = ()
