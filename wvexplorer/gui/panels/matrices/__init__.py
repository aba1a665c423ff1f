"""The Matrices page."""

TABS: tuple[tuple[str, str, str], ...] = (
    ("matrices", "Matrix", "matrices.table:MatrixPanel"),
    ("matrix_axes", "Two axes", "matrices.axes:AxesPanel"),
    ("matrix_ratios", "Ratios", "matrices.ratios:RatiosPanel"),
    ("matrix_documents", "Documents", "matrices.documents:DocumentsPanel"),
    ("matrix_search", "Search", "matrices.documents:SearchPanel"),
    ("matrix_topics", "Topics", "matrices.topics:TopicsPanel"),
)
