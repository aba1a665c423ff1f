"""Negative sampling, the objective of both skip-gram and CBOW.

For an input vector x, its true word's context vector c and noise words' context vectors n_1..n_K:

    loss = -log sigmoid(x.c) - sum_k log sigmoid(-x.n_k)

Up to sixteen entries make a batch and share their noise words. An entry is one such pair, or two with the same x, whose
noise terms are then equal and computed once. A pass over the batch takes up to five noise words, which stay in
registers: it scores every entry, turns all scores into slopes, and then takes every entry's step.

Skip-gram's x moves with each pass. CBOW's is a window's mean, which stays as it is until its whole step replaces it.
"""

from typing import Any

import numpy as np

from wvexplorer.base.compute.jit import helper
from wvexplorer.base.compute.simd import (
    LANES,
    add_to,
    address,
    aligned_zeros,
    below,
    clamp,
    count,
    differs,
    either,
    exp,
    floats_at,
    gather_eight,
    halves,
    last_of_halves,
    load,
    load_halved,
    load_like,
    log,
    prefetch,
    prefetch_shared,
    register_zero,
    row,
    splat,
    splat_like,
    store,
    store_halved,
    total,
    totals,
)
from wvexplorer.training.kernels.schedule import random_below

Recipe = tuple[int, int, int, float, int]  # the key of the noise, negatives, batch size, rate and dimensions
# How CBOW's means are laid out: where every eighth column lies, and how far on there is room for an unfinished step.
Bands = tuple[np.ndarray, int]

BATCH = 16
GROUP = 5  # noise words in one pass
REACH = 1.0  # a pair's rate is at most REACH / x.x, so that its step moves no score by more than this
_SCORE_LIMIT = 20.0  # the sigmoid is flat long before
_SMALL_GROUP = 2

# An entry has eight lanes: two true words, five noise words, and x.x.
_EIGHT = 8
NONE = -1  # in place of a word
_FIRST, _SECOND = -2, -3  # in the lanes of the true words
# Rows of a part's scratch space.
_ZEROS, _WORDS, _SUMS, _SLOPES = range(4)
# Places in a part's table of addresses: the input and true vectors of a batch and the next, then the next noise words.
_INPUT_AT, _FIRST_AT, _SECOND_AT, _OTHER, _NOISE_AT = 0, BATCH, 2 * BATCH, 4 * BATCH, 8 * BATCH


def new_scratch(parts: int, width: int) -> tuple[np.ndarray, np.ndarray]:
    rows = aligned_zeros(parts, 4, max(width, BATCH * LANES))
    rows[:, _WORDS] = NONE
    return rows, np.zeros((parts, _NOISE_AT + LANES), np.int64)


@helper
def train_entries(
    inputs: np.ndarray,
    bands: Bands,
    context: np.ndarray,
    entries: np.ndarray,
    trues: int,
    begin: int,
    end: int,
    table: np.ndarray,
    recipe: Recipe,
    scratch: np.ndarray,
    at: np.ndarray,
) -> float:
    """Descend on `entries[begin:end]` and return their summed loss.

    An entry is a row of `inputs` and `trues` rows of `context`: for skip-gram 2, of which the second may be `NONE`, and
    for CBOW 1, whose inputs lie in `bands`.
    The noise words of the batch that starts at entry s are drawn from `table` with the keys `key + s * negatives + k`;
    one that equals a pair's true word is skipped for that pair.
    The first pass takes the true words too, and as many noise words as leave whole groups for the others.
    """
    key, negatives, batch, rate, dim = recipe
    first, loss, side = (negatives - 1) % GROUP + 1, 0.0, 0
    if begin < end:
        _locate(inputs, context, entries, trues, begin, end, scratch, at, side)
        _draw(context, table, key + begin * negatives, first, trues, scratch, at)
    for s in range(begin, end, batch):
        size = min(batch, end - s)
        _locate(inputs, context, entries, trues, min(s + batch, end - 1), end, scratch, at, side ^ _OTHER)
        for offset in range(0, 3 * BATCH, LANES):
            prefetch_shared(row(entries, s + 4 * BATCH), offset)
        for k in range(first):
            prefetch_shared(row(table, random_below(len(table), key + (s + 2 * batch) * negatives + k)), 0)
        for drawn in range(first, negatives + 1, GROUP):
            noise, words = _noise(at), load(row(scratch, _WORDS), 0)
            if drawn < negatives:
                _draw(context, table, key + s * negatives + drawn, GROUP, 0, scratch, at)
            else:
                _draw(context, table, key + (s + batch) * negatives, first, trues, scratch, at)
            # The last three arguments are constants, so that each call is compiled without what it does not need.
            last, cbow = drawn == negatives, trues == 1
            if drawn > first:
                _score(scratch, at, side, size, noise, dim, bands, cbow, 0, True, register_zero())
            elif first > _SMALL_GROUP:
                _score(scratch, at, side, size, noise, dim, bands, cbow, trues, True, register_zero())
            else:
                _score(scratch, at, side, size, noise, dim, bands, cbow, trues, False, splat(0))
            loss += _slopes(scratch, entries, trues, s, size, words, rate)
            if drawn > first:
                _step(scratch, at, side, size, noise, dim, bands, cbow, last, 0, True, register_zero())
            elif first > _SMALL_GROUP:
                _step(scratch, at, side, size, noise, dim, bands, cbow, last, trues, True, register_zero())
            else:
                _step(scratch, at, side, size, noise, dim, bands, cbow, last, trues, False, splat(0))
        side ^= _OTHER
    return loss


