"""Which findings survive resampling the texts."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = ()
