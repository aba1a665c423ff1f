"""Negative sampling, the objective of both skip-gram and CBOW.

For an input vector x, its true word's context vector c and noise words' context vectors n_1..n_K:

    loss = -log sigmoid(x.c) - sum_k log sigmoid(-x.n_k)

Sixteen pairs make a batch. They share their noise words, and all their gradients are taken at the same point.
"""

from typing import Any

import numpy as np

from wvexplorer.base.jit import helper
from wvexplorer.base.lanes import (
    LANES,
    add_to,
    address,
    aligned_zeros,
    below,
    clamp,
    exp,
    floats_at,
    gather_four,
    load,
    log,
    prefetch,
    row,
    splat,
    store,
    total,
    totals,
)
from wvexplorer.training.schedule import random_below

BATCH = LANES
SCORE_LIMIT = 6.0  # a score beyond it gets no gradient, so that a step that overshoots cannot feed on itself
_LOSS_LIMIT = 30.0

# Rows of a part's scratch space, each as long as a vector and at least four lanes.
_INPUTS = 0  # a copy of the batch's input vectors
_NOWHERE = _INPUTS + BATCH  # zeros, standing in for the pairs that a last batch lacks
_SUMS = _NOWHERE + 1
_TRUE_WORDS = _SUMS + 1
_NOISE = _TRUE_WORDS + 1  # each noise word's gradient; after those, the batch's gradients by score
# Places in a part's table of addresses.
_INPUT_AT, _TRUE_AT, _NOISE_AT = 0, BATCH, 2 * BATCH


def new_scratch(parts: int, width: int, negative: int) -> tuple[np.ndarray, np.ndarray]:
    rows = aligned_zeros(parts, _NOISE + 2 * negative + 1, max(width, 4 * LANES))
    return rows, np.zeros((parts, _NOISE_AT + negative + LANES), np.int64)


@helper
def _learn(score: Any, counted: Any, rate: float, slopes: Any) -> Any:
    """For scores that should be low: store -rate * dloss/dscore in `slopes`, and return the losses."""
    odds = exp(clamp(score, splat(-_LOSS_LIMIT), splat(_LOSS_LIMIT)))
    in_range = below(score * score, splat(SCORE_LIMIT**2))
    store(slopes, 0, splat(-rate) * counted * in_range * odds / (splat(1) + odds))
    return counted * log(splat(1) + odds) + splat(0) * score  # NaN must reach the loss


@helper
def _score_true_words(scratch: np.ndarray, at: np.ndarray, width: int) -> Any:
    """x.c for the batch, copying each x on the way."""
    for p in range(0, BATCH, 4):
        w0, w1, w2, w3 = _four(at, _INPUT_AT + p)
        c0, c1, c2, c3 = _four(at, _TRUE_AT + p)
        x0, x1, x2, x3 = _four_rows(scratch, _INPUTS + p)
        s0 = s1 = s2 = s3 = splat(0)
        for d in range(0, width, LANES):
            s0 += _copy(w0, x0, d) * load(c0, d)
            s1 += _copy(w1, x1, d) * load(c1, d)
            s2 += _copy(w2, x2, d) * load(c2, d)
            s3 += _copy(w3, x3, d) * load(c3, d)
        store(row(scratch, _SUMS), 4 * p, gather_four(s0, s1, s2, s3))
    return totals(row(scratch, _SUMS))


@helper
def _score_noise_word(scratch: np.ndarray, noise: Any, width: int) -> Any:
    """x.n for the batch."""
    for p in range(0, BATCH, 4):
        x0, x1, x2, x3 = _four_rows(scratch, _INPUTS + p)
        s0 = s1 = s2 = s3 = splat(0)
        for d in range(0, width, LANES):
            n = load(noise, d)
            s0 += load(x0, d) * n
            s1 += load(x1, d) * n
            s2 += load(x2, d) * n
            s3 += load(x3, d) * n
        store(row(scratch, _SUMS), 4 * p, gather_four(s0, s1, s2, s3))
    return totals(row(scratch, _SUMS))


