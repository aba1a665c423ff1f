"""What the texts themselves hold: words, lines, collocates and frequencies."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = (
    Question(
        "vocab",
        "list the words of a corpus with their counts",
        "texts.vocabulary:vocabulary",
        "results.texts:draw_zipf",
    ),
    Question("documents", "list the documents of a corpus with their metadata", "texts.contents:list_documents"),
    Question("account", "list the files that were read and skipped", "texts.contents:import_account"),
    Question("concordance", "show every use of a word or phrase in its context", "texts.concordance:concordance"),
    Question(
        "dispersion",
        "show where in the documents a word is used",
        "texts.dispersion:dispersion",
        "results.texts:draw_dispersion",
    ),
    Question("collocates", "list the words that keep a word company", "texts.collocates:collocates"),
    Question(
        "frequency",
        "count a word per million, by year or group",
        "texts.frequency:frequency",
        "results.texts:draw_frequency",
    ),
)
