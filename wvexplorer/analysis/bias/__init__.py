"""Associations, their removal, and connotation."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = ()
