"""Words in groups."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = ()
