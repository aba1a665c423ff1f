from collections import Counter

import numpy as np
import pytest
from gensim.models import KeyedVectors
from gensim.models.fasttext import ft_ngram_hashes, load_facebook_model

import wvexplorer as wv
from tests.toy import toy_texts
from wvexplorer.corpus.importing.load import corpus_from_texts
from wvexplorer.training.defaults import resolve
from wvexplorer.training.kernels import fasttext
from wvexplorer.training.kernels.schedule import WorkerPool
from wvexplorer.training.kernels.skipgram import SkipGram
from wvexplorer.training.settings import Settings
from wvexplorer.training.trainer import Text

UNSEEN = ["rivers", "riuer", "größeres", "東京都", "x"]


@pytest.fixture(scope="module")
def model():
    texts = [*toy_texts(60).values(), "größer 東京 banana river. " * 9]
    return wv.train(corpus_from_texts(texts), "fasttext", dim=12, epochs=5)


def test_a_chunk_moves_every_bucket_as_one_row_a_bucket_would(toy, monkeypatch):
    """Against plain rows with gensim's hashes. Few buckets make for collisions, also within a word."""
    settings = resolve(Settings("fasttext", dim=9, buckets=150, learning_rate=0.1, sample=0), toy.n_tokens)
    grams = [ft_ngram_hashes(word, 3, 6, 150) for word in toy.words]
    seen, honest = {}, SkipGram.learn

    def watched(trainer, chunk, losses):
        before = trainer.target[trainer.target_rows, :9]
        pairs = honest(trainer, chunk, losses)
        uses = Counter(chunk.words[: chunk.ends[len(chunk.share.runs)]].tolist())
        pull = fasttext.PULL * trainer.rate(chunk.share) * pairs / uses.total()
        seen.update(before=before, change=trainer.target[trainer.target_rows, :9] - before, uses=uses, pull=pull)
        return pairs

    monkeypatch.setattr(SkipGram, "learn", watched)
    with WorkerPool(2) as pool:
        trainer = fasttext.FastText(Text(toy.stream(), toy.frequencies, None, toy.words), settings, pool)
        steps = trainer.steps(wv.Progress())
        next(steps)
        start = trainer.learned(len(grams))
        next(steps)
        end = trainer.learned(len(grams))

    loads, moves = np.zeros(150), np.zeros((150, 9))
    for word, uses in seen["uses"].items():
        assert seen["before"][word] == pytest.approx(start.vectors[word], abs=1e-6)
        loads[list(set(grams[word]))] += min(1, seen["pull"] * uses)
        moves[list(set(grams[word]))] += seen["change"][word]
    assert loads.max() > fasttext.MOST_PULL
    moves /= np.maximum(1, loads / fasttext.MOST_PULL)[:, None]
    assert end.subwords.of_buckets(slice(None)) - start.subwords.of_buckets(slice(None)) == pytest.approx(
        moves, abs=1e-5
    )
    expected = [(seen["change"][word] + moves[own].sum(axis=0)) / (len(own) + 1) for word, own in enumerate(grams)]
    assert end.vectors - start.vectors == pytest.approx(np.array(expected), abs=1e-5)


def test_unseen_words_are_placed_by_their_spelling_as_the_corpus_would_spell_them(model):
    assert "rivers" not in model and model.most_similar("rivers", topn=1)[0][0] == "river"
    assert np.array_equal(model["RIVERS"], model["rivers"])
    assert "parts of its spelling" in " ".join(wv.neighbours(model, "rivers").notes)


def test_gensim_reads_the_bin_and_gives_the_same_vectors(model, tmp_path):
    model.save(tmp_path / "model.bin")
    theirs, words = load_facebook_model(tmp_path / "model.bin"), [*model.words, *UNSEEN]
    assert theirs.wv.index_to_key == list(model.words) and (theirs.sg, theirs.window, theirs.negative) == (1, 3, 5)
    assert theirs.wv[words] == pytest.approx(model[words], abs=1e-5)
    assert np.array_equal(theirs.syn1neg, model.context)
    assert wv.load_vectors(tmp_path / "model.bin")[words] == pytest.approx(model[words], abs=1e-5)


def test_a_wvx_keeps_the_subwords_in_a_fraction_of_the_room(model, tmp_path):
    model.save(tmp_path / "model.wvx")
    again = wv.load_vectors(tmp_path / "model.wvx")
    assert np.array_equal(again[UNSEEN], model[UNSEEN])
    for each, name in ((model, "first.bin"), (again, "second.bin")):
        each.save(tmp_path / name)
    assert (tmp_path / "first.bin").read_bytes() == (tmp_path / "second.bin").read_bytes()
    assert (tmp_path / "model.wvx").stat().st_size < (tmp_path / "first.bin").stat().st_size / 8


def test_any_other_bin_is_word2vec(model, tmp_path):
    model.save(tmp_path / "model.bin")
    summed = model.with_vectors("sum")
    assert summed.subwords is None and summed.provenance["derived"]
    for other in (summed, wv.load_vectors(tmp_path / "model.bin")):
        other.save(tmp_path / "other.bin")
        read = KeyedVectors.load_word2vec_format(tmp_path / "other.bin", binary=True)
        assert np.array_equal(read.vectors, other.vectors)
