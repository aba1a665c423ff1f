"""How good a model is."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = (
    Question(
        "evaluate",
        "score models on rated pairs, analogies and other sets",
        "evaluation.comparison:evaluate",
        "results.evaluation:draw_scores",
    ),
    Question(
        "errors",
        "list what a model gets wrong on one evaluation set",
        "evaluation.details:evaluation_errors",
        "results.evaluation:draw_details",
    ),
    Question(
        "classify",
        "predict a metadata column from the documents' vectors",
        "evaluation.comparison:classify",
        "results.evaluation:draw_scores",
    ),
)
