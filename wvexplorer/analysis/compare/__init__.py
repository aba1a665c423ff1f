"""What sets some texts apart from others."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = ()
