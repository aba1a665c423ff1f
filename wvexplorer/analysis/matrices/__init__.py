"""Count matrices and what follows from them."""

from wvexplorer.analysis.question import Question

QUESTIONS: tuple[Question, ...] = (
    Question(
        "matrix",
        "count words by document or by context, raw or weighted",
        "matrices.tables:matrix",
        "results.matrices:draw_matrix",
    ),
    Question(
        "two-axes",
        "place documents by two words, or words by two contexts",
        "matrices.axes:two_axes",
        "results.matrices:draw_axes",
    ),
    Question(
        "ratios",
        "find the contexts that part two words",
        "matrices.ratios:probability_ratios",
        "results.matrices:draw_ratios",
    ),
    Question("keywords", "list the key words of a document", "matrices.documents:key_words"),
    Question("similar-documents", "find the documents most like one", "matrices.documents:similar_documents"),
    Question("search", "rank documents for a query", "matrices.documents:search_documents"),
    Question("topics", "find topics by LSA", "matrices.topics:lsa_topics", "results.matrices:draw_topic"),
)
