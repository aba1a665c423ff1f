"""What sets some texts apart from others."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = (
    Question(
        "keyness",
        "list the words or phrases that set a group apart",
        "compare.keyness:keyness",
        "results.compare:draw_keywords",
    ),
    Question(
        "themes",
        "group keywords into themes by their vectors",
        "compare.themes:keyword_themes",
        "results.compare:draw_themes",
    ),
    Question(
        "compare-frequency",
        "test whether groups differ in how much they use a word or field",
        "compare.field:compare_frequency",
        "results.compare:draw_field",
    ),
    Question(
        "compare-collocates", "list the collocates that set groups apart", "compare.collocates:compare_collocates"
    ),
    Question(
        "word-in-models",
        "follow a word through a model of each period, such as those of n-grams",
        "change.word:word_in_models",
        "results.change:draw_path",
    ),
)
