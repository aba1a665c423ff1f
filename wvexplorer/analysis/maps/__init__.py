"""Words laid out in two or three dimensions."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = ()
