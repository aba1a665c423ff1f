import pytest

from wvexplorer.analysis.texts.vocabulary import VocabularyOptions, vocabulary
from wvexplorer.base.errors import UserError
from wvexplorer.corpus.importing.load import corpus_from_texts


def test_the_frequency_list():
    corpus = corpus_from_texts(["b a b", "c B"])
    table = vocabulary(corpus).table
    assert table.names[:3] == ["word", "count", "documents"]
    assert list(table.rows()) == [("b", 3, 2, 600_000, 1), ("a", 1, 1, 200_000, 2), ("c", 1, 1, 200_000, 3)]
    frequent = vocabulary(corpus, VocabularyOptions(min_count=2))
    assert (frequent.table["word"], frequent.notes) == (["b"], ("Showing 1 of 3 words.",))
    with pytest.raises(UserError, match="3 or less"):
        vocabulary(corpus, VocabularyOptions(min_count=4))
