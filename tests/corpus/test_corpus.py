from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.corpus import extent, store
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.document import Document, Sentence
from wvexplorer.corpus.importing.load import corpus_from_texts
from wvexplorer.corpus.tokenise import phrases, scan
from wvexplorer.corpus.tokenise.tokeniser import TokeniserOptions, tokenise
from wvexplorer.corpus.writing import writer
from wvexplorer.corpus.writing.building import Origin, build

TEXTS = {"a": "The cat sat. The Cat ran, twice!", "b": "", "c": "A dog saw 2 cats.\nThe end", "d": "..."}
METADATA = {"year": [1900, 1910, 1920, None], "party": ["Whig", "Tory", "Tory", None]}


def spelled(corpus, stream=None):
    return " ".join(corpus.words[i] if i >= 0 else "|" for i in (corpus.stream() if stream is None else stream))


def tiny_blocks(patch):
    for module, name, size in [(writer, "BATCH", 8), (extent, "BLOCK", 5), (scan, "SLOTS", 64), (phrases, "BLOCK", 3)]:
        patch.setattr(module, name, size)
    patch.setattr(store, "_SMALL", 1)  # map every file, and give its pages back, as for a large corpus
    patch.setattr(store, "_RESIDENT", 0)


@pytest.fixture(scope="module")
def corpus():
    return corpus_from_texts(TEXTS, METADATA)


def test_words_and_counts(corpus):
    assert corpus.words == ["the", "cat", "2", "a", "cats", "dog", "end", "ran", "sat", "saw", "twice"]
    assert corpus.frequencies[:3].tolist() == [3, 2, 1]
    assert corpus.document_frequencies[:3].tolist() == [2, 1, 1]
    assert corpus.document_lengths.tolist() == [7, 0, 7, 0]
    assert (corpus.n_tokens, corpus.counts["cat"], corpus.counts.get("cow")) == (14, 2, None)
    assert (corpus.find("CAT"), corpus.index["cat"], corpus.find("cow"), corpus.tags) == (1, 1, None, None)
    assert corpus.account.dropped == {"punctuation": 5}
    assert [corpus.document_text(i) for i in range(4)] == list(TEXTS.values())


def test_streams(corpus):
    assert spelled(corpus) == "the cat sat | the cat ran twice | a dog saw 2 cats | the end |"
    stream, starts = corpus.document_stream(2)
    assert (spelled(corpus, stream), starts.tolist()) == ("the cat | the cat | the |", [0, 6, 6, 8, 8])
    assert stream.dtype == np.int32


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mr. Smith met Dr. J. A. Jones. They left.", "mr smith met dr j a jones | they left |"),
        ("The U.S. Army left the U.S. It was late.", "the u.s. army left the u.s. | it was late |"),
        ("Pens, ink, etc. were No. 5 in Oz. and here.", "pens ink etc were no 5 in oz and here |"),
        ('"Stop!" he said. "Why?" She left.Then rain', "stop he said | why | she left | then rain |"),
        ("the cat sat. mr. dog ran . a b. c", "the cat sat | mr dog ran | a b | c |"),
        ("他说：“你好。”我们喜欢！学习", "他 说 你好 | 我们 喜欢 | 学习 |"),
        ("यह घर है। वह", "यह घर है | वह |"),
        ("It cost 3.5 at example.com\u00a0today.\u00a0Good", "it cost 3.5 at example com today | good |"),
        ("one two @ @ @ @ three @ four @@@@ five", "one two | three four | five |"),
    ],
)
def test_sentence_ends(text, expected):
    assert spelled(corpus_from_texts([text])) == expected


def test_marks_stay_with_their_own_sentence():
    corpus = corpus_from_texts(['He said "No!" "Why?"'], punctuation=True)
    assert spelled(corpus) == 'he said " no ! " | " why ? " |'


def test_a_line_is_a_sentence_in_tokenised_text():
    assert spelled(corpus_from_texts(["a . B\r\nc @ @ d"], tokeniser="whitespace")) == "a b | c | d |"


