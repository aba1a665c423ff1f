"""Forms in a corpus that counts lemmas."""

import pytest

import wvexplorer as wv
from wvexplorer.analysis.texts.vocabulary import vocabulary
from wvexplorer.base.errors import UnknownWord, UserError
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.lemma_forms import with_forms_moved

TOKENS = "I/I/PRON saw/see/VERB the/the/DET saws/saw/NOUN and/and/CCONJ see/see/VERB a/a/DET Saw/saw/NOUN seen/see/VERB"


@pytest.fixture(scope="module", params=["lemma", "lemma_pos"])
def corpus(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("lemmas") / "a.conllu"
    rows = (f"{i}\t{token}".replace("/", "\t") + "\t_" * 6 for i, token in enumerate(TOKENS.split(), 1))
    path.write_text("\n".join(rows) + "\n\n")
    return wv.load_corpus(path, unit=request.param, language="en")


@pytest.mark.parametrize(
    ("query", "match", "expected"),
    [
        ("saw", "words", "saw saws Saw"),
        ("see", "words", "saw see seen"),
        ("seen", "words", "seen"),
        ("sees", "words", "saw see seen"),
        ("saw", "forms", "saw Saw"),
        ("i saw the", "words", "I saw the"),
        ("*ws|seen", "words", "saws seen"),
        ("saws|seen", "pattern", "saws seen"),
    ],
)
def test_a_token_is_found_by_its_form_and_by_its_lemma(corpus, query, match, expected):
    assert " ".join(wv.concordance(corpus, query, match=match).table["word"]) == expected


def test_exact_lines_are_the_lemmas_count_and_others_say_where_they_are_counted(corpus):
    for word, count in corpus.counts.items():
        assert len(wv.concordance(corpus, word, match="exact").table) == count
    assert "(2), “see" in wv.concordance(corpus, "saw").notes[0]


def test_a_form_of_a_dropped_lemma_is_explained(corpus):
    with pytest.raises(UnknownWord, match="drops stop words"):
        wv.concordance(corpus.with_options(corpus.options.replace(stop_list=["see"])), "seen")


def test_the_word_list_has_the_forms_and_one_can_be_moved_and_moved_back(corpus):
    see, saw = (corpus.words[corpus.find(word)] for word in ("see", "saws"))
    before = vocabulary(corpus)
    assert before.forms[0] == {"saw": 1, "see": 1, "seen": 1} and before.table["forms"][:2] == [
        "saw, see, seen",
        "saw, saws",
    ]
    moved = with_forms_moved(corpus, see, {"saw": "view"}, Progress())
    view = moved.words[moved.find("view")]
    assert [moved.counts[word] for word in (see, view, saw)] == [2, 1, 2]
    assert dict(with_forms_moved(moved, view, {"saw": "see"}, Progress()).counts) == dict(corpus.counts)
    with pytest.raises(UserError, match="one word"):
        with_forms_moved(corpus, see, {"saw": "look at"}, Progress())
