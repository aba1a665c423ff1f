"""How words differ between periods or groups."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = ()
