"""Associations, their removal, and connotation."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = (
    Question("bias-axis", "place words between two lists", "bias.axis:bias_axis", "results.bias:draw_axis"),
    Question("weat", "test if X is nearer than Y to A, as against B", "bias.weat:weat", "results.bias:draw_weat"),
    Question("weat-all", "run ten published association tests", "bias.weat:published_weats", "results.bias:draw_tests"),
    Question(
        "bias-by",
        "follow words between two lists by period",
        "bias.over_time:bias_by_period",
        "results.bias:draw_trend",
    ),
    Question(
        "weat-by", "run an association test in each period", "bias.over_time:weat_by_period", "results.bias:draw_trend"
    ),
    Question(
        "bias-in-models",
        "follow words between two lists through finished models",
        "bias.over_time:bias_in_models",
        "results.bias:draw_trend",
    ),
    Question(
        "weat-in-models",
        "run an association test in each of several models",
        "bias.over_time:weat_in_models",
        "results.bias:draw_trend",
    ),
    Question("bias-left", "show what debiasing leaves", "bias.remaining:remaining_bias", "results.bias:draw_remaining"),
    Question(
        "connotation",
        "score every word's valence, arousal and dominance",
        "bias.connotation:connotation",
        "results.bias:draw_connotation",
    ),
)
