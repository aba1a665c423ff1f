"""How words differ between periods or groups."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = (
    Question(
        "change",
        "rank words by their change between periods or groups",
        "change.ranking:change",
        "results.change:draw_ranking",
    ),
    Question(
        "compare-meaning",
        "measure how differently groups use a word, from few uses",
        "change.meaning:compare_meaning",
        "results.change:draw_meaning",
    ),
    Question("typical-lines", "quote the lines that set each group's use apart", "change.typical_lines:typical_lines"),
    Question("trends", "date every word's change of use", "change.trends:trends", "results.change:draw_trends"),
    Question(
        "rise-and-fall",
        "list the words whose frequency rises or falls most",
        "change.rise_and_fall:rise_and_fall",
        "results.change:draw_trends",
    ),
    Question(
        "word-change",
        "follow one word through periods or groups",
        "change.word:word_change",
        "results.change:draw_path",
    ),
    Question(
        "model-change",
        "rank words by how two models differ",
        "change.aligned:model_change",
        "results.change:draw_ranking",
    ),
    Question("groups", "show the sizes of periods or groups", "change.sizes:group_sizes", "results.change:draw_sizes"),
)
