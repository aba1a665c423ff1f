"""Turn UTF-8 into token types quickly: kernels find the chunks between spaces, and Python splits each new one once."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import repeat
from typing import Any

import numpy as np

from wvexplorer.base.compute.jit import helper, kernel
from wvexplorer.base.compute.simd import prefetch, row
from wvexplorer.corpus.store import BREAK
from wvexplorer.corpus.tokenise import sentences, splitting
from wvexplorer.corpus.tokenise.sentences import (
    CLOSER,
    DOT,
    DOTTED,
    FIRM,
    LOWER,
    OPENER,
    PAUSE,
    SHORT,
    SPACE,
    STOP,
    TITLE,
    UPPER,
    WORD,
)

SLOTS = 1 << 22  # the chunks are forgotten when they fill half of these,
POOL = 1 << 26  # or this many bytes
_NEWLINE = 10
_AHEAD = 8  # chunks, for fetching memory before it is needed
_NO, _MAYBE, _LIKELY, _SURELY = range(4)  # whether the sentence has ended


class Growing:
    """An array to append to."""

    def __init__(self, dtype: type) -> None:
        self.array: np.ndarray = np.empty(1024, dtype)
        self.size = 0

    def reserve(self, more: int) -> np.ndarray:
        if self.size + more > len(self.array):
            larger = np.empty(2 * (self.size + more), self.array.dtype)
            larger[: self.size] = self.array[: self.size]
            self.array = larger
        return self.array

    def extend(self, values: Any) -> None:
        self.reserve(len(values))[self.size : self.size + len(values)] = values
        self.size += len(values)


class Types:
    """Numbers the distinct tokens. A key is a form, or (form, lemma, tag) where the source gave the tokens."""

    def __init__(self, roles: Callable[[list[str]], list[int]]) -> None:
        self.ids: dict[Any, int] = {"\n": BREAK, ("", "", None): 1}
        self.lengths, self.roles = Growing(np.int32), Growing(np.int16)
        self.lengths.extend([0, 0])
        self.roles.extend([SPACE, 0])
        self._roles_of = roles

    def number(self, keys: Sequence[Any]) -> np.ndarray:
        ids = self.ids
        numbers = np.fromiter(map(ids.get, keys, repeat(-1)), np.int32, len(keys))
        unknown = [keys[i] for i in np.flatnonzero(numbers < 0).tolist()]
        fresh = list(dict.fromkeys(unknown))
        ids.update(zip(fresh, range(len(ids), len(ids) + len(fresh)), strict=True))
        forms = [key if type(key) is str else key[0] or " " for key in fresh]
        self.lengths.extend(list(map(len, map(str.encode, forms))))
        self.roles.extend(self._roles_of(forms))
        numbers[numbers < 0] = list(map(ids.__getitem__, unknown))
        return numbers


class Scanner:
    """Splits batches of text, each ending at white space, by the rule "unicode" or "whitespace"."""

    def __init__(self, rule: str, language: str = "") -> None:
        self.rule, self.language = rule, language
        self.types = Types(partial(sentences.roles, language=language) if rule == "unicode" else sentences.plain_roles)
        self._state = np.zeros(3, np.int64)
        self._forget()

    def _forget(self) -> None:
        self._slots = np.zeros((SLOTS, 2), np.int32)  # a chunk's number + 1, and its place in the pool
        self._pool = Growing(np.uint8)  # the bytes of each chunk, then a line break
        self._parts = Growing(np.int32)  # the types of each chunk, then BREAK
        self._first = Growing(np.int64)  # where each chunk starts in the parts

    def scan(self, data: bytes) -> tuple[np.ndarray, np.ndarray]:
        """The type and first byte of each token and sentence end."""
        if self._first.size > SLOTS // 2 or self._pool.size > POOL:
            self._forget()
        text, pool, old = np.frombuffer(data + b" ", np.uint8), self._pool, self._pool.size
        chunks, places = np.empty((2, len(text) + 1), np.int64)
        n = _find_chunks(text, len(self._slots) - 1, chunks, places)
        pool.size = _number_chunks(
            text, chunks[:n], places, self._slots, pool.reserve(len(text)), old, self._first.size
        )
        if pool.size > old:
            fresh = pool.array[old : pool.size].tobytes().decode()
            parts = self.types.number(splitting.split(fresh, self.rule, self.language))
            self._first.extend(self._parts.size + np.append(0, np.flatnonzero(parts == BREAK)[:-1] + 1))
            self._parts.extend(parts)
        tokens, starts = np.empty(2 * len(text), np.int32), np.empty(2 * len(text), np.uint32)
        tables = self._first.array, self._parts.array, self.types.lengths.array, self.types.roles.array
        n = _expand(chunks[:n], places, *tables, self._state, tokens, starts)
        return tokens[:n], starts[:n]


@kernel
def _find_chunks(text: Any, mask: int, chunks: Any, places: Any) -> int:
    """The place and the hash of each run of bytes above 32; for a line break, its place and -1."""
    i = n = 0
    while i < len(text):
        start, code = i, 0
        while i < len(text) and text[np.uint64(i)] > 32:
            code = (code ^ text[np.uint64(i)]) * 0x2545F4914F6CDD1D
            i += 1
        if i > start:
            chunks[n], places[n] = (code >> 40) & mask, start
            n += 1
        if i < len(text) and text[i] == _NEWLINE:
            chunks[n], places[n] = -1, i
            n += 1
        i += 1
    return n


@kernel
def _number_chunks(text: Any, chunks: Any, places: Any, slots: Any, pool: Any, used: int, known: int) -> int:
    """Replace each hash by its chunk's number, adding new chunks to the open-addressed table and to the pool."""
    for c in range(len(chunks)):
        prefetch(row(slots, _later(chunks, c + 2 * _AHEAD)), 0)
        prefetch(row(pool, slots[_later(chunks, c + _AHEAD), 1]), 0)
        slot, start = chunks[c], places[c]
        if slot < 0:
            continue
        while slots[slot, 0] and not _same(text, start, pool, slots[slot, 1]):
            slot = (slot + 1) & (len(slots) - 1)
        if not slots[slot, 0]:
            known += 1
            slots[slot, 0], slots[slot, 1] = known, used
            while text[start] > 32:
                pool[used] = text[start]
                used, start = used + 1, start + 1
            pool[used] = _NEWLINE
            used += 1
        chunks[c] = slots[slot, 0] - 1
    return used


