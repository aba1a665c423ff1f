"""Training on dependency contexts."""

from collections import Counter

import numpy as np
import pytest

import wvexplorer as wv
from tests.parsed import KINDS, parsed_corpus
from wvexplorer.corpus.grammar.contexts import dependency_contexts
from wvexplorer.training.algorithms import METHODS

PARSED = [name for name, method in METHODS.items() if method.parsed]


def kinds_are_found(model):
    return all({other for other, _ in model.most_similar(w, topn=3)} < {*kind} for kind in KINDS.values() for w in kind)


@pytest.mark.parametrize(
    "phrase", ["with/with/ADP/5/case lens/lens/NOUN/2/obl", "with/with/ADP/2/prep lens/lens/NOUN/4/pobj"]
)
def test_a_word_has_its_head_and_dependents_as_contexts_and_prepositions_are_folded(tmp_path, phrase):
    sentence = f"she/she/PRON/2/nsubj finds/find/VERB/0/root stars/star/NOUN/2/obj {phrase} ././PUNCT/2/punct"
    other = "stars/star/NOUN/2/nsubj finds/find/VERB/0/root stars/star/NOUN/2/obj"
    corpus = parsed_corpus(tmp_path, {"a": [sentence, other]})
    pairs = dependency_contexts(corpus, len(corpus.words), 1, wv.Progress())
    sharing = [sorted(corpus.words[w] for w in pairs.words[pairs.contexts == c]) for c in range(len(pairs.counts))]
    assert Counter(map(" ".join, sharing)) == {
        "finds finds": 1,
        "stars stars": 1,
        "she stars": 1,
        "finds": 3,
        "lens": 1,
    }
    assert pairs.counts.tolist() == [2, 2, 2, 1, 1, 1, 1]
    assert len(dependency_contexts(corpus, len(corpus.words), 2, wv.Progress()).words) == 6


@pytest.mark.parametrize("algorithm", PARSED)
def test_relations_tell_apart_what_windows_cannot_at_any_thread_count(roles, algorithm):
    model = wv.train(roles, algorithm, dim=6, threads=1)
    assert kinds_are_found(model) and model.context is None
    assert wv.train(roles, algorithm, dim=6, threads=3).vectors.tobytes() == model.vectors.tobytes()
    assert not kinds_are_found(wv.train(roles, algorithm.removeprefix("dependency-"), dim=6))


@pytest.mark.parametrize("algorithm", PARSED)
def test_every_setting_that_is_shown_changes_the_result(roles, algorithm):
    changes = {"epochs": 3, "learning_rate": 0.01, "negative": 2, "sample": 0.001, "noise_exponent": 0}
    changes |= {"smoothing": 0.3, "shift": 1.2, "singular_exponent": 0.9}
    before = wv.train(roles, algorithm, dim=6).vectors
    for name, value in changes.items():
        changed = not np.array_equal(wv.train(roles, algorithm, dim=6, **{name: value}).vectors, before)
        assert changed == (name in METHODS[algorithm].settings), name


def test_the_blend_uses_dependencies_only_where_all_is_parsed(roles):
    def views(corpus, **settings):
        facts = wv.train(corpus, dim=8, epochs=1, **settings).provenance
        assert facts["settings"]["dependencies"] == ("dependencies" in facts["views"])
        return len(facts["views"])

    partly = wv.add_texts(roles, wv.corpus_from_texts(["Plain text."]))
    assert (views(roles), views(roles, dependencies=False), views(partly)) == (5, 4, 4)


@pytest.mark.parametrize("algorithm", PARSED)
def test_what_cannot_work_is_explained(toy, roles, tmp_path, algorithm):
    with pytest.raises(wv.UserError, match="is not parsed"):
        wv.train(toy, algorithm)
    with pytest.raises(wv.UserError, match=r"nothing to learn|No dependency context"):
        wv.train(parsed_corpus(tmp_path, {"a": ["go/go/VERB/0/root", "stop/stop/VERB/0/root"] * 9}), algorithm)
    with pytest.raises(wv.UserError, match="cannot be exchanged"):
        wv.train(roles, algorithm, rewrite=lambda text: text)


def test_why_close_shows_the_relations_that_the_model_learned_from(roles):
    model = wv.train(roles, "dependency-svd", dim=6)
    table = wv.why_close(model, roles, "farmer", "corn").table
    assert set(zip(table["kind"], table["relation"], strict=True)) == {("first", "subject of"), ("second", "object of")}
    lines = wv.concordance(roles, "farmer", near=table["context"][0], relation=table["relation"][0])
    assert len(lines.table) == table["with_first"][0]
    assert set(wv.why_close(model, roles, "farmer", "smith").table["kind"]) == {"shared"}
    assert "relation" not in wv.why_close(model, roles, "farmer", "corn", contexts="window").table.names