@helper
def _score(
    scratch: np.ndarray,
    at: np.ndarray,
    side: int,
    size: int,
    noise: Any,
    dim: int,
    bands: Bands,
    cbow: bool,
    trues: int,
    five: bool,
    zero: Any,
) -> None:
    """Each entry's dot products, as unfinished sums."""
    n0, n1, n2, n3, n4 = noise
    for p in range(size):
        w, c0, c1 = _at(at, side + _INPUT_AT + p), _at(at, side + _FIRST_AT + p), _at(at, side + _SECOND_AT + p)
        ahead = _at(at, (side ^ _OTHER) + _INPUT_AT + p)
        t0 = t1 = s0 = s1 = s2 = s3 = s4 = square = zero
        for d in range(0, dim, count(zero)):
            column = _column(bands, d) if cbow else d
            x = _load_input(zero, w, column, cbow)
            s0, s1, square = s0 + x * load_like(zero, n0, d), s1 + x * load_like(zero, n1, d), square + x * x
            if five:
                s2, s3, s4 = (
                    s2 + x * load_like(zero, n2, d),
                    s3 + x * load_like(zero, n3, d),
                    s4 + x * load_like(zero, n4, d),
                )
            if trues:
                prefetch(ahead, column)
                t0 += x * load_like(zero, c0, d)
            if trues > 1:
                t1 += x * load_like(zero, c1, d)
        store(row(scratch, _SUMS), LANES * p, gather_eight(t0, t1, s0, s1, s2, s3, s4, square))


@helper
def _slopes(
    scratch: np.ndarray, entries: np.ndarray, trues: int, first: int, size: int, words: Any, rate: float
) -> float:
    """Turn the sums into -rate * dloss/dscore, two entries at a time, and return the loss."""
    one, zero = splat(1), splat(0)
    sign = one - splat(2) * below(words, splat(NONE))  # a true word's score should be high, a noise word's low
    used, chance, losses = differs(words, splat(NONE)), one, zero
    for p in range(0, size, 2):
        score = totals(load(row(scratch, _SUMS), LANES * p), load(row(scratch, _SUMS), LANES * (p + 1)))
        low, high = np.uint64(first + p), np.uint64(first + min(p + 1, size - 1))
        odds = exp(clamp(sign * score, splat(-_SCORE_LIMIT), splat(_SCORE_LIMIT)))
        pairs = zero  # how many of the entry's pairs have each lane's term in their loss
        for t in range(trues):
            true = halves(entries[low, 1 + t], entries[high, 1 + t] if high > low else NONE)
            own = used * differs(words, splat(_SECOND if t == 0 else _FIRST))
            counted = own * differs(words, true) * differs(true, splat(NONE))
            pairs, chance = pairs + counted, chance * (one + counted * odds)
        rates = clamp(splat(REACH) / last_of_halves(score), zero, splat(rate))
        store(row(scratch, _SLOPES), _EIGHT * p, zero - sign * pairs * rates * odds / (one + odds))
        if p & 2 or p + 2 >= size:  # one logarithm serves two rounds; more could overflow
            losses, chance = losses + log(chance) + zero * chance, one  # NaN must reach the loss
    return total(losses)