@pytest.mark.parametrize("tokeniser", ["unicode", "whitespace", "pattern"])
def test_the_number_that_heads_a_text_of_coha_is_no_word(tokeniser):
    corpus = corpus_from_texts(["@@1234\n\nin 1850 @@77 é 77", "@@5 one"], tokeniser=tokeniser)
    assert spelled(corpus) == "in 1850 | é 77 | one |" and corpus.document_text(1) == "@@5 one"


PIECES = ["a", "B", "The", "é", "e\u0301", "中文", "😀", "1", "Mr", *".,!。-'@", " ", " ", " ", "\n", "\u00a0", "\t"]


@given(
    st.lists(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), min_size=1, max_size=4),
    st.sampled_from(["unicode", "whitespace", "pattern"]),
)
def test_the_kernels_agree_with_plain_tokenising_whatever_the_block_size(texts, tokeniser):
    expected = [tokenise(text, TokeniserOptions(tokeniser=tokeniser)) for text in texts]
    assume(any(expected))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scan, "SLOTS", 1024)
        whole = spelled(corpus_from_texts([text.replace("@", "") + " a" for text in texts], tokeniser=tokeniser))
        tiny_blocks(patch)
        assert spelled(corpus_from_texts([t.replace("@", "") + " a" for t in texts], tokeniser=tokeniser)) == whole
        corpus = corpus_from_texts(texts, tokeniser=tokeniser)
        order = [*range(len(texts)), 0, 0][::-1]
        view, expected = corpus.select(order), [expected[i] for i in order]
        stream, starts = view.document_stream()
        assert [[view.words[i] for i in stream[a:b] if i >= 0] for a, b in pairwise(starts)] == expected
        assert dict(view.counts) == Counter(word for text in expected for word in text)
        assert view.document_frequencies.tolist() == [sum(word in text for text in expected) for word in view.words]
        assert view.document_lengths.tolist() == list(map(len, expected))
    assert [corpus.document_text(i) for i in range(len(texts))] == texts
    assert stream[-1] == -1 and "| |" not in spelled(view, stream)


def test_choosing_documents(corpus):
    view = corpus.select([2, 0, 2], "again")
    assert (view.name, view.document_names, view.metadata["year"]) == ("again", ["c", "a", "c"], [1920, 1900, 1920])
    assert view.counts["dog"] == 2 and "dog" not in corpus.select([0]).words
    assert corpus.where({"Party": "tory", "year": (1915, None)}).document_names == ["c"]
    assert corpus.where({"year": ["1900", 1910]}).document_names == ["a", "b"]
    empty = corpus.select([1])
    assert (empty.words, empty.n_tokens, len(empty.stream())) == ([], 0, 0)
    for conditions, message in [({"year": (1, 2)}, "No document"), ({"place": "x"}, "choose from year, party")]:
        with pytest.raises(UserError, match=message):
            corpus.where(conditions)
    with pytest.raises(UserError, match="no such document"):
        corpus.select([4])


def test_scattered_documents_are_read_alike_by_slice_and_by_index(toy, monkeypatch):
    chosen = np.random.default_rng(0).integers(toy.n_documents, size=30)
    expected = np.concatenate([toy.store.tokens.array[toy.extent.starts[i] : toy.extent.ends[i]] for i in chosen])
    monkeypatch.setattr(extent, "BLOCK", 999)
    for sliced in (0, 1000):
        monkeypatch.setattr(extent, "_SLICED", sliced)
        blocks = toy.extent.take(chosen).blocks(toy.store.tokens)
        assert np.array_equal(np.concatenate([block for _, block in blocks]), expected)


def test_the_hash_follows_content_options_and_view_but_not_the_name(corpus):
    assert corpus.hash == corpus.renamed("x").hash == corpus_from_texts(TEXTS, METADATA).hash
    cased = corpus.with_options(TokeniserOptions(lowercase=False))
    assert cased.hash == corpus_from_texts(TEXTS, METADATA, lowercase=False).hash
    others = [cased, corpus.select([0]), corpus.passages(2), corpus_from_texts({**TEXTS, "b": "x"}, METADATA)]
    assert len({each.hash for each in [corpus, *others]}) == 5


