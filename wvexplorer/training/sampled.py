"""Negative sampling, the objective of both skip-gram and CBOW.

For an input vector x, its true word's context vector c and noise words' context vectors n_1..n_K:

    loss = -log sigmoid(x.c) - sum_k log sigmoid(-x.n_k)

Up to sixteen pairs make a batch and share their noise words. A pass over the batch takes up to five of those, which
stay in registers: it scores every pair, turns all scores into slopes, and then takes every pair's step.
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
    gather_eight,
    halves,
    last_of_halves,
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

BATCH = 16
GROUP = 5  # noise words in one pass
REACH = 1.0  # a pair's rate is at most REACH / x.x, so that its step moves no score by more than this
_SCORE_LIMIT = 30.0  # the sigmoid is flat long before
_SMALL_GROUP = 2

# A pair has eight lanes: its true word, five noise words, one unused, and x.x.
_EIGHT = 8
_UNUSED, _TRUE = -1, -2  # in a lane that has no noise word
# Rows of a part's scratch space.
_ZEROS, _WORDS, _SUMS, _SLOPES = range(4)
# Places in a part's table of addresses: the input and true vectors of a batch and the next, then the next noise words.
_INPUT_AT, _TRUE_AT, _OTHER, _NOISE_AT = 0, BATCH, 2 * BATCH, 4 * BATCH


def new_scratch(parts: int, width: int) -> tuple[np.ndarray, np.ndarray]:
    rows = aligned_zeros(parts, 4, max(width, BATCH * LANES))
    rows[:, _WORDS] = _UNUSED
    return rows, np.zeros((parts, _NOISE_AT + LANES), np.int64)


@helper
def train_pairs(
    inputs: np.ndarray,
    context: np.ndarray,
    pairs: np.ndarray,
    begin: int,
    end: int,
    table: np.ndarray,
    recipe: tuple[int, int, int, float],
    scratch: np.ndarray,
    at: np.ndarray,
) -> float:
    """Descend on `pairs[begin:end]`, each (row of `inputs`, row of `context`), and return their summed loss.

    `recipe` is (key, negatives, batch size, rate). The noise words of the batch that starts at pair s are drawn from
    `table` with the keys `key + s * negatives + k`; one that equals a pair's true word is skipped for that pair.
    The first pass takes the true words too, and as many noise words as leave whole groups for the others.
    """
    key, negatives, batch, rate = recipe
    first, width = (negatives - 1) % GROUP + 1, context.shape[1]
    loss, side = 0.0, 0
    if begin < end:
        _locate(inputs, context, pairs, begin, end, at, side)
        _draw(context, table, key + begin * negatives, first, _TRUE, scratch, at)
    for s in range(begin, end, batch):
        size = min(batch, end - s)
        _locate(inputs, context, pairs, min(s + batch, end - 1), end, at, side ^ _OTHER)
        for drawn in range(first, negatives + 1, GROUP):
            noise, words = _noise(at), load(row(scratch, _WORDS), 0)
            if drawn < negatives:
                _draw(context, table, key + s * negatives + drawn, GROUP, _UNUSED, scratch, at)
            else:
                _draw(context, table, key + (s + batch) * negatives, first, _TRUE, scratch, at)
            # The last two arguments are constants, so that each call is compiled without what it does not need.
            if drawn > first:
                _score(scratch, at, side, size, noise, width, False, True)
            elif first > _SMALL_GROUP:
                _score(scratch, at, side, size, noise, width, True, True)
            else:
                _score(scratch, at, side, size, noise, width, True, False)
            loss += _slopes(scratch, pairs, s, size, words, rate)
            if drawn > first:
                _step(scratch, at, side, size, noise, width, False, True)
            elif first > _SMALL_GROUP:
                _step(scratch, at, side, size, noise, width, True, True)
            else:
                _step(scratch, at, side, size, noise, width, True, False)
        side ^= _OTHER
    return loss


@helper
def _score(
    scratch: np.ndarray, at: np.ndarray, side: int, size: int, noise: Any, width: int, true: bool, five: bool
) -> None:
    """Each pair's dot products, as unfinished sums."""
    n0, n1, n2, n3, n4 = noise
    for p in range(size):
        w, c = _at(at, side + _INPUT_AT + p), _at(at, side + _TRUE_AT + p)
        ahead = _at(at, (side ^ _OTHER) + _INPUT_AT + p)
        s = s0 = s1 = s2 = s3 = s4 = square = splat(0)
        for d in range(0, width, LANES):
            x = load(w, d)
            s0, s1, square = s0 + x * load(n0, d), s1 + x * load(n1, d), square + x * x
            if five:
                s2, s3, s4 = s2 + x * load(n2, d), s3 + x * load(n3, d), s4 + x * load(n4, d)
            if true:
                prefetch(ahead, d)
                s += x * load(c, d)
        store(row(scratch, _SUMS), LANES * p, gather_eight(s, s0, s1, s2, s3, s4, splat(0), square))


