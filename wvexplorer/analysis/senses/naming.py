"""Name senses by the words that could stand in their place."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from wvexplorer.analysis.senses.caching import Encoded, cached_encoding
from wvexplorer.analysis.senses.clustering import centres
from wvexplorer.analysis.senses.encoders.encode import MULTILINGUAL, substitutes
from wvexplorer.analysis.senses.encoders.interface import LayerOptions, Use
from wvexplorer.analysis.senses.keywords import telling_words
from wvexplorer.analysis.senses.typography import evenly_cased, is_prose
from wvexplorer.base.cache import Cache, NotCached, as_array, from_array
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.tokenise.languages import stop_words

_WORDS = 2  # in a name
_STEM = 4  # letters that two forms of one word share, at the least


def typical_uses(uses: Sequence[Use], vectors: np.ndarray, labels: np.ndarray, most: int) -> list[list[Use]]:
    """For each sense, lines from all over its more typical half, the most typical first. Prose counts as typical."""
    count, found = labels.max() + 1, []
    typical = np.einsum("ij,ij->i", vectors, centres(vectors, labels, count + 1)[labels]) + 2 * is_prose(uses)
    for sense in range(count):
        rows = np.flatnonzero(labels == sense)
        rows = rows[np.argsort(-typical[rows], kind="stable")]
        found.append([uses[row] for row in rows[:: max(1, len(rows) // (2 * most))][:most]])
    return found


def sense_names(
    corpus: Corpus,
    uses: Sequence[Use],
    vectors: np.ndarray,
    labels: np.ndarray,
    most: int,
    options: LayerOptions,
    cache: Cache,
    progress: Progress,
    key: str | None = None,
) -> list[str]:
    """From at `most` so many lines of each. Where the encoder cannot guess words, or is gone, they are numbered."""
    if options.encoder.strip() == MULTILINGUAL:  # it has few whole words of any one language to guess with
        names = [", ".join(words[:_WORDS]) for words in telling_words(corpus, uses, labels, labels.max() + 1)]
        return [name if name and name not in names[:i] else f"Sense {i + 1}" for i, name in enumerate(names)]
    senses = typical_uses(evenly_cased(uses), vectors, labels, most)
    uses, owners = [use for lines in senses for use in lines], np.repeat(np.arange(len(senses)), list(map(len, senses)))

    def make() -> Encoded:
        return {"substitutes": as_array(substitutes(uses, options, progress))}, ""

    guesses: list[Mapping[str, float]] = [{}] * len(uses)
    if options.encoder.strip() and uses:
        try:
            arrays, _ = cached_encoding(["substitutes", uses], options, make, cache, progress, key)
            guesses = from_array(arrays["substitutes"])
        except NotCached:
            raise
        except UserError as problem:
            progress.notice(f"The senses are numbered instead of named. {problem}")
    weights = [Counter[str]() for _ in senses]
    for owner, guessed in zip(owners.tolist(), guesses, strict=True):
        for word, chance in guessed.items():  # the root lets many lines outweigh one sure guess
            weights[owner][word.lower()] += chance**0.5 / len(senses[owner])
    own, dull = {use.word.lower() for use in uses}, stop_words(corpus.options.language)
    return [
        ", ".join(_distinctive(each, [other for other in weights if other is not each], own, dull)) or f"Sense {number}"
        for number, each in enumerate(weights, 1)
    ]


def _distinctive(weights: Counter[str], others: list[Counter[str]], own: set[str], dull: frozenset[str]) -> list[str]:
    """The words that suit this sense better than any other, so that no two senses share one."""
    leads = Counter({word: weights[word] - max((each[word] for each in others), default=0) for word in weights})
    chosen: list[str] = []
    for word, _ in (+leads).most_common():
        whole = word.isalpha() and (len(word) > 2 or not word.isascii())
        if whole and word not in dull and not any(_same_word(word, each) for each in (*own, *chosen)):
            chosen.append(word)
            if len(chosen) == _WORDS:
                break
    return chosen


def _same_word(first: str, second: str) -> bool:
    """Roughly: they differ only in their endings."""
    shorter, longer = sorted((first, second), key=len)
    if len(shorter) > _STEM:
        return longer.startswith(shorter[:-1])
    return longer.startswith(shorter) and len(longer) <= len(shorter) + 2