@pytest.mark.parametrize(
    "options",
    [
        {"lowercase": False},
        {"punctuation": True},
        {"numbers": "drop"},
        {"stop_words": True},
        {"variants": ["cats=cat"]},
        {"unit": "lemma"},
        {"phrases": True, "phrase_min_count": 1},
        {"tokeniser": "whitespace"},
        {"tokeniser": "pattern", "pattern": "[a-s]+"},
    ],
)
def test_changing_options_equals_importing_with_them(corpus, options):
    view, fresh = corpus.with_options(TokeniserOptions(**options)), corpus_from_texts(TEXTS, METADATA, **options)
    assert spelled(view) == spelled(fresh) != spelled(corpus)
    assert (view.words, view.metadata, view.account.dropped) == (fresh.words, fresh.metadata, fresh.account.dropped)


def test_passages_end_with_sentences_where_they_can():
    text = "A b c. D e f g. H i j. " + "k " * 14
    corpus = corpus_from_texts({"long": text, "short": "z"}, {"year": [1, 2]}).passages(4)
    assert [corpus.document_text(i) for i in range(2)] == ["A b c. ", "D e f g. "]
    assert "".join(map(corpus.document_text, range(corpus.n_documents - 1))) == text
    assert corpus.document_lengths.max() <= 6 and corpus.n_tokens == 25
    assert corpus.document_names[:2] + corpus.document_names[-1:] == ["long (1)", "long (2)", "short"]
    assert corpus.metadata["year"] == [1] * (corpus.n_documents - 1) + [2]
    assert spelled(corpus).count("|") == corpus.n_documents


def test_phrases_are_frequent_pairs_of_content_words(monkeypatch):
    text = " ".join(f"Of the New York w{i} x{i} y{i}." for i in range(12)) + " A new, York hat is new."
    corpus = corpus_from_texts([text], phrases=True)
    assert {word: corpus.counts[word] for word in corpus.words if "_" in word} == {"new_york": 12}
    assert (corpus.counts["new"], corpus.words[corpus.find("New York")]) == (2, "new_york")
    tiny_blocks(monkeypatch)
    assert spelled(corpus_from_texts([text], phrases=True)) == spelled(corpus)


def test_annotated_sources_keep_their_tokens_lemmas_and_tags():
    sentences = [
        Sentence(["We", "saw", "saws", "."], ["we", "see", "saw", "."], ["PRON", "VERB", "NOUN", "X"], [1, 1, 0, 1]),
        Sentence(["saw", "U.K", "saw"], ["saw", "UK", "see"], ["NOUN", "PROPN", "VERB"]),
    ]
    documents = [Document("tagged", sentences=sentences), Document("plain", ["Mice ran,far"])]
    corpus = Corpus.of(build(documents, Origin("mixed", TokeniserOptions()), Progress()))
    assert corpus.document_text(0) == "We saw saws.\nsaw U.K saw\n"
    assert (corpus.tags[corpus.find("saw")], corpus.tags[corpus.find("mice")]) == ("VERB", None)
    assert spelled(corpus.with_options(TokeniserOptions(unit="lemma"))) == "we see saw | saw uk see | mouse run far |"
    tagged = corpus.with_options(TokeniserOptions(unit="lemma_pos"))
    assert tagged.counts["saw_NOUN"] == 2 and tagged.find("See") == tagged.find("see_verb") == tagged.index["see_VERB"]
    again = corpus.with_options(TokeniserOptions(tokeniser="whitespace"))
    assert spelled(again) == "we saw saws | saw u.k saw | mice ran,far |"
    assert again.document_text(0) == corpus.document_text(0) and again.tags[0] == "VERB"


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        ([], {}, "no words"),
        (["...", ""], {}, "no words"),
        (["a"], {"unit": "lemma_pos"}, "no parts of speech"),
        (["a"], {"lowercas": True}, "try lowercase"),
        (["a"], {"metadata": {"year": [1, 2]}}, "one for each"),
        ([None], {}, "not text"),
    ],
)
def test_bad_input_is_explained(texts, options, message):
    with pytest.raises(UserError, match=message):
        corpus_from_texts(texts, **options)
