"""Tagging texts, and the company that a word keeps in their grammar."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = (
    Question("sketch", "list a word's collocates by grammatical relation", "grammar.sketch:word_sketch"),
    Question(
        "sketch-difference",
        "set the sketches of two words, or of two groups, side by side",
        "grammar.difference:sketch_difference",
    ),
)
