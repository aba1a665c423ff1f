"""What the texts themselves hold: words, lines, collocates and frequencies."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = (
    Question("vocab", "list the words of a corpus with their counts", "texts.vocabulary:vocabulary"),
)
