"""Count matrices and what follows from them."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = ()
