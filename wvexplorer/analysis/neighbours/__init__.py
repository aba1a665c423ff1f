"""Which words are close, and why."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = ()
