"""A sentence to learn from: a typed one as the model would read it, or a short one from its texts."""

import numpy as np

from wvexplorer.base.progress import Progress
from wvexplorer.corpus.tokenise.tokeniser import tokenise
from wvexplorer.vectors.embedding import Embedding

_TEXTBOOK = "a tablespoon of pumpkin puree a pinch".split()
_REACH, _LONGEST = 40, 12  # tokens read on each side of a word; words in an example
_CONSIDERED = 300


def words_of_sentence(model: Embedding, sentence: str) -> list[str]:
    """A word that is typed just as the model spells it is not split again."""
    words: list[str] = []
    for chunk in sentence.split():
        words += [chunk] if chunk in model.index else tokenise(chunk, model.tokeniser)
    return words


def example_sentence(model: Embedding, word: str, number: int, progress: Progress) -> list[str]:
    """Whole, short sentences with the word well inside come first. Without texts, it is put in a stock phrase."""
    corpus = model.corpus
    found = corpus.exactly(word) if corpus is not None else None
    if corpus is None or found is None:
        frequent = [each for each in model.words[:7] if each != word]
        stock = _TEXTBOOK if word in _TEXTBOOK else [*frequent[:3], word, *frequent[3:]]
        return list(stock)
    from wvexplorer.corpus.search import Search

    hits = Search(corpus, progress, None, 1).occurrences(np.array([found]))
    faults: dict[tuple[str, ...], tuple[int, ...]] = {}
    for hit in range(0, len(hits), 1 + len(hits) // _CONSIDERED):
        at, document = int(hits.firsts[hit]), hits.documents[hit]
        low, high = max(corpus.extent.starts[document], at - _REACH), min(corpus.extent.ends[document], at + _REACH)
        ids = corpus.type_ids[corpus.lexicon.tokens.array[low:high]]
        before, after = _to_sentence_end(ids[: at - low][::-1]), _to_sentence_end(ids[at - low + 1 :])
        cut = len(before) + len(after) >= _LONGEST
        if cut:
            before, after = before[: _LONGEST // 2 - 1], after[: _LONGEST // 2 - 1]
        words = tuple(corpus.words[each] for each in [*before[::-1], found, *after])
        faults[words] = -min(2, len(before), len(after)), cut, sum(each not in model.index for each in words)
    return list(sorted(faults, key=faults.__getitem__)[number % len(faults)])


def _to_sentence_end(ids: np.ndarray) -> list[int]:
    ids = ids[: np.flatnonzero(ids == -1).min(initial=len(ids))]
    return ids[ids >= 0].tolist()
