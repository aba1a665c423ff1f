"""Find pairs of words that belong together, by normalised PMI (Bouma 2009), and join them."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from scipy import sparse

from wvexplorer.base.progress import Progress
from wvexplorer.corpus.store import JOINED, Mapped
from wvexplorer.corpus.tokenise import languages, splitting
from wvexplorer.corpus.tokenise.tokeniser import NUMBER, fold
from wvexplorer.corpus.writing.scratch import Scratch

if TYPE_CHECKING:
    from wvexplorer.corpus.tokenise.lexicon import Lexicon

BLOCK = 1 << 20


def join_phrases(lexicon: "Lexicon", progress: Progress, folder: Path | None) -> tuple[list[str], Mapped]:
    """The phrases, whose types follow the store's, and the tokens with them. Of two that overlap the stronger wins."""
    spellings, n = lexicon.spellings(), len(lexicon.spellings())
    left, right, scores = _strong_pairs(lexicon, progress)
    keys = left * n + right
    opens = np.isin(lexicon.mapping, left)
    scratch = Scratch()
    path = (folder or scratch.folder) / "phrases.bin"
    with open(path, "wb") as file:
        for start in _starts(lexicon, progress, "Joining phrases"):
            margin = min(start, 2)  # a token's fate depends on the two on either side
            types = lexicon.tokens.array[start - margin : start + BLOCK + 2].copy()
            at = np.flatnonzero(opens[types[:-1]])
            first, second = lexicon.mapping[types[at]].astype(np.int64), lexicon.mapping[types[at + 1]]
            phrase = np.searchsorted(keys, first * n + second).clip(max=len(keys) - 1)
            found = (left[phrase] == first) & (right[phrase] == second)
            at, phrase = at[found], phrase[found]
            strength = np.full(len(types) + 1, -np.inf)
            strength[at] = scores[phrase]
            best = (strength[at] > strength[at - 1]) & (strength[at] >= strength[at + 1])
            types[at[best]], types[at[best] + 1] = len(lexicon.mapping) + phrase[best], JOINED
            file.write(types[margin : margin + BLOCK].data)
    phrases = [f"{spellings[a]}_{spellings[b]}" for a, b in zip(left, right, strict=True)]
    return phrases, Mapped(path, np.int32, keep=scratch)


def _starts(lexicon: "Lexicon", progress: Progress, text: str) -> Iterator[int]:
    for start in progress.each(range(0, len(lexicon.tokens.array), BLOCK), text):
        yield start
        lexicon.tokens.release()


def _strong_pairs(lexicon: "Lexicon", progress: Progress) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The two terms and the score of each phrase, in order. Only words with nothing between them make a pair."""
    options, spellings, tokens = lexicon.options, lexicon.spellings(), lexicon.tokens.array
    n = len(spellings)
    counts = np.zeros(n + 1, np.int64)
    terms = np.where(lexicon.mapping >= 0, lexicon.mapping, n)
    for start in _starts(lexicon, progress, "Counting words"):
        np.add.at(counts, terms[tokens[start : start + BLOCK]], 1)
    usable = np.zeros(n + 1, bool)
    function_words = languages.stop_words(options.language, options.language_rules)
    for term in np.flatnonzero(counts[:n] >= options.phrase_min_count):
        word = spellings[term].rpartition("_")[0] if options.unit == "lemma_pos" else spellings[term]
        lexical = splitting.is_word(word) and not splitting.is_numeral(word) and word != NUMBER
        usable[term] = lexical and fold(word, options.language) not in function_words
    pairs = sparse.csr_array((n + 1, n + 1), dtype=np.int32)
    for start in _starts(lexicon, progress, "Finding phrases"):
        block = terms[tokens[start : start + BLOCK + 1]]
        at = np.flatnonzero(usable[block[:-1]] & usable[block[1:]] & (block[:-1] != block[1:]))
        pairs += sparse.csr_array((np.ones(len(at), np.int32), (block[at], block[at + 1])), shape=pairs.shape)
    pairs.data[pairs.data < options.phrase_min_count] = 0
    pairs.eliminate_zeros()
    pairs.sort_indices()
    cells, total = pairs.tocoo(), counts[:n].sum()
    left, right, joint = cells.row.astype(np.int64), cells.col.astype(np.int64), cells.data / max(total, 1)
    scores = np.log(joint / (counts[left] / total) / (counts[right] / total)) / -np.log(joint)
    strong = scores >= options.phrase_threshold
    return left[strong], right[strong], scores[strong]
