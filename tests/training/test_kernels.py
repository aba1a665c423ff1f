"""Each kernel's update and loss against its NumPy twin, and each twin's gradients against finite differences."""

from collections import Counter

import numpy as np
import pytest

from tests.training import twins
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.counts.cooccurrence import Cooccurrences
from wvexplorer.corpus.importing.load import corpus_from_texts
from wvexplorer.training.defaults import resolve
from wvexplorer.training.kernels import cbow, sharding, windows
from wvexplorer.training.kernels.factorise import Lsa, PpmiSvd
from wvexplorer.training.kernels.glove import BIAS, Glove
from wvexplorer.training.kernels.schedule import WorkerPool
from wvexplorer.training.kernels.skipgram import SkipGram
from wvexplorer.training.kernels.softmax import loss_and_gradients
from wvexplorer.training.settings import Settings
from wvexplorer.training.trainer import Text


def random_text(words, tokens, sentence=12):
    random = np.random.default_rng(0)
    chances = 1 / (np.arange(words) + 5)
    stream = np.concatenate([np.arange(words), random.choice(words, tokens, p=chances / chances.sum())])
    stream = np.append(np.insert(stream, np.unique(random.integers(1, tokens, tokens // sentence)), -1), -1)
    starts = np.concatenate([[0], np.flatnonzero(stream < 0)[4:-1:5] + 1, [len(stream)]])
    return Text(stream.astype(np.int32), np.bincount(stream[stream >= 0]), starts)


def make(kind, algorithm, text, threads=1, **settings):
    return kind(text, resolve(Settings(algorithm, **settings), 10**6), WorkerPool(threads))


def first_chunk(trainer):
    chunk = trainer.new_chunk()
    chunk.share = next(trainer.shares())
    trainer.prepare(chunk)
    return chunk


def context_words(trainer, chunk):
    """The word in each row of the context matrix once the chunk is learned, and -1 for none."""
    turns = chunk.part_of[:: trainer.parts][: len(trainer.turns)].astype(int)
    return np.append(np.argsort(sharding.rows_by_rank(turns, trainer.parts, len(chunk.part_of))), -1)


def buckets_of(trainer, chunk):
    """Each bucket's entries, in words."""
    centres, contexts, (starts, ends) = np.full(len(trainer.target), -1), context_words(trainer, chunk), chunk.bounds
    centres[trainer.target_rows] = np.arange(len(trainer.target_rows))
    rows = {bucket: chunk.entries[starts[bucket] : ends[bucket]] for bucket in np.ndindex(starts.shape)}
    return {bucket: np.column_stack([centres[each[:, 0]], contexts[each[:, 1:]]]) for bucket, each in rows.items()}


def test_the_negative_sampling_twin_steps_along_the_gradient_of_its_loss():
    model = np.random.default_rng(1).normal(size=(2, 5, 3))
    pairs, noise, moved = [(0, 1, 2), (0, 2, -1), (3, 1, 1)], [2, 4, 4], model.copy()
    twins.sampled_pass(*moved, pairs, noise, True, 1e-7)
    numerical = twins.numerical_gradient(lambda: twins.sampled_loss(*model, twins.terms(pairs, noise)), model)
    assert (model - moved) / 1e-7 == pytest.approx(numerical, abs=1e-5)


@pytest.mark.parametrize(
    ("dim", "negative", "spread", "rate"),
    [(5, 1, 1.0, 0.01), (40, 7, 0.6, 0.08), (17, 4, 0.3, 0.3), (16, 10, 0.1, 0.02)],
)
def test_skip_gram_equals_its_twin(dim, negative, spread, rate):
    text = random_text(300, 5000)
    trainer = make(SkipGram, "sgns", text, dim=dim, negative=negative, window=2, sample=0, learning_rate=rate)
    assert trainer.parts > 1
    trainer.target[:, :dim], trainer.context[:, :dim] = np.random.default_rng(1).normal(0, spread, (2, 300, dim))
    target, context = (each.astype(float) for each in trainer.matrices(300))
    chunk, losses, loss, parts = first_chunk(trainer), np.zeros(trainer.parts), 0, trainer.parts
    trainer.learn(chunk, losses)

    buckets, tables = buckets_of(trainer, chunk), context_words(trainer, chunk)[chunk.tables]
    assert (np.concatenate([*buckets.values()])[:, 2] >= 0).mean() > 0.3 and trainer.turns.any()
    for phase in range(parts):
        tasks = [(part ^ phase, buckets[part, part ^ phase]) for part in range(parts)]
        assert sum(len(set(each[:, 0])) for _, each in tasks) == len({x for _, each in tasks for x in each[:, 0]})
        for part, (other, entries) in enumerate(tasks):
            assert (chunk.part_of[[*entries[:, 1:][entries[:, 1:] >= 0], *tables[other]]] == other).all()
            key, *rest = trainer.recipe(chunk.share)
            recipe = key + int(chunk.bounds[0][part, other]) * negative, *rest
            loss += twins.train_entries(target, context, entries, 0, len(entries), tables[other], recipe)
    assert losses.sum() == pytest.approx(loss, rel=1e-5)
    assert np.allclose(trainer.matrices(300), (target, context), atol=1e-4)


@pytest.mark.parametrize(("threads", "negative", "most"), [(1, 2, 1e-4), (2, 3, 1e-4), (2, 12, 5e-4)])
def test_cbow_equals_its_twin(threads, negative, most):
    settings = {"dim": 20, "negative": negative, "window": 3, "sample": 0, "learning_rate": 0.02}
    trainer = make(cbow.Cbow, "cbow", random_text(300, 12000), threads, **settings)
    trainer.context[:, :20] = np.random.default_rng(2).normal(0, 0.5, (300, 20))
    target, context = (each.astype(float) for each in trainer.matrices(300))
    chunk, losses, loss = first_chunk(trainer), np.zeros(trainer.parts), 0
    trainer.learn(chunk, losses)
    assert chunk.count > 1 and trainer.parts > 1

    entries = np.empty_like(chunk.pairs)
    for step in range(chunk.count):
        places = range(*chunk.ends[chunk.steps[step : step + 2]])
        around = [[chunk.words[j] for j in range(*chunk.spans[i]) if j != i] for i in places]
        means = twins.bfloat16([target[words].mean(axis=0) if words else np.zeros(20) for words in around])
        moves, first = np.zeros_like(means), chunk.starts[step, 0]
        assert [bool(slot) for slot in chunk.slots[places]] == [bool(words) for words in around]
        in_order = np.argsort(chunk.slots[places])[(chunk.slots[places] == 0).sum() :]
        entries[first : chunk.starts[step, -1]] = np.column_stack([in_order, chunk.words[places][in_order]])
        for part, table in enumerate(context_words(trainer, chunk)[chunk.tables]):
            begin, end = chunk.starts[step, part : part + 2]
            loss += twins.train_entries(means, context, entries, begin, end, table, trainer.recipe(chunk.share), moves)
        seen = Counter(chunk.words[places])
        for words, change in zip(around, moves, strict=True):
            for word in words:
                target[word] += change / (1 + cbow.DAMPING * trainer.rate(chunk.share) * (seen[word] - 1))
    assert losses.sum() == pytest.approx(loss, rel=1e-5)
    errors = np.abs(np.array(trainer.matrices(300)) - (target, context))
    assert (
        errors.mean() < 1e-5 and errors.max() < most
    )  # over several passes, a gradient may round to the next bfloat16


def epoch_pairs(trainer, words):
    seen, chunk = np.zeros((words, words)), trainer.new_chunk()
    for chunk.share in trainer.shares():
        trainer.prepare(chunk)
        centres, *trues = np.concatenate([*buckets_of(trainer, chunk).values()]).T
        for words in trues:
            np.add.at(seen, (centres[words >= 0], words[words >= 0]), 1)
    return seen


@pytest.mark.parametrize("sentence", [5, 10**9])
def test_cutting_the_text_into_runs_loses_no_pair_and_crosses_no_sentence(sentence):
    text = random_text(300, 20_000, sentence)
    trainer = make(SkipGram, "sgns", text, window=1, sample=0, epochs=1)
    assert (epoch_pairs(trainer, 300) == twins.cooccurrences(text.stream, 300, [1])).all()


def test_windows_shrink_at_random_so_that_nearer_words_count_more():
    text = random_text(10, 5000, 40)
    seen = epoch_pairs(make(SkipGram, "sgns", text, window=4, sample=0, epochs=40), 10) / 40
    assert seen == pytest.approx(twins.cooccurrences(text.stream, 10, [1, 0.75, 0.5, 0.25]), rel=0.04)


def test_the_textbook_window_around_pumpkin():
    corpus = corpus_from_texts(["lemon, a tablespoon of pumpkin puree, a pinch of salt"])
    text = Text(corpus.stream(), corpus.frequencies, None)
    seen = epoch_pairs(make(SkipGram, "sgns", text, window=2, sample=0, epochs=20), len(corpus.words))
    positives = {corpus.words[i] for i in np.flatnonzero(seen[corpus.index["pumpkin"]])}
    assert positives == {"tablespoon", "of", "puree", "a"}


def test_subsampling_follows_word2vec():
    text = random_text(20, 200_000, 10**9)
    seen = epoch_pairs(make(SkipGram, "sgns", text, window=1, sample=0.01, epochs=1), 20)
    share = text.counts / text.counts.sum()
    kept = np.minimum(1, (np.sqrt(share / 0.01) + 1) * 0.01 / share)
    assert seen.sum(axis=1) / 2 == pytest.approx(text.counts * kept, rel=0.03)


def test_noise_words_follow_the_count_to_the_power_three_quarters():
    counts = 100_000 // np.arange(20, 1020)
    part_of, tables, drawn = np.empty(1000, np.uint8), np.empty((4, 1024), np.int32), np.zeros(1000)
    for key in range(200):
        sharding.assign_parts(windows.noise_weights(counts, 0.75), key << 20, 0, part_of, tables)
        drawn += np.bincount(tables.ravel(), minlength=1000)
    assert drawn / drawn.sum() == pytest.approx(counts**0.75 / (counts**0.75).sum(), rel=0.1)


def test_counting_equals_a_plain_loop():
    text, weights = random_text(200, 5000), [1, 1 / 2, 1 / 3]
    counted = Cooccurrences(text.stream, text.counts, weights, Progress()).matrix(Progress())
    assert counted.toarray() == pytest.approx(twins.cooccurrences(text.stream, 200, weights))


def test_the_glove_twin_has_the_gradients_of_its_loss():
    random = np.random.default_rng(1)
    arrays = (*random.normal(size=(2, 4, 3)), *random.normal(size=(2, 4)))
    rest = [(0, 1, 3.0), (1, 0, 300.0), (2, 1, 0.5)], 100, 0.75
    for array, gradient in zip(arrays, twins.glove_gradients(*arrays, *rest), strict=True):
        assert gradient == pytest.approx(
            twins.numerical_gradient(lambda: twins.glove_loss(*arrays, *rest), array), abs=1e-6
        )


def test_glove_equals_its_twin():
    text = random_text(520, 1500)
    trainer, twin = (make(Glove, "glove", text, dim=20, window=2, epochs=1, x_max=3, learning_rate=0.3) for _ in "ab")
    for each in (trainer, twin):
        each.vectors *= 40  # long enough for some steps to overshoot
    losses = sum(step.loss for step in trainer.steps(Progress()))

    counts, parts, blocks = twins.cooccurrences(text.stream, 520, [1, 1 / 2]), twin.parts, twin.count(Progress())
    (w, c), (a, b) = (each.astype(float) for each in twin.matrices(520)), np.zeros((2, 520))
    squares, loss, visited = np.ones((4, 520)), 0, np.zeros((520, 520))
    for phase in twin.random.permutation(parts):
        for part, (starts, rows, _) in enumerate(blocks):
            for i, j in rows[starts[part ^ phase] : starts[(part ^ phase) + 1]] * parts + [part, part ^ phase]:
                visited[i, j] += 1
                cell = [(0, 0, counts[i, j])], 3, 0.75
                mine = w[i : i + 1], c[j : j + 1], a[i : i + 1], b[j : j + 1]
                loss += twins.glove_loss(*mine, *cell)
                gradients = twins.glove_gradients(*mine, *cell)
                curvature = c[j] @ c[j] / np.sqrt(squares[0, i]) + w[i] @ w[i] / np.sqrt(squares[1, j])
                overshoot = max(1, 0.3 * min(1, counts[i, j] / 3) ** 0.75 * curvature)
                for k, (place, rate) in enumerate(((i, 0.3), (j, 0.3), (i, 1), (j, 1))):
                    step = rate * gradients[k] / 2
                    mine[k][:] -= step / np.sqrt(squares[k, place]) / (overshoot if k < 2 else 1)
                    squares[k, place] += np.mean(step**2)
    assert parts > 1 and (visited == (counts > 0)).all()
    assert losses == pytest.approx(loss, rel=1e-4)
    assert np.allclose(trainer.matrices(520), (w, c), atol=1e-4)
    assert trainer.states[0, 0, :3, BIAS] == pytest.approx(a[[0, parts, 2 * parts]], abs=1e-4)


def test_the_softmax_gradient_is_the_expected_minus_the_observed_context():
    random = np.random.default_rng(1)
    target, context, pairs = random.normal(size=(2, 3)), random.normal(size=(5, 3)), random.poisson(1, (2, 5)) * 1.0

    def plain():
        scores = np.exp(target @ context.T)
        return -(pairs * np.log(scores / scores.sum(axis=1, keepdims=True))).sum()

    loss, by_target, by_context = loss_and_gradients(target, context, pairs)
    assert loss == pytest.approx(plain())
    assert by_target == pytest.approx(twins.numerical_gradient(plain, target), abs=1e-6)
    assert by_context == pytest.approx(twins.numerical_gradient(plain, context), abs=1e-6)

    chances = np.exp(context @ target[0]) / np.exp(context @ target[0]).sum()
    assert -loss_and_gradients(target[:1], context, np.eye(5)[[2]])[1][0] == pytest.approx(
        context[2] - chances @ context
    )


def dense_ppmi(text):
    counts = twins.cooccurrences(text.stream, len(text.counts), [1, 1 / 2])
    contexts = counts.sum(axis=0) ** 0.75
    with np.errstate(divide="ignore"):
        return np.maximum(0, np.log2(counts / counts.sum(axis=1)[:, None] / (contexts / contexts.sum()) / 2))


def dense_tf_idf(text):
    documents = np.split(text.stream, text.document_starts[1:-1])
    counts = np.array([np.bincount(each[each >= 0], minlength=len(text.counts)) for each in documents]).T
    return np.log10(counts + 1) * np.log10(len(documents) / (counts > 0).sum(axis=1))[:, None]


@pytest.mark.parametrize(("kind", "algorithm", "dense"), [(PpmiSvd, "svd", dense_ppmi), (Lsa, "lsa", dense_tf_idf)])
def test_factorisations_equal_lapack(kind, algorithm, dense):
    text = random_text(60, 3000)
    trainer = make(kind, algorithm, text, dim=6, window=2, sample=0, shift=2, singular_exponent=1)
    *_, last = trainer.steps(Progress())
    u, s, _ = np.linalg.svd(dense(text))
    ours, exact = trainer.matrices(60)[0], u[:, :6] * s[:6]
    assert ours @ ours.T == pytest.approx(exact @ exact.T, abs=0.01 * s[0])
    assert last.loss == pytest.approx(1 - (s[:6] ** 2).sum() / (s**2).sum(), abs=1e-4)
