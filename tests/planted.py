"""Real text with known changes: pairs of words exchange their uses in one half of the documents."""

from itertools import pairwise

import numpy as np

from wvexplorer.corpus.importing.load import corpus_from_texts


def random_halves(corpus, seed):
    return np.random.default_rng(seed).permutation(corpus.n_documents) % 2


def choose_words(corpus, halves, n, seed, least=50, most=1000):
    """Words drawn blindly from those with `least` to `most` uses in each half."""
    counts = [corpus.select(halves == half).counts for half in (0, 1)]
    usable = [w for w in corpus.words[:5000] if w.isalpha() and all(least <= c.get(w, 0) <= most for c in counts)]
    return [str(word) for word in np.random.default_rng(seed).choice(usable, n, replace=False)]


def plant(corpus, halves, swapped=(), half_swapped=(), thinned=(), lost=0.8, seed=0):
    """A corpus with the column "half". In half "B" successive words of `swapped` exchange all their uses, those of
    `half_swapped` every other one, and the words of `thinned` lose the share `lost` of theirs."""
    random = np.random.default_rng(seed)
    stream, starts = corpus.document_stream()
    planted, in_b = stream.copy(), np.repeat(halves == 1, np.diff(starts))
    chance = random.random(len(stream))
    for words, share in ((swapped, 1), (half_swapped, 0.5)):
        for place, word in enumerate(words):
            planted[(stream == corpus.index[word]) & in_b & (chance < share)] = corpus.index[words[place ^ 1]]
    for word in thinned:
        planted[(stream == corpus.index[word]) & in_b & (chance < lost)] = -2
    spelled = np.array([*corpus.words, "", "\n"], object)[planted]
    texts = [" ".join(spelled[start:end]) for start, end in pairwise(starts)]
    return corpus_from_texts(texts, {"half": ["AB"[half] for half in halves]}, tokeniser="whitespace")
