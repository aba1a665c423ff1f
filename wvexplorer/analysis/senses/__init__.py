"""One vector for each use of a word."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = (
    Question(
        "senses", "sort the uses of a word into senses", "senses.senses:word_senses", "results.senses:draw_senses"
    ),
    Question(
        "sense-shares",
        "each sense's share by period or group",
        "senses.shares:sense_shares",
        "results.senses:draw_shares",
    ),
    Question("sense-lines", "give every use of a word its sense", "senses.every_use:sense_lines"),
    Question("change-in-context", "rank some words by change, with an encoder", "senses.change:change_in_context"),
    Question(
        "two-sentences",
        "compare a word across two sentences, layer by layer",
        "senses.comparison:compare_uses",
        "results.senses:draw_layers",
    ),
    Question(
        "score-encoder", "score an encoder on STS and WiC", "senses.scoring:score_encoder", "results.senses:draw_scores"
    ),
)
