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
        "word-change",
        "follow one word through periods or groups",
        "change.word:word_change",
        "results.change:draw_path",
    ),
    Question(
        "model-change",
        "rank words by how two models differ",
        "change.ranking:model_change",
        "results.change:draw_ranking",
    ),
    Question("groups", "show the sizes of periods or groups", "change.sizes:group_sizes", "results.change:draw_sizes"),
)
