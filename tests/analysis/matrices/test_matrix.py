import gc
import weakref

import numpy as np
import pytest

from wvexplorer import Progress, UserError, matrix
from wvexplorer.analysis.matrices import cells, tables
from wvexplorer.analysis.matrices.counting import count_matrix
from wvexplorer.analysis.matrices.explaining import explain_cell
from wvexplorer.analysis.matrices.grid import KINDS
from wvexplorer.analysis.matrices.tables import MatrixOptions
from wvexplorer.corpus.counts import cooccurrence, matrices, term_document
from wvexplorer.corpus.importing.load import corpus_from_texts

RANDOM = np.random.default_rng(3)
WORDS = ["word", *(f"w{letter}" for letter in "abcdefghijklmnopqrstuvwxyz")]
DOCUMENTS = [
    [
        [WORDS[i] for i in np.minimum(RANDOM.zipf(1.4, RANDOM.integers(1, 9)), 27) - 1]
        for _ in range(RANDOM.integers(1, 8))
    ]
    for _ in range(14)
]
PARTIES = ["A", "B", "C", None, "a", "B", "C"] * 2


def make_corpus():
    return corpus_from_texts(["\n".join(map(" ".join, each)) for each in DOCUMENTS], {"party": PARTIES})


@pytest.fixture
def corpus(monkeypatch):
    """Small pieces, so that their seams are tested."""
    for module, name in ((term_document, "_PIECE"), (cooccurrence, "_PIECE"), (cells, "_AT_ONCE")):
        monkeypatch.setattr(module, name, 100)
    monkeypatch.setattr(matrices, "_SHORT", 0)
    return make_corpus()


def test_short_and_long_texts_are_counted_alike(toy):
    given = *toy.passages(30).document_stream(20), len(toy.terms), Progress()
    short, long = matrices.term_document(*given), term_document.count_in_pieces(*given)
    for part in ("indptr", "indices", "data"):
        np.testing.assert_array_equal(getattr(short, part), getattr(long, part), strict=True)


def slowly(words, kind, span="window", window=2, tf="log"):
    uses = np.array([[sum(line.count(word) for line in each) for each in DOCUMENTS] for word in words], float)
    counts, rarity = uses, len(DOCUMENTS) / (uses > 0).sum(axis=1, keepdims=True)
    if kind in ("cooccurrence", "context-tfidf", "ppmi"):
        counts, rarity = uses @ (uses > 0).T, rarity.T
        if span == "window":
            counts[:] = 0
            for line in ([word for word in line if word in words] for each in DOCUMENTS for line in each):
                for i, j in np.ndindex(len(line), len(line)):
                    counts[words.index(line[i]), words.index(line[j])] += 0 < abs(i - j) <= window
    if kind.endswith("tfidf"):
        return counts * rarity if tf == "raw" else np.log10(counts + 1) * np.log10(rarity)
    if kind.endswith("ppmi"):
        with np.errstate(all="ignore"):
            return np.fmax(0, np.log2(counts * counts.sum() / np.outer(counts.sum(axis=1), counts.sum(axis=0))))
    return counts


def values(result):
    return np.array([row[1:] for row in result.table.rows()])


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("span", "tf"), [("window", "log"), ("document", "raw")])
def test_every_kind_in_every_layout_and_part_equals_a_slow_count(corpus, kind, span, tf):
    options, expected = MatrixOptions(kind, tf, span, 2), slowly(corpus.words, kind, span, 2, tf)
    wide = matrix(corpus, options=options)
    assert values(wide) == pytest.approx(expected)
    assert len(set(wide.table.names)) == len(wide.table.names)  # though a context is called "word"
    for rows, columns in ((slice(3, 5), slice(None)), (slice(None), slice(4, 6))):
        assert wide.grid.part(rows, columns).values(Progress()) == pytest.approx(expected[rows, columns])
    rebuilt = np.zeros_like(expected)
    for word, column, *_, value in matrix(corpus, options=options.replace(layout="long")).table.rows():
        rebuilt[corpus.index[word], wide.grid.cells.names.index(column)] = value
    assert rebuilt == pytest.approx(expected)


@pytest.mark.parametrize("kind", ["counts", "tfidf", "cooccurrence", "ppmi"])
def test_count_matrix_passes_over_rare_words(corpus, kind):
    frequent = [word for word in corpus.words if corpus.counts[word] >= 4]
    found = count_matrix(corpus, kind, window=2, min_count=4)
    assert len(frequent) < len(corpus.words)
    assert found.toarray() == pytest.approx(slowly(frequent, kind))
    assert count_matrix(corpus, kind, window=2, min_count=4) is found


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"by": "party"},
        {"passages": 6},
        {"kind": "cooccurrence", "window": 3, "min_count": 3},
        {"kind": "cooccurrence", "span": "document"},
        {"kind": "cooccurrence", "span": "document", "passages": 6},
    ],
)
def test_a_raw_cell_equals_the_number_of_its_lines(corpus, options):
    result = matrix(corpus, options=MatrixOptions(**options))
    counts = values(result)[:8, :8]
    assert counts.max() > 1
    for place, count in np.ndenumerate(counts):
        cell = explain_cell(result.grid, *place)
        assert cell.count == count == (len(cell.lines.table) if cell.lines else 0)