@helper
def _slopes(scratch: np.ndarray, pairs: np.ndarray, first: int, size: int, words: Any, rate: float) -> float:
    """Turn the sums into -rate * dloss/dscore, two pairs at a time, and return the loss."""
    one, zero = splat(1), splat(0)
    sign = one - splat(2) * below(words, splat(_UNUSED))  # a true word's score should be high, a noise word's low
    used, chance, losses = _differs(words, splat(_UNUSED)), one, zero
    for p in range(0, size, 2):
        score = totals(load(row(scratch, _SUMS), LANES * p), load(row(scratch, _SUMS), LANES * (p + 1)))
        second = min(p + 1, size - 1)
        true_words = halves(pairs[np.uint64(first + p), 1], pairs[np.uint64(first + second), 1])
        counted = used * _differs(words, true_words) * halves(1, second - p)
        rates = clamp(splat(REACH) / last_of_halves(score), zero, splat(rate))
        odds = counted * exp(clamp(sign * score, splat(-_SCORE_LIMIT), splat(_SCORE_LIMIT)))
        store(row(scratch, _SLOPES), _EIGHT * p, zero - sign * rates * odds / (one + odds))
        chance *= one + odds
        if p & 2 or p + 2 >= size:  # one logarithm serves two rounds; more could overflow
            losses, chance = losses + log(chance) + zero * chance, one  # NaN must reach the loss
    return total(losses)


@helper
def _step(
    scratch: np.ndarray, at: np.ndarray, side: int, size: int, noise: Any, width: int, true: bool, five: bool
) -> None:
    """Move each x by its slopes times the other vectors, and each of those by its slope times x."""
    n0, n1, n2, n3, n4 = noise
    slopes = row(scratch, _SLOPES)
    for d in range(0, width, LANES):
        for k in range(GROUP if five else _SMALL_GROUP):
            prefetch(_at(at, _NOISE_AT + k), d)
        v0, v1, v2, v3, v4 = load(n0, d), load(n1, d), load(n2, d), load(n3, d), load(n4, d)
        a0 = a1 = a2 = a3 = a4 = splat(0)
        for p in range(size):
            w, i = _at(at, side + _INPUT_AT + p), _EIGHT * p
            x, g0, g1 = load(w, d), splat(slopes[i + 1]), splat(slopes[i + 2])
            moved, a0, a1 = x + g0 * v0 + g1 * v1, a0 + g0 * x, a1 + g1 * x
            if five:
                g2, g3, g4 = splat(slopes[i + 3]), splat(slopes[i + 4]), splat(slopes[i + 5])
                moved, a2, a3, a4 = moved + g2 * v2 + g3 * v3 + g4 * v4, a2 + g2 * x, a3 + g3 * x, a4 + g4 * x
            if true:
                prefetch(_at(at, (side ^ _OTHER) + _TRUE_AT + p), d)
                c, g = _at(at, side + _TRUE_AT + p), splat(slopes[i])
                y = load(c, d)
                store(c, d, y + g * x)
                moved += g * y
            store(w, d, moved)
        add_to(n0, d, a0)
        add_to(n1, d, a1)
        if five:
            add_to(n2, d, a2)
            add_to(n3, d, a3)
            add_to(n4, d, a4)


@helper
def _locate(
    inputs: np.ndarray, context: np.ndarray, pairs: np.ndarray, first: int, end: int, at: np.ndarray, side: int
) -> None:
    """Note where a batch's vectors lie, one batch early, so that they can be fetched from memory meanwhile."""
    for p in range(min(BATCH, end - first)):
        at[np.uint64(side + _INPUT_AT + p)] = address(inputs, pairs[np.uint64(first + p), 0])
        at[np.uint64(side + _TRUE_AT + p)] = address(context, pairs[np.uint64(first + p), 1])


@helper
def _draw(
    context: np.ndarray, table: np.ndarray, key: int, count: int, true: int, scratch: np.ndarray, at: np.ndarray
) -> None:
    """Draw the next pass's noise words: note where their vectors lie, and what each of a pair's lanes stands for."""
    words = row(scratch, _WORDS)
    words[0] = words[_EIGHT] = true
    for k in range(GROUP):
        word = table[np.uint64(random_below(len(table), key + k))] if k < count else _UNUSED
        words[1 + k] = words[_EIGHT + 1 + k] = word
        at[_NOISE_AT + k] = address(context, word) if k < count else address(scratch, _ZEROS)


@helper
def _noise(at: np.ndarray) -> tuple[Any, ...]:
    first = _NOISE_AT
    return _at(at, first), _at(at, first + 1), _at(at, first + 2), _at(at, first + 3), _at(at, first + 4)


@helper
def _at(at: np.ndarray, place: int) -> Any:
    return floats_at(at[np.uint64(place)])


@helper
def _differs(x: Any, y: Any) -> Any:
    return below(splat(0), (x - y) * (x - y))
