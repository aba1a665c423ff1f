"""Which words are close, and why."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = (
    Question(
        "neighbours",
        "list the words nearest to a word",
        "neighbours.nearest:neighbours",
        "results.neighbours:draw_graph",
    ),
    Question("associates", "set the words used like a word beside those near it", "neighbours.associates:associates"),
    Question(
        "compare-neighbours",
        "set a word's neighbours in several models side by side",
        "neighbours.compare:compare_neighbours",
    ),
    Question(
        "similarity",
        "measure how alike two words, phrases or sentences are",
        "neighbours.similarity:text_similarity",
        "results.neighbours:draw_word_pairs",
    ),
    Question(
        "why-close", "list the contexts that two words share, and those that part them", "neighbours.contexts:why_close"
    ),
    Question("suggest", "suggest more words for a word list", "neighbours.suggestions:suggest_words"),
)