@pytest.mark.parametrize("options", [{"kind": "ppmi"}, {"kind": "context-tfidf"}, {"kind": "tfidf", "tf": "raw"}])
def test_a_formula_comes_to_its_cell(corpus, options):
    result = matrix(corpus, options=MatrixOptions(**options))
    place = np.unravel_index(values(result).argmax(), result.grid.shape)
    *_, filled, shown = explain_cell(result.grid, *place).formula.split(" = ")
    for printed, python in (
        ("log₂", "np.log2"),
        ("log₁₀", "np.log10"),
        ("×", "*"),
        ("max(0,", "max(0;"),
        (",", ""),
        (";", ","),
    ):
        filled = filled.replace(printed, python)
    assert eval(filled) == pytest.approx(float(shown), abs=1e-3) == values(result).max()


def test_groups_add_up_their_documents(corpus):
    result = matrix(corpus, options=MatrixOptions(by="Party"))
    membership = np.array([[str(party).upper() == name for name in "ABC"] for party in PARTIES])
    assert values(result) == pytest.approx(slowly(corpus.words, "counts") @ membership)
    assert result.notes == ("Left out for having no Party: 2 documents.",)


def test_choosing_and_sorting_never_changes_a_weight(corpus):
    everything = matrix(corpus, options=MatrixOptions("tfidf")).table
    options = MatrixOptions("tfidf", rows_by="text 2", columns_by="wb")
    result = matrix(corpus, ["WB", "nothing", "w?"], ["TEXT 1", "2"], options)
    table = result.table
    assert sorted(table.names[1:]) == ["text 1", "text 12", "text 2"]
    assert "word" not in table["word"] and "“nothing”" in result.notes[0]
    assert table["text 2"] == sorted(table["text 2"], reverse=True)
    row = list(values(result)[table["word"].index("wb")])
    assert row == sorted(row, reverse=True)
    assert table["text 2"] == [everything["text 2"][corpus.index[word]] for word in table["word"]]
    assert matrix(corpus, options=MatrixOptions(alphabetical=True)).table["word"] == sorted(corpus.words)


def test_a_single_text_is_cut_into_passages_and_says_so():
    corpus = corpus_from_texts(["The cat sat down.\n" * 200 + "The dog ran off.\n" * 200])
    result = matrix(corpus, ["cat", "the"], options=MatrixOptions("tfidf"))
    assert "cut into 20 passages" in result.notes[0]
    assert list(np.count_nonzero(values(result), axis=1)) == [10, 0]
    assert values(matrix(corpus, ["cat"])).sum() == 200
    assert count_matrix(corpus, "tfidf").shape == (7, 20)


def test_an_enormous_matrix_is_written_long_or_refused(corpus, monkeypatch):
    monkeypatch.setattr(tables, "MOST_WIDE", 50)
    result = matrix(corpus)
    assert result.table.names == ["word", "document", "count"] and "each line is one cell" in result.notes[0]
    assert sum(result.table["count"]) == corpus.n_tokens
    with pytest.raises(UserError, match="long layout"):
        matrix(corpus, options=MatrixOptions(layout="wide"))
    monkeypatch.setattr(tables, "MOST_LONG", 50)
    with pytest.raises(UserError, match="raise the minimum count"):
        matrix(corpus)


def test_browsing_words_that_share_a_document_does_not_pair_them_all():
    import tracemalloc

    corpus = corpus_from_texts([" ".join(f"w{i}" for i in range(30_000))] * 2, tokeniser="whitespace")
    matrix(make_corpus(), options=(options := MatrixOptions("ppmi", span="document", layout="corner")))
    tracemalloc.start()
    grid = matrix(corpus, options=options.replace(rows_by="w7", columns_by="w9")).grid
    counts = grid.part(slice(-64, None), slice(-256, None)).counts(Progress())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert grid.shape == (30_000, 30_000) and (counts == 2).all()
    assert peak < 30e6


def test_counts_are_remembered_but_let_their_corpus_go():
    corpus = make_corpus()
    assert count_matrix(corpus, "cooccurrence", window=1) is count_matrix(corpus, "cooccurrence", window=1)
    for kind in KINDS:
        matrix(corpus, options=MatrixOptions(kind, span="document", passages=6))
    corpus = weakref.ref(corpus)
    gc.collect()
    assert corpus() is None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"words": ["wrod"]}, "did you mean “word”"),
        ({"columns": ["letter"]}, "No document has “letter”"),
        ({"options": MatrixOptions(min_count=10**6)}, "lower the minimum count"),
        ({"options": MatrixOptions(by="author")}, "author"),
    ],
)
def test_mistakes_are_named(corpus, arguments, cause):
    with pytest.raises(UserError, match=cause):
        matrix(corpus, **arguments)


def test_three_centuries_can_be_grouped_by_single_years():
    corpus = corpus_from_texts(["war and peace"] * 600, metadata={"year": [1700 + i // 2 for i in range(600)]})
    grid = matrix(corpus, ["war"], options=MatrixOptions(by="year", period=1)).grid
    assert np.array_equal(grid.counts(Progress()), np.full((1, 300), 2))
