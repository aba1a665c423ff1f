"""Which findings survive resampling the texts."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = (
    Question(
        "stability",
        "see which neighbours survive resampling the texts",
        "stability.stability:stability",
        "results.stability:draw_stability",
    ),
)
