"""fastText's character n-grams, which give a vector to a word that is not in the vocabulary."""

from dataclasses import dataclass

import numpy as np

_FNV_START, _FNV_PRIME = 2166136261, np.uint32(16777619)


def ngram_buckets(words: list[bytes], shortest: int, longest: int, buckets: int) -> tuple[np.ndarray, np.ndarray]:
    """The bucket of every n-gram of each "<word>", word by word, and how many each word has."""
    spelled = [b"<%b>" % word for word in words]
    text = np.frombuffer(b"".join(spelled), np.int8)
    starts = np.flatnonzero(text >= -64)  # every byte but a UTF-8 continuation begins a character
    widths = np.diff(starts, append=len(text))
    owners = np.repeat(np.arange(len(words)), list(map(len, spelled)))[starts]
    left = np.searchsorted(owners, owners, "right") - np.arange(len(owners))  # characters up to the word's end
    inner = (left > 1) & (np.diff(owners, prepend=-1) == 0)
    longest = min(longest, int(left.max(initial=0)))
    hashes = np.full(len(starts), _FNV_START, np.uint32)
    table = np.full((len(starts), longest), -1, np.int64)
    for n in range(1, longest + 1):
        for byte in range(int(widths.max())):
            growing = np.flatnonzero(widths[n - 1 :] > byte)
            signed = text[starts[growing + n - 1] + byte].astype(np.uint32)  # fastText extends the sign
            hashes[growing] = (hashes[growing] ^ signed) * _FNV_PRIME
        if n >= shortest:
            whole = left >= n if n > 1 else inner
            table[whole, n - 1] = hashes[whole] % buckets
    rows, columns = np.nonzero(table >= 0)
    return table[rows, columns], np.bincount(owners[rows], minlength=len(words))


@dataclass(frozen=True, eq=False)
class Subwords:
    vectors: np.ndarray  # one row a hash bucket, unless there are `rows`
    shortest: int  # lengths of the n-grams, in characters
    longest: int
    rows: np.ndarray | None = None  # the row of each bucket, where buckets with equal vectors share one

    @property
    def buckets(self) -> int:
        return len(self.vectors if self.rows is None else self.rows)

    def of_buckets(self, buckets: np.ndarray | slice) -> np.ndarray:
        return self.vectors[buckets if self.rows is None else self.rows[buckets]]

    def hashed(self, words: list[bytes]) -> tuple[np.ndarray, np.ndarray]:
        return ngram_buckets(words, self.shortest, self.longest, self.buckets)

    def average(self, words: list[bytes], own: np.ndarray | None = None) -> np.ndarray:
        """The mean of each word's n-gram vectors and, if given, its own row; zeros where there is neither."""
        buckets, counts = self.hashed(words)
        order = np.argsort(-counts, kind="stable")
        firsts, falling = (np.cumsum(counts) - counts)[order], counts[order]
        sums = np.zeros((len(words), self.vectors.shape[1]), np.float32) if own is None else own[order]
        for rank in range(int(counts.max(initial=0))):
            n = np.count_nonzero(falling > rank)
            sums[:n] += self.of_buckets(buckets[firsts[:n] + rank])
        sums /= np.maximum(1, falling + (own is not None)).astype(np.float32)[:, None]
        return sums[np.argsort(order)]
