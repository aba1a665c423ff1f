"""A user's saved work: corpora, models, word lists and page settings."""
