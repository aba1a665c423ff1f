"""Comparisons through a series of finished models, one for each period, where there are no texts: as with n-grams."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = (
    Question(
        "keyness-in-models",
        "list the words that set the model of one period apart, by their counts",
        "series.counts:keyness_in_models",
        "results.compare:draw_keywords",
    ),
    Question(
        "trends-in-models",
        "date each word's change through a model of each period",
        "series.dating:trends_in_models",
        "results.compare:draw_paths",
    ),
    Question(
        "rise-and-fall-in-models",
        "list the words that rise or fall most through a model of each period",
        "series.counts:rise_and_fall_in_models",
        "results.compare:draw_paths",
    ),
)