@helper
def _later(chunks: Any, c: int) -> int:
    return chunks[c] if c < len(chunks) and chunks[c] > 0 else 0


@helper
def _same(text: Any, start: int, pool: Any, at: int) -> bool:
    while text[np.uint64(start)] == pool[np.uint64(at)] > 32:
        start, at = start + 1, at + 1
    return text[start] <= 32 and pool[at] == _NEWLINE


@helper
def _decide(ended: int, cased: int, previous: int, parts: Any, at: int, roles: Any) -> int:
    """After a possible end: 1 if a new sentence starts at this token, 0 if the old one goes on, -1 if it is too soon.

    A small letter goes on only in a sentence that has had a capital, so that text all in lower case is split too.
    """
    role = roles[parts[at]]
    if not previous & SPACE:
        if ended == _SURELY:
            return -1 if role & (CLOSER | FIRM | STOP | DOT) else 1
        if role & WORD:  # "the end.Then"
            return 1 if ended == _LIKELY and role & OPENER else 0
        return -1
    while not role & (WORD | SPACE):  # look past an opening quotation mark
        at += 1
        role = roles[parts[at]]
    if not role & WORD:
        return -1
    return 1 if ended == _SURELY or role & OPENER or (ended == _LIKELY and not (cased and role & LOWER)) else 0


@helper
def _after(ended: int, previous: int, role: int) -> int:
    """Whether the sentence has ended once this token is read."""
    if role & FIRM:
        return _SURELY
    if role & PAUSE or (role & DOT and previous & TITLE):
        return _NO
    if role & DOTTED or (role & DOT and previous & SHORT):
        return _MAYBE
    return _LIKELY if role & (DOT | STOP) and ended != _SURELY else ended


@kernel
def _expand(
    chunks: Any, places: Any, first: Any, parts: Any, lengths: Any, roles: Any, state: Any, tokens: Any, starts: Any
) -> int:
    """Write out the tokens of each chunk, and a break wherever a sentence ends."""
    ended, cased, begun = state[0], state[1], state[2]
    n = 0
    for c in range(len(chunks)):
        prefetch(row(first, _later(chunks, c + 2 * _AHEAD)), 0)
        prefetch(row(parts, first[_later(chunks, c + _AHEAD)]), 0)
        place = places[c]
        if chunks[c] < 0:
            if begun:
                tokens[n], starts[n] = BREAK, place
                n += 1
            ended = cased = begun = 0
            continue
        at, previous = first[chunks[c]], SPACE
        while parts[at] != BREAK:
            token = parts[at]
            role = roles[token]
            if not role & SPACE:
                if ended:
                    verdict = _decide(ended, cased, previous, parts, at, roles)
                    if verdict == 1:
                        tokens[n], starts[n] = BREAK, place
                        n += 1
                        cased = 0
                    if verdict >= 0:
                        ended = _NO
                tokens[n], starts[n] = token, place
                n += 1
                ended, cased, begun = _after(ended, previous, role), cased | (role & UPPER), 1
            place += lengths[token]
            previous = role
            at += 1
    state[0], state[1], state[2] = ended, cased, begun
    return n
