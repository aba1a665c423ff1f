"""Which words are close, and why."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = (
    Question(
        "neighbours",
        "list the words nearest to a word",
        "neighbours.nearest:neighbours",
        "results.neighbours:draw_graph",
    ),
)