@helper
def _update_inputs(scratch: np.ndarray, at: np.ndarray, p: int, width: int, negative: int, keep: Any) -> None:
    """x = keep * x + its step, for pairs p to p + 3; also gather these pairs' share of the noise words' steps."""
    w0, w1, w2, w3 = _four(at, _INPUT_AT + p)
    c0, c1, c2, c3 = _four(at, _TRUE_AT + p)
    i0, i1, i2, i3 = _four_rows(scratch, _INPUTS + p)
    t0, t1, t2, t3 = _four_slopes(row(scratch, _NOISE + 2 * negative), p)
    for d in range(0, width, LANES):
        x0, x1, x2, x3 = load(i0, d), load(i1, d), load(i2, d), load(i3, d)
        u0, u1, u2, u3 = t0 * load(c0, d), t1 * load(c1, d), t2 * load(c2, d), t3 * load(c3, d)
        for k in range(negative):
            n = load(floats_at(at[_NOISE_AT + k]), d)
            g0, g1, g2, g3 = _four_slopes(row(scratch, _NOISE + negative + k), p)
            u0, u1, u2, u3 = u0 + g0 * n, u1 + g1 * n, u2 + g2 * n, u3 + g3 * n
            step = row(scratch, _NOISE + k)
            store(step, d, load(step, d) + g0 * x0 + g1 * x1 + g2 * x2 + g3 * x3)
        store(w0, d, keep * load(w0, d) + u0)
        store(w1, d, keep * load(w1, d) + u1)
        store(w2, d, keep * load(w2, d) + u2)
        store(w3, d, keep * load(w3, d) + u3)


@helper
def train_pairs(
    inputs: np.ndarray,
    context: np.ndarray,
    pairs: np.ndarray,
    begin: int,
    end: int,
    table: np.ndarray,
    key: int,
    rate: float,
    keep: float,
    scratch: np.ndarray,
    at: np.ndarray,
) -> float:
    """Descend on `pairs[begin:end]`, each (row of `inputs`, row of `context`), and return their summed loss.

    With `keep` 1 each input takes its step; with 0 it is replaced by its step. The noise words of the batch that
    starts at pair s are drawn from `table` with the keys `key + s * negative + k`; one that equals a pair's true word
    is skipped for that pair.
    """
    width, negative = context.shape[1], (len(scratch) - _NOISE) // 2
    true_words, true_slopes = row(scratch, _TRUE_WORDS), row(scratch, _NOISE + 2 * negative)
    loss = 0.0
    for s in range(begin, end, BATCH):
        size = min(BATCH, end - s)
        for p in range(BATCH):
            pair = np.uint64(min(s + p, end - 1))
            at[_INPUT_AT + p] = address(inputs, pairs[pair, 0]) if p < size else address(scratch, _NOWHERE)
            at[_TRUE_AT + p] = address(context, pairs[pair, 1])
            true_words[p] = pairs[pair, 1] if p < size else -1
        present = below(splat(-1), load(true_words, 0))

        losses = _learn(splat(0) - _score_true_words(scratch, at, width), present, -rate, true_slopes)
        for k in range(negative):
            word = table[random_below(len(table), key + s * negative + k)]
            at[_NOISE_AT + k] = address(context, word)
            gap = load(true_words, 0) - splat(word)
            score = _score_noise_word(scratch, row(context, word), width)
            losses += _learn(score, present * below(splat(0), gap * gap), rate, row(scratch, _NOISE + negative + k))
            _fetch(row(context, table[random_below(len(table), key + (s + BATCH) * negative + k)]), width)
        loss += total(losses)

        for p in range(0, size, 4):
            for ahead in range(s + BATCH + p, min(s + BATCH + p + 4, end)):
                _fetch(row(inputs, pairs[np.uint64(ahead), 0]), width)
                _fetch(row(context, pairs[np.uint64(ahead), 1]), width)
            _update_inputs(scratch, at, p, width, negative, splat(keep))
        for p in range(size):
            c, x, slope = floats_at(at[_TRUE_AT + p]), row(scratch, _INPUTS + p), splat(true_slopes[p])
            for d in range(0, width, LANES):
                add_to(c, d, slope * load(x, d))
        for k in range(negative):
            n, step = floats_at(at[_NOISE_AT + k]), row(scratch, _NOISE + k)
            for d in range(0, width, LANES):
                add_to(n, d, load(step, d))
                store(step, d, splat(0))
    return loss


@helper
def _four(at: np.ndarray, first: int) -> tuple[Any, Any, Any, Any]:
    return floats_at(at[first]), floats_at(at[first + 1]), floats_at(at[first + 2]), floats_at(at[first + 3])


@helper
def _four_rows(matrix: np.ndarray, first: int) -> tuple[Any, Any, Any, Any]:
    return row(matrix, first), row(matrix, first + 1), row(matrix, first + 2), row(matrix, first + 3)


@helper
def _four_slopes(slopes: Any, p: int) -> tuple[Any, Any, Any, Any]:
    return splat(slopes[p]), splat(slopes[p + 1]), splat(slopes[p + 2]), splat(slopes[p + 3])


@helper
def _copy(source: Any, target: Any, d: int) -> Any:
    value = load(source, d)
    store(target, d, value)
    return value


@helper
def _fetch(vector: Any, width: int) -> None:
    for d in range(0, width, LANES):
        prefetch(vector, d)