@helper
def _step(
    scratch: np.ndarray,
    at: np.ndarray,
    side: int,
    size: int,
    noise: Any,
    dim: int,
    bands: Bands,
    cbow: bool,
    last: bool,
    trues: int,
    five: bool,
    zero: Any,
) -> None:
    """Move each x by its slopes times the other vectors, and each of those by its slope times x."""
    n0, n1, n2, n3, n4 = noise
    slopes = row(scratch, _SLOPES)
    for d in range(0, dim, count(zero)):
        for k in range(GROUP if five else _SMALL_GROUP):
            prefetch(_at(at, _NOISE_AT + k), d)
        v0, v1, v2, v3, v4 = (
            load_like(zero, n0, d),
            load_like(zero, n1, d),
            load_like(zero, n2, d),
            load_like(zero, n3, d),
            load_like(zero, n4, d),
        )
        a0 = a1 = a2 = a3 = a4 = zero
        column = _column(bands, d) if cbow else d
        so_far = column + bands[1] if cbow else column
        to = column if last else so_far
        for p in range(size):
            w, i = _at(at, side + _INPUT_AT + p), _EIGHT * p
            moved = zero if trues and cbow else _load_input(zero, w, so_far, cbow)
            x = _load_input(zero, w, column, cbow)
            g0, g1 = splat_like(zero, slopes[i + 2]), splat_like(zero, slopes[i + 3])
            moved, a0, a1 = moved + g0 * v0 + g1 * v1, a0 + g0 * x, a1 + g1 * x
            if five:
                g2, g3, g4 = (
                    splat_like(zero, slopes[i + 4]),
                    splat_like(zero, slopes[i + 5]),
                    splat_like(zero, slopes[i + 6]),
                )
                moved, a2, a3, a4 = moved + g2 * v2 + g3 * v3 + g4 * v4, a2 + g2 * x, a3 + g3 * x, a4 + g4 * x
            for t in range(trues):
                prefetch(_at(at, (side ^ _OTHER) + _FIRST_AT + BATCH * t + p), d)
                c, g = _at(at, side + _FIRST_AT + BATCH * t + p), splat_like(zero, slopes[i + t])
                y = load_like(zero, c, d)
                store(c, d, y + g * x)
                moved += g * y
            if cbow:
                store_halved(w, to, moved)
            else:
                store(w, to, moved)
        add_to(n0, d, a0)
        add_to(n1, d, a1)
        if five:
            add_to(n2, d, a2)
            add_to(n3, d, a3)
            add_to(n4, d, a4)


@helper
def _column(bands: Bands, d: int) -> int:
    return bands[0][np.uint64(d) // np.uint64(8)]


@helper
def _load_input(zero: Any, w: Any, column: int, cbow: bool) -> Any:
    return load_halved(zero, w, column) if cbow else load_like(zero, w, column)


@helper
def _locate(
    inputs: np.ndarray,
    context: np.ndarray,
    entries: np.ndarray,
    trues: int,
    first: int,
    end: int,
    scratch: np.ndarray,
    at: np.ndarray,
    side: int,
) -> None:
    """Note where a batch's vectors lie, one batch early, so that they can be fetched from memory meanwhile."""
    for p in range(min(BATCH, end - first)):
        entry = np.uint64(first + p)
        at[np.uint64(side + _INPUT_AT + p)] = address(inputs, entries[entry, 0])
        at[np.uint64(side + _FIRST_AT + p)] = address(context, entries[entry, 1])
        if trues > 1:
            at[np.uint64(side + _SECOND_AT + p)] = _vector_at(context, entries[entry, 2], scratch)


@helper
def _draw(
    context: np.ndarray, table: np.ndarray, key: int, draws: int, trues: int, scratch: np.ndarray, at: np.ndarray
) -> None:
    """Draw the next pass's noise words: note where their vectors lie, and what each of an entry's lanes stands for."""
    words = row(scratch, _WORDS)
    words[0] = words[_EIGHT] = _FIRST if trues else NONE
    words[1] = words[_EIGHT + 1] = _SECOND if trues > 1 else NONE
    for k in range(GROUP):
        word = table[np.uint64(random_below(len(table), key + k))] if k < draws else NONE
        words[2 + k] = words[_EIGHT + 2 + k] = word
        at[_NOISE_AT + k] = _vector_at(context, word, scratch)


@helper
def _vector_at(context: np.ndarray, word: int, scratch: np.ndarray) -> int:
    return either(word == NONE, address(scratch, _ZEROS), address(context, word))


@helper
def _noise(at: np.ndarray) -> tuple[Any, ...]:
    first = _NOISE_AT
    return _at(at, first), _at(at, first + 1), _at(at, first + 2), _at(at, first + 3), _at(at, first + 4)


@helper
def _at(at: np.ndarray, place: int) -> Any:
    return floats_at(at[np.uint64(place)])
