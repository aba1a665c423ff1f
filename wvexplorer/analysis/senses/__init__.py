"""One vector for each use of a word."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = ()
