"""The Corpus page."""

TABS: tuple[tuple[str, str, str], ...] = (
    ("corpus", "Words", "corpus.words:WordsPanel"),
    ("documents", "Documents", "corpus.documents:DocumentsPanel"),
    ("tokenising", "Tokenising", "corpus.tokenising:TokenisingPanel"),
    ("import_account", "Import", "corpus.account:AccountPanel"),
)
