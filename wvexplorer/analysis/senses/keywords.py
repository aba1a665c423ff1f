"""The context words that tell one sense from the others."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from wvexplorer.analysis.senses.encoders.interface import Use
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.tokenise.languages import stop_words
from wvexplorer.corpus.tokenise.tokeniser import tokenise

_REACH = 10  # words on each side
_PRIOR = 1000  # words of the whole corpus that are added to the other senses' contexts
_SHOWN = 6


def telling_words(corpus: Corpus, uses: Sequence[Use], labels: np.ndarray, count: int) -> list[tuple[str, ...]]:
    """For each sense, by log-likelihood against the other senses. With one sense, that is against the corpus."""
    options = corpus.options
    dull = stop_words(options.language) | {word for use in uses for word in tokenise(use.word, options)}
    counts: list[Counter[str]] = [Counter() for _ in range(count)]
    for use, label in zip(uses, labels.tolist(), strict=True):
        if label >= 0:
            counts[label].update({*tokenise(use.left, options)[-_REACH:], *tokenise(use.right, options)[:_REACH]})
    together, found = sum(counts, Counter[str]()), []
    for own in counts:
        size, scores = own.total(), {}
        others = together.total() - size
        for word, seen in own.items():
            if seen > 1 and word not in dull and word.lower() not in dull and any(map(str.isalpha, word)):
                usual = max(seen, corpus.counts.get(word, 0)) / corpus.n_tokens
                expected = size * (together[word] - seen + _PRIOR * usual) / (others + _PRIOR)
                if seen > expected:
                    scores[word] = seen * math.log(seen / expected) - seen + expected
        found.append(tuple(word for _, word in sorted((-score, word) for word, score in scores.items())[:_SHOWN]))
    return found
