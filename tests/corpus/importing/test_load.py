import textwrap

import pytest

from tests.benchmarks.synthetic import write_text
from wvexplorer.base.errors import Cancelled, UserError
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.importing.load import load_corpus, preview
from wvexplorer.corpus.tokenise.tokeniser import TokeniserOptions


def test_a_corpus_built_into_a_folder_opens_without_its_source(tmp_path):
    source = tmp_path / "letters.txt"
    source.write_text("Dear Sir, liberty. Liberty!")
    load_corpus(str(source), folder=tmp_path / "store", lowercase=False, encoding="utf-8")
    source.unlink()
    corpus = Corpus.open(tmp_path / "store")
    assert (corpus.name, corpus.counts["Liberty"], corpus.read_options["encoding"]) == ("letters", 1, "utf-8")
    assert corpus.account.read[0][0] == "letters.txt" and corpus.document_text(0).startswith("Dear Sir")


def test_a_failed_import_leaves_nothing_and_harms_nothing(tmp_path):
    source = write_text(tmp_path / "a.txt", 100)
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        load_corpus(source, folder=tmp_path / "store", progress=progress)
    with pytest.raises(UserError, match="not empty"):
        load_corpus(source, folder=tmp_path)
    with pytest.raises(UserError, match="try tokeniser"):
        load_corpus(source, tokenizer="whitespace")
    assert list(tmp_path.iterdir()) == [source]


def test_one_enormous_line_is_read_whole_and_previewed_in_part(tmp_path):
    source = write_text(tmp_path / "a.txt", 300_000, punctuation=False, one_line=True)
    corpus = load_corpus(source)
    assert [corpus.words[i] for i in corpus.stream()[:-1]] == source.read_text().split()
    assert corpus.passages(1000).document_lengths.tolist() == [1000] * 300
    assert preview(source).table["text"][0].endswith("…")


def test_lines_are_rejoined_when_text_no_longer_counts_as_tokenised(tmp_path):
    source = tmp_path / "a.txt"
    source.write_text(textwrap.fill("The lines of this letter were wrapped by a printer long ago. " * 20, 70))
    tokenised = load_corpus(source, tokeniser="whitespace")
    assert tokenised.with_options(TokeniserOptions()).stream().tolist() == load_corpus(source).stream().tolist()


def test_preview(tmp_path):
    (tmp_path / "a.txt").write_text("Mr. Brontë’s here. The end!", "utf-16")
    result = preview(tmp_path / "a.txt", stop_words=True)
    assert result.table["text"] == ["Mr. Brontë’s here.", "The end!"]
    assert result.table["tokens"] == ["mr · brontë's", "end"]
    assert result.encoding.lower().startswith("utf-16") and result.encoding in result.summary


def test_the_sample(sample):
    assert sample.n_documents == 249 and 1_900_000 < sample.n_tokens < 2_100_000
    assert [values[0] for values in sample.metadata.values()] == [1790, "George Washington", "Nonpartisan", "spoken"]


def test_the_textbook_counts_of_shakespeare(data):
    corpus = load_corpus(data / "corpora/shakespeare-spoken", tokeniser="pattern", pattern="[a-z'-]+")
    ids = [corpus.find(word) for word in ("battle", "good", "fool", "wit")]
    assert corpus.document_frequencies[ids].tolist() == [21, 37, 36, 34]
