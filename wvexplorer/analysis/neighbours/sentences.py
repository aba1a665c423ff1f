"""Vectors for phrases and sentences: the mean of their words' vectors."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from wvexplorer.base.progress import Progress
from wvexplorer.corpus.tokenise.tokeniser import words_of, written_tokens
from wvexplorer.vectors.embedding import Embedding

_PIECE = 1000  # texts


def text_words(model: Embedding, texts: Sequence[str]) -> list[list[str]]:
    """The words of each text, as the model's corpus would have them. A text that is itself a word stays whole."""
    options = model.tokeniser
    if "tokeniser" not in model.provenance:  # an imported model may tell “Turkey” from “turkey”
        options = options.replace(lowercase=False)
    written = [written_tokens(text, options) for text in texts]
    forms = list(dict.fromkeys(chain.from_iterable(written)))
    words = {form: word for form, word in zip(forms, words_of(forms, options), strict=True) if isinstance(word, str)}
    found = []
    for text, tokens in zip(texts, written, strict=True):
        if len(tokens) <= 4 and (row := model.find(text)) is not None:
            found.append([model.words[row]])
        elif options.phrases:
            found.append([word for word in _joined(model, [words.get(token, "") for token in tokens]) if word])
        else:
            found.append([words[token] for token in tokens if token in words])
    return found


def _joined(model: Embedding, words: list[str]) -> list[str]:
    """With the model's phrases as one word each. An empty word stands for a dropped token, which parts a phrase."""
    joined: list[str] = []
    for word in words:
        if word and joined and joined[-1] and (phrase := f"{joined[-1]}_{word}") in model.index:
            joined[-1] = phrase
        else:
            joined.append(word)
    return joined


def known_row(model: Embedding, word: str) -> int | None:
    """The word's row, unless the model lacks the word or has no data on it."""
    row = model.find(word)
    return row if row is not None and model.has_data[row] else None


def text_vectors(
    model: Embedding, texts: Sequence[str], *, progress: Progress | None = None
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each text: the mean vector of its known tokens (zeros without any), how many those are, and of how many."""
    vectors = np.zeros((len(texts), model.dim), np.float32)
    known, sizes = np.zeros((2, len(texts)), np.int64)
    rows: dict[str, int | None] = {}
    for start in (progress or Progress()).each(range(0, len(texts), _PIECE), "Averaging the words' vectors"):
        for i, words in enumerate(text_words(model, texts[start : start + _PIECE]), start):
            rows.update({word: known_row(model, word) for word in words if word not in rows})
            used = [row for word in words if (row := rows[word]) is not None]
            known[i], sizes[i] = len(used), len(words)
            np.add.reduce(model.vectors.take(used, axis=0), out=vectors[i])
    return vectors / np.maximum(known, 1).astype(np.float32)[:, None], known, sizes
