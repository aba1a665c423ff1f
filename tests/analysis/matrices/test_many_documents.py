import tracemalloc
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

import wvexplorer as wv
from wvexplorer.analysis.matrices import documents
from wvexplorer.base.io.export import format_table
from wvexplorer.base.table import Table

WORDS = [f"w{i}" for i in range(50)]


@pytest.fixture(scope="module")
def drawn():
    return np.random.default_rng(0).integers(50, size=(20_000, 4))


@pytest.fixture(scope="module")
def corpus(drawn):
    corpus = wv.corpus_from_texts([" ".join(WORDS[i] for i in row) for row in drawn])
    wv.similar_documents(corpus, "")  # counts them, and loads what that needs
    return corpus


def peak_of(work):
    tracemalloc.start()
    try:
        return work(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_centroids_are_right_without_a_vector_for_each_document(corpus, drawn, monkeypatch):
    monkeypatch.setattr(documents, "_CELLS", 10_000)
    model = wv.Embedding(WORDS[::-1], np.random.default_rng(1).standard_normal((50, 200), np.float32))
    result, peak = peak_of(lambda: wv.similar_documents(corpus, "", model, measure="centroid"))
    assert peak < len(drawn) * model.dim * 2
    sums = model.unit[49 - drawn].sum(axis=1)
    cosines = sums @ sums[0] / np.linalg.norm(sums, axis=1) / np.linalg.norm(sums[0])
    assert result.table["centroid"] == pytest.approx(np.sort(cosines[1:])[::-1][:50], abs=1e-5)
    assert result.table["centroid"] == pytest.approx(cosines[result.documents], abs=1e-5)


@pytest.mark.parametrize("kind", ["counts", "tfidf"])
@pytest.mark.parametrize("format", ["text", "csv", "json"])
def test_a_wide_table_is_written_like_any_other(toy, kind, format):
    table = wv.matrix(toy, ["river", "the", "coin"], kind=kind).table
    assert list(format_table(table, format)) == list(format_table(Table(*table.columns), format))


def test_a_wide_table_takes_little_more_than_its_text(corpus):
    lines, peak = peak_of(lambda: list(format_table(wv.matrix(corpus, ["w1", "w2"], kind="tfidf").table)))
    assert len(lines[1].split()) == 20_001
    assert peak < 300 * 20_000


def test_a_matrix_that_cannot_fit_is_refused_with_an_estimate(corpus, monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=1e6))
    with pytest.raises(wv.UserError, match=r"20,000 documents would need about [\d.]+ GB"):
        wv.similar_documents(corpus.select(range(20_000)), "")
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=5e7))
    with pytest.raises(wv.UserError, match=r"would need about 0\.1 GB"):
        wv.lsa_topics(corpus, topics=200)
